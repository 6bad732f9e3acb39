#include "link/passes.h"

namespace assay::link {

void link_registrations(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
