#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "analyze/conform/evidence.h"

namespace assay::analyze::conform {

constexpr size_t kMaxDesignBytes = size_t{1} << 20;
/// A longer cell is cut.
constexpr size_t kMaxCellCharacters = 1000;

struct Section {
  std::string heading;  ///< Folded.
  int level = 0;
  size_t parent = 0;  ///< The first section is the text before any heading, and its own parent.
};

struct Cell {
  std::string text;
  int line = 0;
};

struct DesignTable {
  size_t section = 0;
  /// A cell that spans rows is repeated in each; one that spans columns is followed by empty ones.
  std::vector<std::vector<Cell>> rows;
};

/// A line of a paragraph or of a code block.
struct Passage {
  size_t section = 0;
  int line = 0;
  std::string text;
  bool is_code = false;
};

struct CodeBlock {
  int line = 0;  ///< Of the opening fence.
  std::string info;
  std::string text;
};

/// A design in Markdown, with its HTML tables.
struct DesignDocument {
  std::string path;
  std::vector<Section> sections;
  std::vector<Passage> passages;
  std::vector<DesignTable> tables;
  std::vector<CodeBlock> code_blocks;
  std::vector<Quote> problems;  ///< What could not be read, and why.
};

DesignDocument read_design(std::string path, std::string_view text);

/// The rows of the first table in `html`, which starts on `first_line`. Throws Error past a limit.
std::vector<std::vector<Cell>> read_html_table(std::string_view html, int first_line);

/// For matching: full-width forms and Chinese punctuation become ASCII, and bold marks go.
std::string fold(std::string_view text);

}  // namespace assay::analyze::conform
