#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/string_map.h"

namespace assay::resolve {

/// How the build refers to a file, from the weakest claim to the strongest.
enum class BuildMention : uint8_t { kNone, kUnknown, kGlobbed, kNamed };

/// Gives those of the names that C-family code uses.
using CodeSearch = std::function<StringSet(const StringSet& names)>;

/// What later passes need to know of the build.
struct BuildFacts {
  /// Folders of the tree that the build puts on an include path, sorted; the root is "".
  std::vector<std::string> include_folders;
  /// By file name, the files that the build will write: paths from the root of the source or of
  /// the build tree, or as much of the end of one as is known.
  StringMap<std::vector<std::string>> generated_by_name;
  /// CMake's functions, macros, options, variables, targets and projects, as in `build_symbols`.
  /// Functions and macros are also here in lower case.
  StringSet symbols;
  /// By FileId, as in `build_inputs`.
  std::vector<BuildMention> mentions;
  /// By path, the headers that it installs, each with the known end of its path after that.
  StringMap<std::string> installed_headers;

  /// Whether the build will write such a file: one of the two paths ends with the other.
  bool generates(std::string_view path) const;

  void serialize(auto& archive) {
    archive(include_folders, generated_by_name, symbols, mentions, installed_headers);
  }
};

}  // namespace assay::resolve
