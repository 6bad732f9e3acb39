#include "link/passes.h"

namespace assay::link {

void link_build(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
