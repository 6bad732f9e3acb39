#include "link/passes.h"

namespace assay::link {

void link_python(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
