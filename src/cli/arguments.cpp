#include "cli/arguments.h"

namespace assay::cli {

scan::Options scan_options(const Arguments& arguments) {
  return {.path = arguments.path,
          .database = arguments.database,
          .config = arguments.config,
          .jobs = arguments.jobs,
          .needs_git = !arguments.revision.empty() || !arguments.revisions.empty() ||
                       !arguments.tags.empty(),
          .history = !arguments.no_history,
          .all_rules = arguments.all_rules,
          .compile_commands = arguments.compile_commands,
          .advisories = arguments.advisories,
          .conform = {arguments.design, arguments.template_folder}};
}

}  // namespace assay::cli
