#include "score/accounts.h"

#include <algorithm>

#include "score/judgement.h"
#include "support/string_map.h"

namespace assay::score {
namespace {

/// Where a rule's findings are.
struct Citations {
  struct Mark {
    bool counts = false;
    bool is_suppressed = false;
  };

  double factor = 1;
  std::map<FileId, Mark> files;
  std::map<std::pair<FileId, std::string_view>, Mark> symbols;

  /// The findings on its symbol speak for a part, or else those in its file.
  Mark mark_of(const rules::Part& part) const {
    const auto symbol = symbols.find({part.file, part.symbol});
    if (symbol != symbols.end()) return symbol->second;
    const auto file = files.find(part.file);
    return file != files.end() ? file->second : Mark();
  }
};

StringMap<Citations> find_citations(const std::vector<rules::Outcome>& outcomes,
                                    const Policy& policy) {
  StringMap<Citations> all;
  for (const rules::Outcome& outcome : outcomes) {
    Citations& citations = all[outcome.rule->id];
    citations.factor = policy.cost_factor(*outcome.rule);
    for (const rules::Finding& finding : outcome.findings) {
      for (Citations::Mark* mark :
           {&citations.files[finding.file], &citations.symbols[{finding.file, finding.symbol}]}) {
        mark->counts |= counts(finding, *outcome.rule);
        mark->is_suppressed |= !finding.suppression.empty();
      }
    }
  }
  return all;
}

void weigh_evidence(Account& account, const StringMap<Citations>& citations) {
  const Scale& scale = account.measure.scale;
  for (rules::Part& part : account.parts) {
    const auto rule = citations.find(part.rule);
    if (rule == citations.end()) continue;
    const Citations::Mark mark = rule->second.mark_of(part);
    if (!mark.counts && !mark.is_suppressed) continue;
    const double fault = scale.fault_of(sum_of(part));
    const double charged = mark.counts ? fault * rule->second.factor : 0;
    part.amount += scale.is_higher_better() ? fault - charged : charged - fault;
    account.rule_faults[part.rule] += charged;
  }
}

/// A measure would read as clean where a rule that feeds it was stopped.
void mark_stopped(const rules::Outcome& outcome, const std::string& measure,
                  std::vector<Account>& accounts) {
  for (Account& account : accounts) {
    if (account.measure.id == measure && account.missing.empty())
      account.missing = "the rule " + outcome.rule->id + " could not run";
  }
}

/// A rule gives its population by module, so a file of the module stands in for it.
Account account_of_rule(Measure measure, const rules::Outcome& outcome, const Tree& tree) {
  const rules::Rule& rule = *outcome.rule;
  Account account{.measure = std::move(measure),
                  .text = {.title = rule.title,
                           .unit = rule.unit,
                           .reason = rule.reason,
                           .remedy = rule.remedy},
                  .missing = outcome.missing_input,
                  .is_about_history = rule.is_about_history};
  std::map<std::string_view, FileId> stand_ins;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    FileId& known = stand_ins.try_emplace(tree.files[id].module, id).first->second;
    if (tree.files[id].is_core() && !tree.files[known].is_core()) known = id;
  }
  double shortfall = 0;
  for (const auto& [module, size] : outcome.population) {
    account.parts.push_back({.file = stand_ins[module], .population = size});
    shortfall -= size;
  }
  for (const rules::Finding& finding : outcome.findings) {
    if (!counts(finding, rule)) continue;
    account.parts.push_back({.file = finding.file,
                             .amount = finding.amount,
                             .line = finding.line,
                             .symbol = finding.symbol});
    account.rule_faults[rule.id] += finding.amount;
    shortfall += finding.amount;
  }
  if (shortfall > 0) account.parts.back().population += shortfall;
  if (account.parts.empty() && account.missing.empty())
    account.missing = "there are no " + rule.unit;
  std::ranges::stable_sort(account.parts, {}, &rules::Part::file);
  return account;
}

}  // namespace

std::vector<Account> open_accounts(std::vector<rules::Reading> readings,
                                   const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                                   const Policy& policy) {
  const StringMap<Citations> citations = find_citations(outcomes, policy);
  std::vector<Account> accounts;
  for (size_t i = 0; i < readings.size(); ++i) {
    const rules::Measure& measure = rules::shipped_measures()[i];
    accounts.push_back({.measure = policy.blank(measure),
                        .text = measure,
                        .missing = std::move(readings[i].missing),
                        .parts = std::move(readings[i].parts)});
    weigh_evidence(accounts.back(), citations);
  }
  for (const rules::Outcome& outcome : outcomes) {
    if (std::optional<Measure> own = policy.own_measure(*outcome.rule))
      accounts.push_back(account_of_rule(std::move(*own), outcome, tree));
    const bool is_out_of_scope = outcome.rule->needs_whole_tree && !tree.subfolder.empty();
    if (!outcome.missing_input.empty() && !is_out_of_scope)
      mark_stopped(outcome, policy.measure_of(*outcome.rule), accounts);
  }
  for (Account& account : accounts) {
    if (!account.missing.empty()) {
      account.parts.clear();
      continue;
    }
    Sum sum;
    for (const rules::Part& part : account.parts) sum += sum_of(part);
    account.measure.sum = sum;
  }
  return accounts;
}

}  // namespace assay::score
