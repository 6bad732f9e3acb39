#include "assay/error.h"
#include "cli/commands.h"

namespace assay::cli {

int run_trend(const Arguments&) { throw Error("trend is not implemented yet"); }

}  // namespace assay::cli
