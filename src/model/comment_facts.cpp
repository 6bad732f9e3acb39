#include "model/comment_facts.h"

#include <array>

#include "model/rows.h"

namespace assay {

void CommentFacts::tabulate(Rows& rows) const {
  constexpr Table kParameter{"doc_parameter", "line, name, function, resolution, meant"};
  constexpr Table kClass{"class_comment", "line, end_line, name, qualified_name, comment_line"};
  constexpr std::array kStatuses{"found", "missing", "unknown"};
  for (const DocumentedParameter& parameter : parameters) {
    rows.add(kParameter, parameter.line, parameter.name, parameter.function,
             kStatuses.at(static_cast<size_t>(parameter.status)), parameter.meant);
  }
  for (const ClassComment& entry : classes) {
    rows.add(kClass, entry.line, entry.end_line, entry.name, entry.qualified_name,
             entry.comment_line > 0 ? Value(entry.comment_line) : Value());
  }
}

}  // namespace assay
