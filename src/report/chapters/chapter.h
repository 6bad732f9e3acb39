#pragma once

// The chapters that explain a system, as every format renders them.

#include <cstdint>
#include <string>
#include <vector>

namespace assay::report {

/// A run of a sentence. Its text may come from the audited repository.
struct Span {
  enum class Kind : uint8_t { kText, kStrong, kCode, kPlace, kCommit, kQuote, kListing };

  Kind kind = Kind::kText;
  std::string text;  ///< Of a place, its path.
  int line = 0;      ///< Of a place; zero for a whole file.
};

using Phrase = std::vector<Span>;

struct Block {
  /// heading, text, item, step, listing, or a table's head or row.
  std::string form;
  int depth = 0;              ///< Of an item within its list.
  std::vector<Phrase> cells;  ///< One, except in a table.
};

struct Chapter {
  std::string id;
  std::string title;
  std::vector<Block> blocks;
};

/// Without the title, which the caller places.
std::string as_markdown(const Chapter& chapter);
std::string as_json(const std::vector<Chapter>& chapters);

}  // namespace assay::report
