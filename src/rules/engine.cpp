#include "rules/engine.h"

#include <algorithm>
#include <mutex>
#include <tuple>

#include <fmt/format.h>

#include "assay/error.h"
#include "rules/script_runner.h"
#include "rules/suppressions.h"
#include "rules/unread.h"
#include "store/sandbox.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::rules {
namespace {

constexpr size_t kMaxFindingsPerRule = 1'000'000;
constexpr size_t kMaxTextBytesPerRule = size_t{256} << 20;

void read_findings(store::Statement& row, const Tree& tree, Outcome& outcome) {
  const Rule& rule = *outcome.rule;
  const int path = required_column(row, "path");
  const int line = required_column(row, "line");
  const int symbol = required_column(row, "symbol");
  const int message = required_column(row, "message");
  const auto amount = row.find_column("amount");
  const auto stake = row.find_column("stake");
  const auto identity = row.find_column("identity");
  const auto cause = row.find_column("cause");
  const auto commit = row.find_column("commit_id");
  const auto severity = rule.has_fixed_severity ? std::nullopt : row.find_column("severity");
  size_t text_bytes = 0;
  const auto text = [&](std::optional<int> column, std::string_view fallback = {}) {
    std::string value = column && !row.is_null(*column) ? row.text(*column) : std::string(fallback);
    if ((text_bytes += value.size()) > kMaxTextBytesPerRule)
      throw store::OverBudget(
          fmt::format("the query gave over {} MiB of findings", kMaxTextBytesPerRule >> 20));
    return value;
  };
  while (row.step()) {
    const auto file = tree.find(row.value(path).text);
    // A name that is not UTF-8 is stored with replacement characters, and cannot be cited.
    if (!file && contains(row.value(path).text, "\uFFFD")) continue;
    if (!file)
      throw Error(
          fmt::format("a finding cites '{}', which is no file of this revision", row.text(path)));
    if (outcome.findings.size() == kMaxFindingsPerRule)
      throw store::OverBudget(fmt::format("the query gave over {} findings", kMaxFindingsPerRule));
    Finding finding{.file = *file,
                    .line = std::max(1, static_cast<int>(row.integer(line))),
                    .symbol = text(symbol, row.value(path).text),
                    .message = text(message, rule.title),
                    .severity = text(severity, rule.severity),
                    .cause = text(cause),
                    .commit = text(commit),
                    .amount = amount ? std::max(0.0, row.optional_real(*amount).value_or(1)) : 1};
    if (!is_one_of(finding.severity, {"error", "warning", "note", "strength"})) {
      throw Error(fmt::format("a finding has the unknown severity '{}'", finding.severity));
    }
    if (stake) finding.stake = row.optional_real(*stake);
    finding.identity = text(identity, finding.symbol);
    outcome.findings.push_back(std::move(finding));
  }
  std::ranges::sort(outcome.findings, {}, [](const Finding& f) {
    return std::tie(f.file, f.line, f.symbol, f.message, f.identity);
  });
}

/// Many rules judge the same things, and those are counted once.
class Populations {
 public:
  void read(store::Statement& row, Outcome& outcome) {
    const bool is_own =
        row.parameter_count() > 0 || contains(to_lower(outcome.rule->source.sql), "scratch");
    std::unique_lock lock(mutex_);
    if (const auto known = known_.find(row.sql()); !is_own && known != known_.end()) {
      outcome.population = known->second;
      return;
    }
    lock.unlock();
    const auto module = row.find_column("module");
    const int size = required_column(row, "size");
    while (row.step()) {
      if (row.real(size) > 0) outcome.population[module ? row.text(*module) : ""] += row.real(size);
    }
    lock.lock();
    if (!is_own) known_.emplace(row.sql(), outcome.population);
  }

 private:
  std::mutex mutex_;
  StringMap<decltype(Outcome::population)> known_;
};

}  // namespace

std::vector<Outcome> run_rules(const std::vector<Rule>& rules, const Subject& subject,
                               const Workers& workers, Progress& progress) {
  const Stage stage(progress, "running rules");
  std::vector<Outcome> outcomes(rules.size());
  Populations populations;
  ScriptRunner& runner = subject.runner;
  const std::string unjudged = why_unjudged(runner.connection(0));
  workers.for_each(rules.size(), [&](size_t index, unsigned worker) {
    const Rule& rule = rules[index];
    Outcome& outcome = outcomes[index];
    outcome.rule = &rule;
    if (rule.needs_history) outcome.missing_input = subject.missing_history;
    if (rule.needs_whole_tree && !subject.tree.subfolder.empty())
      outcome.missing_input = "only a subfolder was scanned";
    if (!unjudged.empty()) outcome.missing_input = unjudged;
    if (!outcome.missing_input.empty()) return;
    const Stage rule_stage(progress, "rule " + rule.id);
    const std::string excess = runner.run(
        worker,
        {rule.source, rule.thresholds, "a rule has two queries: its findings, then its population"},
        {[&](store::Statement& row) { read_findings(row, subject.tree, outcome); },
         [&](store::Statement& row) { populations.read(row, outcome); }});
    if (!excess.empty()) outcome = {.rule = &rule, .missing_input = excess};
    if (!outcome.missing_input.empty())
      progress.warn(fmt::format("the rule {} is unavailable: {}", rule.id, outcome.missing_input));
    identify_and_suppress(outcome, subject.tree, subject.config);
  });
  return outcomes;
}

}  // namespace assay::rules
