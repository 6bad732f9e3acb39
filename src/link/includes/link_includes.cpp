#include "link/passes.h"

namespace assay::link {

void link_includes(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
