#include "model/comment_facts.h"

#include <array>

#include "model/rows.h"
#include "tables/docs.h"

namespace assay {

void CommentFacts::tabulate(Rows& rows) const {
  constexpr std::array kStatuses{"found", "missing", "unknown"};
  for (const DocumentedParameter& parameter : parameters) {
    rows.add(table::DocParameter{.line = parameter.line,
                                 .name = parameter.name,
                                 .function = parameter.function,
                                 .resolution = kStatuses.at(static_cast<size_t>(parameter.status)),
                                 .meant = parameter.meant});
  }
  for (const ClassComment& entry : classes) {
    rows.add(table::ClassComment{
        .line = entry.line,
        .end_line = entry.end_line,
        .name = entry.name,
        .qualified_name = entry.qualified_name,
        .comment_line = entry.comment_line > 0 ? Value(entry.comment_line) : Value(),
        .is_described = entry.is_described});
  }
  if (coverage.declarations == 0 && coverage.prose_lines == 0) return;
  rows.add(table::FileComment{.declarations = coverage.declarations,
                              .explained = coverage.explained,
                              .prose_lines = coverage.prose_lines,
                              .line = coverage.bare_line > 0 ? Value(coverage.bare_line) : Value(),
                              .symbol = coverage.bare_name});
}

}  // namespace assay
