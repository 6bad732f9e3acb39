#pragma once

#include <map>
#include <set>
#include <string>

#include "model/rows.h"
#include "resolve/build/build_facts.h"
#include "resolve/build/build_targets.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Collects the names that CMake code defines: as written, and as evaluation computes them.
class BuildSymbols : public cmake::Observer {
 public:
  explicit BuildSymbols(const FolderIndex& folders);

  bool see(cmake::State& state, const CMakeCommand& command) override;
  /// For those that another build system defines.
  void add_targets(const BuildTargets& targets);
  /// The first project's, in lower case: one that only wraps a third party often takes its name.
  const std::string& project_name() const { return project_name_; }
  /// A variable is a pin only in one of `fetching_files`.
  void finish(const cmake::State& state, const std::set<FileId>& fetching_files,
              const CodeSearch& search, BuildFacts& facts, Rows& rows);

 private:
  struct Symbol {
    std::string_view kind;
    std::string value;
    std::string description;
  };

  void read_written(FileId file, const CMakeCommand& command);
  /// False if it was known.
  bool add(Site site, const std::string& name, const Symbol& symbol);

  const FolderIndex& folders_;
  std::map<std::pair<Site, std::string>, Symbol> symbols_;
  StringSet listed_once_;  ///< The variables and targets so far.
  /// The functions that define a target named by their first argument.
  StringSet target_wrappers_;
  std::string project_name_;
};

}  // namespace assay::resolve
