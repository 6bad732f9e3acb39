#include "link/passes.h"

namespace assay::link {

void link_clones(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
