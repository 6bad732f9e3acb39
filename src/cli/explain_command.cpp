#include "assay/error.h"
#include "cli/commands.h"

namespace assay::cli {

int run_explain(const Arguments&) { throw Error("explain is not implemented yet"); }

}  // namespace assay::cli
