#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// A fenced block of TOML that is marked `assay`. Lines within it count from the opening fence.
struct ClaimsBlock {
  struct Entry {
    enum class Type : uint8_t { kOther, kString, kNumber, kArray, kTable };

    Type type = Type::kOther;
    std::string key;
    std::string text;
    double number = 0;
    int line = 0;
    std::vector<Entry> items;  ///< Of an array or a table; these have none themselves.

    void serialize(auto& archive) { archive(type, key, text, number, line, items); }
  };

  int line = 0;  ///< Of the opening fence.
  std::string label;
  std::string text;
  std::vector<Entry> entries;
  std::string problem;  ///< Why it could not be read.
  int problem_line = 0;

  void serialize(auto& archive) { archive(line, label, text, entries, problem, problem_line); }
};

/// The prose and the tables of a Markdown file, those in HTML included.
struct DocumentBody {
  struct Section {
    std::string heading;  ///< Folded.
    int level = 0;
    size_t parent = 0;  ///< The first section is the text before any heading, and its own parent.

    void serialize(auto& archive) { archive(heading, level, parent); }
  };

  struct Cell {
    std::string text;
    int line = 0;

    void serialize(auto& archive) { archive(text, line); }
  };

  struct Table {
    size_t section = 0;
    /// A cell that spans rows is repeated in each; one that spans columns is followed by empty
    /// ones.
    std::vector<std::vector<Cell>> rows;

    void serialize(auto& archive) { archive(section, rows); }
  };

  /// A line of a paragraph or of a code block.
  struct Passage {
    size_t section = 0;
    int line = 0;
    std::string text;
    bool is_code = false;

    void serialize(auto& archive) { archive(section, line, text, is_code); }
  };

  struct Problem {
    int line = 0;
    std::string reason;

    void serialize(auto& archive) { archive(line, reason); }
  };

  using Word = Cell;

  std::vector<Section> sections;
  std::vector<Passage> passages;
  std::vector<Table> tables;
  std::vector<ClaimsBlock> claims_blocks;
  std::vector<Word> words;        ///< The first use of each, in order.
  std::vector<Problem> problems;  ///< What could not be read.

  void serialize(auto& archive) {
    archive(sections, passages, tables, claims_blocks, words, problems);
  }
};

/// For matching: full-width forms and Chinese punctuation become ASCII, and bold marks go.
std::string fold(std::string_view text);
bool is_claims_label(std::string_view fence_label);

}  // namespace assay
