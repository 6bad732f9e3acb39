#include "model/cmake_script.h"

#include "model/rows.h"
#include "tables/build.h"

namespace assay {

void CMakeScript::tabulate(Rows& rows) const {
  for (const CommentedCommands& run : commented) {
    rows.add(table::CmakeComment{.line = run.line,
                                 .lines = run.lines,
                                 .command = run.command,
                                 .subject = run.subject,
                                 .is_builtin = run.is_builtin});
  }
}

}  // namespace assay
