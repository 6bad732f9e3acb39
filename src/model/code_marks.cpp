#include "model/code_marks.h"

#include <array>

#include "model/rows.h"

namespace assay {

void CodeMarks::tabulate(Rows& rows) const {
  static constexpr Table kTable{"code_mark", "kind,line,symbol,detail,amount"};
  static constexpr auto kKinds =
      std::to_array<std::string_view>({"conditionals", "disabled-code", "commented-code", "todo",
                                       "downcast", "launch-setting", "mutable-global"});
  for (const CodeMark& mark : marks) {
    rows.add(kTable, kKinds.at(static_cast<size_t>(mark.kind)), mark.line, mark.symbol, mark.detail,
             mark.amount);
  }
}

}  // namespace assay
