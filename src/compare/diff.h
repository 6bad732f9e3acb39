#pragma once

// What changed between two stored revisions. Text that is not known is empty.

#include <optional>
#include <string>
#include <vector>

#include "compare/api/changes.h"
#include "compare/explanation.h"
#include "compare/stored_finding.h"
#include "compare/summary.h"
#include "model/tree.h"
#include "rules/unread.h"

namespace assay::compare {

struct RuleChange {
  std::string id;
  std::optional<int> findings_before;  ///< Nothing where the rule measured nothing.
  std::optional<int> findings_after;
  double points = 0;  ///< What the dimension gained through it; negative for a loss.
  bool is_about_history = false;
};

struct DimensionChange {
  std::string id;
  double weight = 0;
  std::optional<double> before;
  std::optional<double> after;
  std::vector<RuleChange> rules;  ///< Those whose findings changed, the weightiest first.
};

struct MeasureChange {
  std::string name;
  std::optional<double> before;
  std::optional<double> after;
};

struct RegistrationChange {
  bool is_gain = false;
  std::string level;  ///< name, backend or dtypes: the widest thing that came or went.
  std::string kind;   ///< kernel, operator, pass and so on.
  std::string name;
  std::vector<std::string> backends;
  std::vector<std::string> dtypes;  ///< Only at the level dtypes.
  std::string path;                 ///< In HEAD for a gain, in BASE for a loss.
  int line = 0;
};

struct DependencyChange {
  std::string change;  ///< added, removed, bumped, unpinned, pinned, relocated or changed.
  std::string name;
  std::string before;  ///< As in "tag v1.2".
  std::string after;
  std::string path;
  int line = 0;
};

/// A module that includes another for the first time, with one of the includes.
struct ModuleEdge {
  std::string source;
  std::string target;
  int includes = 0;
  bool is_in_cycle = false;
  std::string path;
  int line = 0;
  std::string header;
};

/// A `[[suppress]]` that only HEAD's assay.toml has. It was not applied.
struct NewSuppressRule {
  std::string path;
  int line = 0;
  std::string what;
  std::string reason;
};

struct Diff {
  Summary base;
  Summary head;
  std::vector<DimensionChange> dimensions;
  Explanation moves;
  std::vector<MeasureChange> measures;
  /// The totals without the rules about history, or those that one side lacks the input of.
  std::optional<double> gated_before;
  std::optional<double> gated_after;

  // The gravest first. Strengths and findings about history are in none of these.
  std::vector<StoredFinding> added;
  std::vector<StoredFinding> fixed;
  std::vector<StoredFinding> worse;
  std::vector<StoredFinding> unchanged;
  std::vector<StoredFinding> newly_suppressed;

  std::vector<NewSuppressRule> suppress_rules;
  std::vector<RegistrationChange> registrations;  ///< Kernels first, and losses before gains.
  std::vector<DependencyChange> dependencies;
  std::vector<ModuleEdge> module_edges;
  ApiDiff api;
  std::vector<std::string> notices;
  /// What the comparison could not see. No gate passes with either.
  std::vector<rules::Unread> unread;
  std::vector<std::string> stopped_rules;
  FileReader read_head;
  std::vector<std::string> gate_failures;  ///< A sentence for each reason.
};

}  // namespace assay::compare
