#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/cmake_script.h"
#include "resolve/build/folder_index.h"
#include "resolve/build/site.h"
#include "resolve/cmake/variables.h"
#include "support/string_map.h"

namespace re2 {
class RE2;
}

namespace assay::resolve::cmake {

/// One way in which an argument list can come out.
struct Variant {
  Guard guard = kAlways;
  Words words;
  bool is_open = false;
  bool is_union = false;  ///< Some of the words are those of an Alternative that is one.
};

/// A call of one of the project's functions or macros that has not yet returned.
struct Call {
  std::string_view name;
  Site site;
  std::vector<Variant> variants;
};

/// Where evaluation stands.
struct State {
  explicit State(const FolderIndex& index) : folders(index) {}

  const FolderIndex& folders;
  Work work;
  Guards guards{work};
  Variables variables{guards, work};
  Guard path = kAlways;  ///< The condition under which the current command runs.
  Reach reach = Reach::kYes;
  FileId file = 0;
  std::string source_folder;  ///< Absolute, as are CMake's own.
  std::string build_folder;
  std::vector<Call> calls;
  const StringMap<Alternatives>* macro_arguments = nullptr;
  StringSet computed_reads;  ///< The variables read through a name such as ${${prefix}_URL}.
  StringMap<std::shared_ptr<const re2::RE2>> patterns;

  /// Whether the guard can hold here.
  bool allows(Guard guard) { return guards.overlap(guard, path); }
  /// The alternatives that are possible here.
  Alternatives read(std::string_view name);
  /// Makes a variable's value unknown from here on.
  void forget(std::string_view name) { variables.assign(name, {{.text = unknown(name)}}, path); }
  /// The path in the tree of a word that is absolute or relative to the source folder.
  std::optional<std::string> tree_path(std::string_view word) const;
  /// The submodule that such a word lies in, or null.
  const Gitlink* gitlink_at(std::string_view word) const;
  /// Where to cite a command at `line` that declares something described by `texts`: the outermost
  /// call that passed one of them down, or else the command itself.
  Site cite(int line, std::initializer_list<std::string_view> texts) const;
  /// A regular expression in CMake's syntax; null if it is not valid.
  const re2::RE2* pattern(const std::string& text);
};

}  // namespace assay::resolve::cmake
