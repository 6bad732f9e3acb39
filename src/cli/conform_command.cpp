#include "assay/error.h"
#include "cli/commands.h"

namespace assay::cli {

int run_conform(const Arguments&) { throw Error("conform is not implemented yet"); }

}  // namespace assay::cli
