#include "rules/engine.h"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

#include "assay/error.h"
#include "store/sandbox.h"
#include "support/text.h"

namespace assay::rules {
namespace {

constexpr size_t kMaxFindingsPerRule = 1'000'000;
constexpr size_t kMaxTextBytesPerRule = size_t{256} << 20;

int required_column(const store::Statement& statement, std::string_view name) {
  const auto column = statement.find_column(name);
  if (!column) throw Error(fmt::format("the statement has no column '{}'", name));
  return *column;
}

void read_findings(store::Statement& row, const Tree& tree, Outcome& outcome) {
  const Rule& rule = *outcome.rule;
  const int path = required_column(row, "path");
  const int line = required_column(row, "line");
  const int symbol = required_column(row, "symbol");
  const int message = required_column(row, "message");
  const auto amount = row.find_column("amount");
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
    finding.identity = text(identity, finding.symbol);
    outcome.findings.push_back(std::move(finding));
  }
  std::ranges::sort(outcome.findings, {}, [](const Finding& f) {
    return std::tie(f.file, f.line, f.symbol, f.message, f.identity);
  });
}

void read_population(store::Statement& row, const Tree& /*tree*/, Outcome& outcome) {
  const auto module = row.find_column("module");
  const int size = required_column(row, "size");
  while (row.step()) {
    if (row.real(size) > 0) outcome.population[module ? row.text(*module) : ""] += row.real(size);
  }
}

void bind_thresholds(store::Statement& statement, const Rule& rule) {
  for (int parameter = 1; parameter <= statement.parameter_count(); ++parameter) {
    const auto threshold = rule.thresholds.find(statement.parameter_name(parameter));
    if (threshold == rule.thresholds.end()) {
      throw Error(fmt::format("the header declares no threshold '{}'",
                              statement.parameter_name(parameter)));
    }
    // A whole number is bound as one, so that it reads "60" and not "60.0" in a message.
    const auto whole = static_cast<int64_t>(std::clamp(threshold->second, -1e15, 1e15));
    statement.bind(parameter, static_cast<double>(whole) == threshold->second
                                  ? Value(whole)
                                  : Value(threshold->second));
  }
}

void evaluate(const store::Database& database, const Tree& tree, Outcome& outcome) {
  const SqlFile& source = outcome.rule->source;
  const store::Sandbox sandbox(database, {.has_scratch = true});
  std::string_view script = source.sql;
  const std::array readers = {read_findings, read_population};
  for (size_t results = 0; results < readers.size();) {
    script = trim(script);
    const auto line = source.sql_line + std::count(source.sql.data(), script.data(), '\n');
    try {
      auto statement = database.prepare_next(script);
      if (!statement) throw Error("a rule has two queries: its findings, then its population");
      bind_thresholds(*statement, *outcome.rule);
      if (statement->column_count() == 0) {
        statement->step();
      } else {
        readers.at(results++)(*statement, tree, outcome);
      }
    } catch (const store::OverBudget& cause) {
      outcome = {.rule = outcome.rule, .missing_input = cause.what()};
      return;
    } catch (const Error& error) {
      source.fail(static_cast<int>(line), error.what());
    }
  }
}

}  // namespace

std::vector<Outcome> run_rules(const std::vector<Rule>& rules, const Subject& subject,
                               const Workers& workers, Progress& progress) {
  const Stage stage(progress, "running rules");
  std::vector<Outcome> outcomes(rules.size());
  std::vector<std::optional<store::Database>> readers(workers.count());
  workers.for_each(rules.size(), [&](size_t index, unsigned worker) {
    const Rule& rule = rules[index];
    Outcome& outcome = outcomes[index];
    outcome.rule = &rule;
    if (rule.needs_history) outcome.missing_input = subject.missing_history;
    if (rule.needs_whole_tree && !subject.tree.subfolder.empty())
      outcome.missing_input = "only a subfolder was scanned";
    if (!outcome.missing_input.empty()) return;
    if (!readers[worker])
      readers[worker] = store::open_reader(subject.index_path, subject.revision);
    const Stage rule_stage(progress, "rule " + rule.id);
    evaluate(*readers[worker], subject.tree, outcome);
    if (!outcome.missing_input.empty())
      progress.warn(fmt::format("the rule {} is unavailable: {}", rule.id, outcome.missing_input));
    assign_fingerprints(outcome, subject.tree);
    apply_suppressions(outcome, subject.tree, subject.config);
  });
  return outcomes;
}

}  // namespace assay::rules
