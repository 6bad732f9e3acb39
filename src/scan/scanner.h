#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scan/conform_inputs.h"
#include "scan/location.h"
#include "scan/user_policy.h"
#include "store/reader.h"
#include "support/progress.h"

namespace assay::scan {

struct Snapshot;

struct Options {
  std::string path = ".";
  std::string database;
  std::string config;  ///< A file that replaces the tree's assay.toml.
  unsigned jobs = 0;
  bool needs_git = false;  ///< Revisions will be named, so an untracked PATH is no plain folder.
  bool history = true;
  bool all_rules = false;
  /// Runs the rule of this id alone, if there is one, and scores nothing.
  std::optional<std::string> only_rule;
  std::string compile_commands;
  std::string advisories;  ///< A file, zip or folder of OSV and NVD records.
  bool conform_only =
      false;  ///< Just what `conformance` needs: no history, links, rules or scores.
  ConformInputs conform;
};

/// Which state of the code to read.
struct Target {
  std::string revision;   ///< Empty for HEAD, or for a plain folder.
  bool worktree = false;  ///< The files on disk, in place of a commit's.
};

/// Brings revisions of one repository into its index. It holds the index's write lock from the
/// first scan until it is destroyed. All failures throw Error.
class Scanner {
 public:
  Scanner(Options options, Progress& progress);
  ~Scanner();

  const Location& location() const { return location_; }

  /// The --config file if there is one, else the assay.toml of that revision.
  UserPolicy policy_at(const Target& target) const;
  /// Names revisions that will be scanned, so that they share one walk of the history.
  void expect(const std::vector<std::string>& revisions);
  /// Returns at once if the index has this revision under the same policy, options and build.
  store::RevisionId scan(const Target& target, const UserPolicy& policy);
  /// Scans under the revision's own policy, and makes it the one that the views show.
  store::RevisionId scan_and_show(const Target& target);

 private:
  struct Writer;
  Writer& writer();
  UserPolicy policy_of(const Snapshot& snapshot) const;
  store::RevisionId scan_snapshot(Snapshot snapshot, const UserPolicy& policy, bool is_shown);

  Options options_;
  Progress& progress_;
  Location location_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace assay::scan
