#include "model/code_marks.h"

#include <array>

#include "model/rows.h"
#include "tables/code.h"

namespace assay {

void CodeMarks::tabulate(Rows& rows) const {
  static constexpr auto kKinds =
      std::to_array<std::string_view>({"conditionals", "disabled-code", "commented-code", "todo",
                                       "downcast", "launch-setting", "mutable-global"});
  for (const CodeMark& mark : marks) {
    rows.add(table::CodeMark{.line = mark.line,
                             .kind = kKinds.at(static_cast<size_t>(mark.kind)),
                             .symbol = mark.symbol,
                             .detail = mark.detail,
                             .amount = mark.amount});
  }
}

}  // namespace assay
