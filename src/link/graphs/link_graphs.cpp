#include "link/passes.h"

namespace assay::link {

void link_graphs(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
