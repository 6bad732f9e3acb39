#include "compare/gates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::compare {
namespace {

void name_findings(const std::vector<StoredFinding>& findings, std::string_view state,
                   int least_rank, Reasons& reasons) {
  for (const StoredFinding& finding : findings) {
    if (rank_of(finding.severity) > least_rank) continue;
    reasons.push_back(fmt::format("{} {} at {}:{} {} [{}]: {}", state, finding.severity,
                                  finding.path, finding.line, finding.symbol, finding.rule,
                                  finding.message));
  }
}

void name_api_breaks(const Diff& diff, int /*least_rank*/, Reasons& reasons) {
  if (!diff.api.unknown.empty()) reasons.push_back("the API is not compared: " + diff.api.unknown);
  for (const ApiChange& change : diff.api.changes) {
    if (!change.is_breaking || change.follows_owner) continue;
    reasons.push_back(fmt::format("API break at {}:{} {} [{}]: {}", change.path, change.line,
                                  change.qualified_name, change.change, describe(change)));
  }
}

/// A value of --fail-on.
struct FailCondition {
  std::string_view name;
  bool takes_severity;
  void (*check)(const Diff& diff, int least_rank, Reasons& reasons);
};

constexpr std::array kFailConditions = {
    FailCondition{"new", true,
                  [](const Diff& diff, int least_rank, Reasons& reasons) {
                    name_findings(diff.added, "new", least_rank, reasons);
                  }},
    FailCondition{"worse", true,
                  [](const Diff& diff, int least_rank, Reasons& reasons) {
                    name_findings(diff.worse, "worse", least_rank, reasons);
                  }},
    FailCondition{"api-break", false, name_api_breaks},
};

[[noreturn]] void refuse_condition(std::string_view given) {
  std::vector<std::string> forms;
  forms.reserve(kFailConditions.size());
  for (const FailCondition& condition : kFailConditions)
    forms.push_back(std::string(condition.name) + (condition.takes_severity ? "[:SEVERITY]" : ""));
  throw Error(fmt::format("--fail-on takes {}, where SEVERITY is note, warning or error; not '{}'",
                          join(forms, ", "), given));
}

/// The position in kFailConditions, and the rank of the least severity.
std::pair<size_t, int> parse_condition(std::string_view given) {
  const std::vector<std::string_view> parts = split(given, ':');
  const auto found = std::ranges::find(kFailConditions, parts.front(), &FailCondition::name);
  if (found == kFailConditions.end() || parts.size() > (found->takes_severity ? 2U : 1U))
    refuse_condition(given);
  const std::string severity(parts.size() == 2 ? parts.back() : "note");
  if (!is_one_of(severity, {"note", "warning", "error"})) refuse_condition(given);
  return {found - kFailConditions.begin(), rank_of(severity)};
}

void check_drop(const Diff& diff, double max_drop, Reasons& reasons) {
  // Sums in another order differ in their last bits.
  constexpr double kRounding = 1e-9;
  if (!diff.gated_before || !diff.gated_after) {
    reasons.emplace_back("--max-drop needs two totals, and they could not be compared");
  } else if (*diff.gated_before - *diff.gated_after > max_drop + kRounding) {
    reasons.push_back(fmt::format(
        "the total without the rules about history fell by {:.3g}, from {:.3f} to {:.3f}, and "
        "--max-drop allows {}",
        *diff.gated_before - *diff.gated_after, *diff.gated_before, *diff.gated_after, max_drop));
  }
}

}  // namespace

Reasons gate_failures(const std::vector<rules::Unread>& unread, const Reasons& found) {
  Reasons reasons;
  reasons.reserve(unread.size() + found.size());
  for (const rules::Unread& file : unread) reasons.push_back(file.sentence());
  reasons.insert(reasons.end(), found.begin(), found.end());
  return reasons;
}

Reasons check_total(const store::Database& database, double least) {
  if (const std::string missing = rules::describe_missing(database); !missing.empty())
    return {(rules::why_unjudged(database).empty() ? "" : "there is no score: ") + missing};
  Reasons found = rules::stopped_rules(database);
  auto total = database.query("SELECT score FROM revisions WHERE is_shown");
  total.step();
  if (total.is_null(0)) {
    found.emplace_back("no dimension could be measured");
  } else if (total.real(0) < least) {
    found.push_back(fmt::format("the total score {:.3f} is under {}", total.real(0), least));
  }
  // Valid code can be read in part, where a macro hides a brace, and its owner has no remedy.
  std::vector<rules::Unread> unread = rules::unread_files(database);
  std::erase_if(unread,
                [](const auto& file) { return file.kind == rules::Unread::Kind::kPartial; });
  return gate_failures(unread, found);
}

Gates::Gates(const std::vector<std::string>& fail_on, std::optional<double> max_drop) {
  if (max_drop) {
    if (std::isnan(*max_drop) || *max_drop < 0)
      throw Error("--max-drop takes a number of points from 0 up");
    checks_.emplace_back(
        [most = *max_drop](const Diff& diff, Reasons& found) { check_drop(diff, most, found); });
  }
  std::map<size_t, int> least_ranks;
  for (const std::string& list : fail_on) {
    for (const std::string_view given : split(list, ',')) {
      const auto [condition, rank] = parse_condition(trim(given));
      least_ranks[condition] = std::max(least_ranks[condition], rank);
    }
  }
  for (const auto& chosen : least_ranks) {
    checks_.emplace_back([chosen](const Diff& diff, Reasons& found) {
      kFailConditions.at(chosen.first).check(diff, chosen.second, found);
    });
  }
}

Reasons Gates::check(const Diff& diff) const {
  if (checks_.empty()) return {};
  Reasons found = diff.stopped_rules;
  for (const auto& check : checks_) check(diff, found);
  return gate_failures(diff.unread, found);
}

}  // namespace assay::compare
