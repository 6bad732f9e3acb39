#include "assay/error.h"
#include "cli/commands.h"

namespace assay::cli {

int run_manual(const Arguments&) { throw Error("manual is not implemented yet"); }

}  // namespace assay::cli
