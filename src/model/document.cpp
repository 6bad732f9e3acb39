#include "model/document.h"

#include "model/rows.h"

namespace assay {

void Document::tabulate(Rows& rows) const {
  constexpr Table kDocument{"document", "change_links"};
  constexpr Table kHeading{"doc_heading", "line, level, text, anchor"};
  constexpr Table kExample{"doc_example", "line, end_line"};
  rows.add(kDocument, change_links);
  for (const Heading& heading : headings) {
    rows.add(kHeading, heading.line, heading.level, heading.text, heading.anchor);
  }
  for (const Example& example : examples) rows.add(kExample, example.line, example.end_line);
}

}  // namespace assay
