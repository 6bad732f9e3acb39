#include "link/passes.h"

namespace assay::link {

void link_docs(Context& /*context*/, Rows& /*rows*/) {}

}  // namespace assay::link
