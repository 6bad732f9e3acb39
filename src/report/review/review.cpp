#include "report/review/review.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "assay/error.h"
#include "model/dimension.h"
#include "report/escape.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

std::vector<Evidence> read_evidence(const store::Database& database, const std::string& rule,
                                    int most) {
  // With max(), SQLite takes a group's other columns from the row that has the maximum.
  std::vector<Evidence> evidence;
  for (auto row = database.query(
           "SELECT path, line, symbol, message, severity, count(*),"
           " max(coalesce(stake, 0) * 1e9 + amount) FROM findings WHERE rule = ?"
           " GROUP BY coalesce(purpose, 'core') <> 'core', coalesce(cause, fingerprint)"
           " ORDER BY coalesce(purpose, 'core') <> 'core',"
           " instr('error warning note strength', severity), stake DESC, sum(amount) DESC, path,"
           " line LIMIT ?",
           rule, most);
       row.step();) {
    evidence.push_back({row.text(0), static_cast<int>(row.integer(1)), row.text(2),
                        translated(rule, row.text(3)), row.text(4),
                        static_cast<int>(row.integer(5))});
  }
  return evidence;
}

std::vector<RuleReview> read_rules(const store::Database& database, const std::string& dimension,
                                   int most) {
  std::vector<RuleReview> rules;
  for (auto row = database.query(
           "SELECT rule, severity, title, unit, reason, remedy, status = 'scored', outcome, "
           "missing_input, findings,"
           " suppressed, amount, population, rate, measure, weight, penalty, points_lost, gain"
           " FROM rule_results WHERE dimension = ? ORDER BY points_lost DESC, findings = 0, "
           "outcome, rule",
           dimension);
       row.step();) {
    rules.push_back({row.text(0),
                     dimension,
                     row.text(1),
                     row.text(2),
                     row.text(3),
                     row.text(4),
                     row.text(5),
                     row.integer(6) != 0,
                     row.text(7),
                     row.text(8),
                     static_cast<int>(row.integer(9)),
                     static_cast<int>(row.integer(10)),
                     row.real(11),
                     row.real(12),
                     row.optional_real(13),
                     row.text(14),
                     row.real(15),
                     row.optional_real(16),
                     row.real(17),
                     row.real(18)});
    rules.back().translate();
    if (rules.back().findings > 0)
      rules.back().evidence = read_evidence(database, rules.back().id, most);
  }
  return rules;
}

std::vector<DimensionReview> read_dimensions(const store::Database& database, int most) {
  const std::vector<MeasureReview> measures = read_measures(database, most);
  std::vector<DimensionReview> dimensions;
  for (auto row = database.query(
           "SELECT dimension, weight, effective_weight, score, burden, coverage, question,"
           " undecidable, low, high, missing FROM scores");
       row.step();) {
    dimensions.push_back({.id = row.text(0),
                          .weight = row.real(1),
                          .effective_weight = row.real(2),
                          .score = row.optional_real(3),
                          .burden = row.optional_real(4),
                          .coverage = row.real(5),
                          .question = row.text(6),
                          .undecidable = row.text(7),
                          .rules = read_rules(database, row.text(0), most),
                          .interval = {row.optional_real(8), row.optional_real(9)},
                          .missing = row.text(10)});
    dimensions.back().translate();
    for (const MeasureReview& measure : measures) {
      if (measure.dimension == dimensions.back().id) dimensions.back().measures.push_back(measure);
    }
  }
  return dimensions;
}

std::vector<ModuleReview> read_modules(const store::Database& database) {
  std::vector<ModuleReview> modules;
  for (auto row = database.query(
           "SELECT module, coalesce(s.lines, source_lines) AS size, total, dimension, score"
           " FROM module_scores s JOIN modules USING (module) ORDER BY size DESC, module");
       row.step();) {
    if (modules.empty() || modules.back().name != row.text(0)) {
      modules.push_back({row.text(0), row.integer(1), row.optional_real(2),
                         std::vector<std::optional<double>>(kDimensions.size())});
    }
    modules.back().scores.at(std::ranges::find(kDimensions, row.text(3)) - kDimensions.begin()) =
        row.optional_real(4);
  }
  return modules;
}

std::vector<std::string> read_texts(const store::Database& database, std::string_view sql) {
  std::vector<std::string> texts;
  for (auto row = database.query(sql); row.step();) texts.push_back(row.text(0));
  return texts;
}

}  // namespace

std::string Evidence::description() const {
  return repeats > 1 ? tr("{} (and {} more of this cause)", message, repeats - 1) : message;
}

Review read_review(const store::Database& database, int evidence_per_rule) {
  auto shown = database.query(
      "SELECT name, revision, kind, subfolder, history, time, score, policy, low, high,"
      " in_benchmark, own_lines FROM revisions WHERE is_shown");
  if (!shown.step()) throw Error("the index holds no scanned revision; run `assay scan` first");
  Review review{shown.text(0), shown.text(1), shown.text(2), shown.text(3), shown.text(4)};
  if (!shown.is_null(5)) review.time = shown.integer(5);
  review.total = shown.optional_real(6);
  review.policy = shown.text(7);
  review.interval = {shown.optional_real(8), shown.optional_real(9)};
  if (!shown.is_null(10)) review.in_benchmark = shown.integer(10) != 0;
  review.own_lines = shown.integer(11);
  review.profiles =
      read_texts(database, "SELECT p.value FROM revisions, json_each(profiles) p WHERE is_shown");
  review.notices = read_texts(database, "SELECT message FROM notices");
  auto sizes = database.query(
      "SELECT count(*), count(tier), sum(lines) FILTER (WHERE tier NOT NULL) FROM files");
  sizes.step();
  review.files = sizes.integer(0);
  review.cpp_files = sizes.integer(1);
  review.cpp_lines = sizes.integer(2);
  review.kernel_languages = read_texts(
      database,
      "SELECT printf('%,d in %s', count(*), column2) FROM files JOIN (VALUES ('cuda', 'CUDA'),"
      " ('hip', 'HIP'), ('opencl', 'OpenCL'), ('metal', 'Metal'), ('glsl', 'GLSL'))"
      " ON language = column1 WHERE tier NOT NULL GROUP BY language ORDER BY count(*) DESC, 1");
  for (std::vector<std::string>* texts : {&review.notices, &review.kernel_languages}) {
    for (std::string& text : *texts) text = translated(text);
  }
  review.dimensions = read_dimensions(database, evidence_per_rule);
  review.risks = read_risks(database);
  review.modules = read_modules(database);
  review.headlines = read_headlines(database);
  return review;
}

void RuleReview::translate() {
  for (std::string* text : {&title, &reason, &remedy}) *text = translated(id, *text);
  unit = translated_unit(id, unit);
  missing_input = translated(missing_input);
}

void DimensionReview::translate() {
  question = translated(id, question);
  undecidable = translated(id, undecidable);
  missing = translated(missing);
}

const MeasureReview* DimensionReview::weakest() const {
  const auto found = std::ranges::max_element(measures, {}, &MeasureReview::points_lost);
  return found != measures.end() && found->points_lost > 0 ? &*found : nullptr;
}

std::string Review::standing(double score) const {
  return in_benchmark.value_or(true) ? standing_of(score) : tr("outside the benchmark");
}

std::vector<const RuleReview*> Review::best_fixes() const {
  constexpr size_t kMostFixes = 5;
  constexpr double kLeastGain = 0.005;
  std::vector<const RuleReview*> fixes;
  for (const DimensionReview& dimension : dimensions) {
    for (const RuleReview& rule : dimension.rules) {
      if (rule.gain >= kLeastGain) fixes.push_back(&rule);
    }
  }
  std::ranges::sort(fixes, {},
                    [](const RuleReview* rule) { return std::pair(-rule->gain, rule->id); });
  fixes.resize(std::min(kMostFixes, fixes.size()));
  return fixes;
}

std::vector<std::string> Review::gaps() const {
  std::vector<std::string> sentences = notices;
  std::map<std::string, int> unavailable;
  if (!in_benchmark.value_or(true)) {
    sentences.push_back(
        tr("With {} lines of its own, this tree is smaller than any in the benchmark. Compare its "
           "scores with its own history, and not with other projects.",
           with_commas(static_cast<double>(own_lines))));
  }
  if (total && !in_benchmark) {
    sentences.push_back(
        tr("These scores are of the earlier policy {}, and do not compare with a new scan's.",
           policy));
  }
  for (const DimensionReview& dimension : dimensions) {
    if (!dimension.score) {
      sentences.push_back(
          tr("No score for {}: {}. The other weights are renormalised.", translated(dimension.id),
             dimension.missing.empty() ? tr("there is nothing to measure") : dimension.missing));
    }
    for (const RuleReview& rule : dimension.rules) {
      if (rule.outcome == "unavailable") ++unavailable[rule.missing_input];
    }
  }
  for (const auto& [cause, count] : unavailable) {
    sentences.push_back(tr("{} could not run: {}.", translated(counted(count, "rule")), cause));
  }
  return sentences;
}

std::string standing_of(double score) {
  if (score >= 8.25) return tr("far above the benchmark's median");
  if (score >= 7.25) return tr("above the benchmark's median");
  if (score > 6.75) return tr("at the benchmark's median");
  return score > 5.5 ? tr("below the benchmark's median") : tr("far below the benchmark's median");
}

std::string describe_rate(const RuleReview& rule) {
  if (rule.outcome == "unavailable") return tr("unavailable: ") + rule.missing_input;
  if (!rule.rate) return tr("not applicable: no ") + rule.unit;
  return tr("{} of {} {} ({})", with_commas(rule.amount), with_commas(rule.population), rule.unit,
            as_percent(*rule.rate));
}

}  // namespace assay::report
