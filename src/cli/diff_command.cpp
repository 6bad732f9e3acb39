#include "assay/error.h"
#include "cli/commands.h"

namespace assay::cli {

int run_diff(const Arguments&) { throw Error("diff is not implemented yet"); }

}  // namespace assay::cli
