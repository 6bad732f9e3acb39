#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

/// Who owns a file and on what terms, each cut down to a key that a new year or layout leaves
/// alone.
struct LegalNotice {
  std::vector<std::string> holders;
  std::string terms;
  bool points_at_root = false;  ///< It leaves the terms to the licence file of its own tree.
  bool is_of_project = false;   ///< Its first holder is a project, as in "The Foo Authors".

  void serialize(auto& archive) { archive(holders, terms, points_at_root, is_of_project); }
};

/// A line of .gitattributes that says, or denies, that files are not the project's own writing.
struct OriginAttribute {
  enum class Kind : uint8_t { kGenerated, kVendored };

  int line = 0;
  std::string pattern;
  Kind kind = Kind::kGenerated;
  bool is_set = true;

  void serialize(auto& archive) { archive(line, pattern, kind, is_set); }
};

/// What a blob says about who wrote it, or its neighbours.
struct Provenance {
  /// Of a licence file: its first letters in lower case, which a reflowed or re-dated copy shares.
  std::string opening;
  /// Of a licence file, or of the comments before the first code of a C-family or CMake file.
  std::vector<LegalNotice> notices;
  bool is_data = false;  ///< C-family code that is a long list of numbers and little else.
  std::vector<OriginAttribute> attributes;

  void serialize(auto& archive) { archive(opening, notices, is_data, attributes); }
};

}  // namespace assay
