#include "link/passes.h"

namespace assay::link {

void link_tests(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
