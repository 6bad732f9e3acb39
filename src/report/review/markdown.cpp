#include <algorithm>

#include <fmt/format.h>

#include "compare/summary.h"
#include "report/chapters/read_chapters.h"
#include "report/escape.h"
#include "report/language.h"
#include "report/review/formats.h"
#include "report/review/module_map.h"
#include "report/review/review.h"
#include "report/rows_output.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kModuleRows = 12;
constexpr size_t kExplainedRules = 3;
constexpr int kEvidencePerRule = 3;

/// A rule's own text, in which backticks mark code.
std::string with_code_spans(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '`');
  if (parts.size() % 2 == 0) return for_markdown(text);
  std::string written;
  for (size_t at = 0; at < parts.size(); ++at)
    written += at % 2 == 0 ? for_markdown(parts[at]) : as_markdown_code(parts[at]);
  return written;
}

std::string as_label(std::string_view id) {
  const std::string word = translated(id);
  return to_upper(word.substr(0, 1)) + word.substr(1);
}
std::string score_text(const std::optional<double>& score) {
  return score ? fmt::format("{:.1f}", *score) : "–";
}
std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string evidence_text(const Evidence& item) {
  return tr("{} {}: {}", as_markdown_code(fmt::format("{}:{}", item.path, item.line)),
            as_markdown_code(item.symbol), for_markdown(item.description()));
}

std::string headline_list(const Review& review) {
  std::string text;
  for (const bool strengths : {false, true}) {
    std::string items;
    for (const DimensionReview& dimension : review.dimensions) {
      for (const Headline& line : review.headlines.of(dimension.id)) {
        if (line.is_strength() != strengths) continue;
        items +=
            tr("- **{}.** {} {}: {} ({})\n", as_label(dimension.id),
               as_markdown_code(fmt::format("{}:{}", line.path, line.line)),
               as_markdown_code(line.symbol), for_markdown(line.text), as_markdown_code(line.rule));
      }
    }
    if (!items.empty())
      text +=
          fmt::format("\n## {}\n\n{}",
                      strengths ? tr("What is done well") : tr("What has most at stake"), items);
  }
  return review.headlines.apart.empty() ? text
                                        : text + "\n" + for_markdown(review.headlines.apart) + "\n";
}

std::string risk_list(const Review& review) {
  std::string text = review.risks.empty() ? "" : tr("\n## Risks, the most harmful first\n\n");
  for (const Risk& risk : review.risks) {
    text += tr("1. **{}** ({}). {}\n", for_markdown(risk.title), with_commas(risk.findings),
               evidence_text({risk.path, risk.line, risk.symbol, risk.message}));
  }
  return text;
}

std::string measure_table(const DimensionReview& dimension) {
  if (dimension.measures.empty()) return {};
  std::string text =
      tr("\n| Measure | Here | Benchmark | Score | Interval | Weight | Costs most |\n"
         "|---|---|--:|--:|--:|--:|---|\n");
  for (const MeasureReview& measure : dimension.measures) {
    text += markdown_row(
        {for_markdown(measure.title), for_markdown(measure.description()),
         as_percent(measure.marks[2]), score_text(measure.score), measure.interval.text(),
         fmt::format("{:g}", measure.weight),
         measure.burdens.empty() ? "" : as_markdown_code(measure.burdens.front().place())});
  }
  return text;
}

std::string scorecard_section(const Review& review) {
  std::string text = tr("\n## Scorecard\n\n");
  text += review.total ? tr("**{:.1f} of 10**, {}. ", *review.total, review.standing(*review.total))
                       : tr("Nothing could be measured. ");
  if (review.interval.low) {
    text += tr("Resampling its folders gives {}, under the policy {}. ", review.interval.text(),
               as_markdown_code(review.policy));
  }
  text += tr("{} {} has {} C-family files with {} lines.\n\n", as_label(review.kind),
             as_markdown_code(compare::short_id(review.revision)),
             with_commas(static_cast<double>(review.cpp_files)),
             with_commas(static_cast<double>(review.cpp_lines)));
  if (!review.kernel_languages.empty()) {
    text += tr("Of these files, the kernel languages have {}.\n\n",
               join(review.kernel_languages, tr(", ")));
  }
  text +=
      tr("| Dimension | Score | Interval | Weight | Standing | Measured "
         "|\n|---|--:|--:|--:|---|--:|\n");
  for (const DimensionReview& dimension : review.dimensions) {
    text += markdown_row({as_label(dimension.id), score_text(dimension.score),
                          dimension.interval.text(), percent(dimension.effective_weight),
                          dimension.score ? review.standing(*dimension.score) : tr("not measured"),
                          percent(dimension.coverage)});
  }
  text += risk_list(review) + headline_list(review);
  int rank = 0;
  for (const RuleReview* rule : review.best_fixes()) {
    if (rank == 0) text += tr("\n## The fixes that would raise the total most\n\n");
    text += tr("{}. **{}** (+{:.2f}): {}. {}\n", ++rank, for_markdown(rule->title), rule->gain,
               for_markdown(describe_rate(*rule)), with_code_spans(rule->remedy));
  }
  const std::vector<std::string> gaps = review.gaps();
  if (!gaps.empty()) text += tr("\n## What could not be measured\n\n");
  for (const std::string& gap : gaps) text += "- " + for_markdown(gap) + "\n";
  return text;
}

std::string modules(const Review& review, const ModuleMap& map) {
  if (map.nodes.empty()) return {};
  std::string text =
      tr("\n## Module map\n\nThe largest modules, and how many includes lead from one to another. "
         "A "
         "dotted edge crosses a declared\n"
         "layer or closes a cycle. Edges that a longer way implies are left out.\n\n```mermaid\n") +
      as_mermaid(map) + "```\n\n";
  std::vector<std::string> head{tr("Module"), tr("Lines"), tr("Total")};
  for (const DimensionReview& dimension : review.dimensions) head.push_back(as_label(dimension.id));
  text += markdown_row(head) + "|---|" +
          join(std::vector<std::string>(head.size() - 1, "--:|"), "") + "\n";
  for (size_t at = 0; at < std::min(review.modules.size(), kModuleRows); ++at) {
    const ModuleReview& module = review.modules[at];
    std::vector<std::string> cells{as_markdown_code(module.name),
                                   with_commas(static_cast<double>(module.source_lines)),
                                   score_text(module.total)};
    for (const std::optional<double>& score : module.scores) cells.push_back(score_text(score));
    text += markdown_row(cells);
  }
  return text;
}

std::string chapter(const DimensionReview& dimension) {
  std::string rows;
  std::string explained;
  std::string strengths;
  std::vector<std::string> clean;
  size_t deductions = 0;
  for (const RuleReview& rule : dimension.rules) {
    if (rule.findings == 0) {
      if (rule.rate && !rule.is_strength()) clean.push_back(as_markdown_code(rule.id));
    } else if (rule.is_strength()) {
      strengths += tr("- {}: {}\n", for_markdown(rule.title), evidence_text(rule.evidence.front()));
    } else {
      rows +=
          markdown_row({as_markdown_code(rule.id), for_markdown(describe_rate(rule)),
                        rule.penalty ? fmt::format("{:.2f}", rule.points_lost) : tr("not scored")});
      if (++deductions > kExplainedRules) continue;
      explained += tr("\n**{}.** {}\n\n", for_markdown(rule.title), with_code_spans(rule.reason));
      for (const Evidence& item : rule.evidence) explained += "- " + evidence_text(item) + "\n";
    }
  }
  std::string text = tr("\n## {}: {}\n\n{}\n", as_label(dimension.id),
                        dimension.score ? score_text(dimension.score) : tr("not measured"),
                        for_markdown(dimension.question));
  text += measure_table(dimension);
  if (!rows.empty())
    text += tr("\n| Rule | At fault | Points lost |\n|---|---|--:|\n") + rows + explained;
  if (!strengths.empty()) text += tr("\n**Strengths**\n\n") + strengths;
  if (!clean.empty()) text += tr("\nChecked, with no finding: {}.\n", join(clean, tr(", ")));
  return text + tr("\nStatic reading cannot decide: ") + for_markdown(dimension.undecidable) + "\n";
}

/// A heading and a table, if the query has more than `least` rows.
std::string summary(const store::Database& database, std::string_view title, const std::string& sql,
                    int least = 0) {
  if (database.scalar("SELECT count(*) FROM (" + sql + ")") <= least) return {};
  store::Statement statement = database.query(sql);
  std::vector<std::string> head(statement.column_count());
  for (int at = 0; at < statement.column_count(); ++at)
    head[at] = translated(statement.column_name(at));
  const std::string table = render_rows(statement, "markdown");
  return fmt::format("\n## {}\n\n{}{}", title, markdown_row(head),
                     table.substr(table.find('\n') + 1));
}

/// One of the HTML report's queries, to select from.
std::string page_query(std::string_view name) {
  const std::string_view sql = resource(fmt::format("reports/data/{}.sql", name));
  return fmt::format("({})", sql.substr(0, sql.rfind(';')));
}

std::string inventory(const store::Database& database) {
  return summary(
             database, tr("Kernels"),
             "SELECT device AS Backend, kernels AS Kernels, fallbacks AS Fallbacks, stubs AS Stubs,"
             " iif(is_guessed, 'guessed', 'declared') AS \"Table\", unread AS Unread FROM " +
                 page_query("backends") + " ORDER BY 2 DESC, 1 LIMIT 24") +
         summary(database, tr("Third parties"),
                 "SELECT pin AS Pin, count(*) AS Count, group_concat(name, ', ') AS Dependencies"
                 " FROM (SELECT DISTINCT pin, name FROM dependencies ORDER BY name) GROUP BY 1 "
                 "ORDER BY 2 DESC, 1") +
         summary(database, tr("Hot spots"),
                 "SELECT path AS File, commits AS 'Recent commits', fixes AS Fixes, complexity AS "
                 "Complexity FROM " +
                     page_query("hot_spots") + " LIMIT 5") +
         summary(database, tr("Releases"),
                 "SELECT coalesce(label, substr(revision, 1, 10)) AS Revision, date(time, "
                 "'unixepoch') AS Date, printf('%.1f', total) AS Total FROM " +
                     page_query("releases") + " WHERE dimension = 'docs'",
                 1);
}

}  // namespace

std::string render_markdown(const ReportInput& input) {
  const Review review = read_review(input.database, kEvidencePerRule);
  std::string text = tr("# Review of {}\n", for_markdown(review.subject()));
  for (const Chapter& part :
       read_chapters({input.database, input.read_source, review.total_standing()}))
    text += fmt::format("\n## {}\n{}", for_markdown(part.title), as_markdown(part));
  text += scorecard_section(review);
  text += modules(review, read_module_map(input.database, kMermaidModules));
  for (const DimensionReview& dimension : review.dimensions) text += chapter(dimension);
  return text + inventory(input.database);
}

}  // namespace assay::report
