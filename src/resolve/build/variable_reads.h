#pragma once

#include <optional>
#include <set>
#include <string>

#include "resolve/build/build_facts.h"
#include "resolve/cmake/state.h"

namespace assay::resolve {

/// Tells whether anything in the tree reads some CMake variables. Any mention that does not set
/// one counts, so that "unread" is certain.
class VariableReads {
 public:
  VariableReads(const FolderIndex& folders, const StringSet& computed_reads)
      : folders_(folders), computed_reads_(computed_reads) {}

  void watch(const std::string& name, Site declaration);
  void search(const CodeSearch& search_code);
  /// Nothing if a computed name, or for an option a project outside the tree, may read it.
  std::optional<bool> is_read(const std::string& name, FileId file, bool is_option) const;

 private:
  void read_word(std::string_view word);
  void read_words(std::string_view text);
  void note_outside_project(FileId file, const CMakeCommand& command);
  void read_script(FileId file, const CMakeScript& script);
  void note_patterns(std::string_view text);

  const FolderIndex& folders_;
  const StringSet& computed_reads_;
  StringSet unread_;
  std::set<Site> declarations_;
  std::set<std::string> patterns_;
  std::set<FileId> hosts_;  ///< The files that add a project whose code is not in the tree.
  StringSet outside_names_;
};

}  // namespace assay::resolve
