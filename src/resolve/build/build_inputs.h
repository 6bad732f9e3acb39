#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/rows.h"
#include "resolve/build/build_facts.h"
#include "resolve/build/build_targets.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Finds the files that some build file mentions: first in the values that evaluation computes,
/// then in the words of every build file as they are written.
class BuildInputs : public cmake::Observer {
 public:
  explicit BuildInputs(const FolderIndex& folders)
      : folders_(folders), mentions_(folders.tree().files.size()) {}

  bool see(cmake::State& state, const CMakeCommand& command) override;
  void finish(const BuildTargets& targets, BuildFacts& facts, Rows& rows);

 private:
  void mark(FileId file, BuildMention mention);
  /// Returns how many names it tried.
  size_t mark_matches(const std::string& pattern, bool recurses, BuildMention mention);
  /// Marks what fits the name below the folder, or below the first above it that has any such file.
  size_t mark_nearest(std::string_view folder, const std::string& name);
  void read_computed(cmake::State& state, const std::string& word, bool is_glob, bool recurses);
  void read_written(const File& script, std::string_view word);
  void read_other_script(const File& script);
  BuildMention by_written_words(const File& file) const;

  const FolderIndex& folders_;
  std::vector<BuildMention> mentions_;
  size_t marked_ = 0;
  StringSet tried_patterns_;
  NameMap<bool> endings_;  ///< The known ends of written paths that name no file as they stand.
  /// By the stem of each file: the folders of the scripts that have it as a word.
  NameMap<std::set<std::string_view>> stems_;
};

}  // namespace assay::resolve
