#include "model/document.h"

#include "model/rows.h"
#include "tables/docs.h"

namespace assay {

void Document::tabulate(Rows& rows) const {
  rows.add(table::Document{.change_links = change_links});
  for (const Heading& heading : headings) {
    rows.add(table::DocHeading{.line = heading.line,
                               .level = heading.level,
                               .text = heading.text,
                               .anchor = heading.anchor});
  }
  for (const Example& example : examples)
    rows.add(table::DocExample{.line = example.line, .end_line = example.end_line});
}

}  // namespace assay
