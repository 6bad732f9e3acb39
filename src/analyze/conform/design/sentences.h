#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyze/conform/design/document.h"
#include "analyze/conform/vocabulary.h"

namespace assay::analyze::conform {

/// A sentence, a line of a code block or a table's row, with what its surroundings say about it.
struct Sentence {
  Quote quote;
  std::string text;    ///< Folded, without link targets and HTML tags.
  std::string header;  ///< For a row, its table's first row, folded.
  size_t section = 0;
  bool is_code = false;
  bool is_aside = false;           ///< About a baseline, a rejected option or how to build.
  bool is_implementation = false;  ///< Under a heading about how the operator works.
  bool is_constraint = false;
  bool is_hedged = false;  ///< Conditional, or a plan.

  /// The part between commas around the position.
  std::string_view clause_at(size_t position) const;
};

/// Whether the section's heading, or one above it other than the document's title, matches.
bool is_under_heading(const DesignDocument& document, size_t section, const Pattern& pattern);

/// In the order of the document. Rows of `skipped` tables are left out.
std::vector<Sentence> sentences_of(const DesignDocument& document,
                                   const std::vector<const DesignTable*>& skipped,
                                   const Vocabulary& vocabulary);

/// A row's cells between bars.
std::string row_text(const std::vector<Cell>& row);

}  // namespace assay::analyze::conform
