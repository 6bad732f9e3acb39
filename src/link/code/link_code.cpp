#include "link/passes.h"

namespace assay::link {

void link_code(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
