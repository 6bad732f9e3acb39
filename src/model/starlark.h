#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// A statement or an expression of Bazel's language, as far as it can build a URL or a version.
struct StarlarkNode {
  enum class Kind : uint8_t {
    kUnknown,
    kString,  ///< Or a number.
    kName,
    kList,
    kDictionary,  ///< Keys and values in turn.
    kSum,
    kPercent,     ///< A format and its values.
    kIndex,       ///< A container and a key.
    kMember,      ///< `text` of the one child.
    kCall,        ///< What is called, then the arguments.
    kAssignment,  ///< Of the one child to `text`.
    kReturn,
    kBlock,     ///< Statements that may not run.
    kLoop,      ///< `text` runs over the first child; the others are statements.
    kFunction,  ///< A list of the parameters, each a keyword and its default, then statements.
  };

  Kind kind = Kind::kUnknown;
  int line = 0;
  std::string text;
  std::string keyword;  ///< Of an argument or a parameter; "**" for a dictionary that is spread.
  std::vector<StarlarkNode> children;

  void serialize(auto& archive) { archive(kind, line, text, keyword, children); }
};

struct StarlarkFile {
  std::vector<StarlarkNode> statements;

  void serialize(auto& archive) { archive(statements); }
};

}  // namespace assay
