#include "cli/commands.h"
#include "cli/console.h"
#include "report/manual.h"

namespace assay::cli {

int run_manual(const Arguments& arguments) {
  write_result(arguments, report::render_manual(arguments.topic, arguments.subtopic));
  return kDone;
}

}  // namespace assay::cli
