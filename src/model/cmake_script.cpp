#include "model/cmake_script.h"

#include "model/rows.h"

namespace assay {

void CMakeScript::tabulate(Rows& rows) const {
  constexpr Table kTable{"cmake_comment", "line, lines, command, subject, is_builtin"};
  for (const CommentedCommands& run : commented) {
    rows.add(kTable, run.line, run.lines, run.command, run.subject, run.is_builtin);
  }
}

}  // namespace assay
