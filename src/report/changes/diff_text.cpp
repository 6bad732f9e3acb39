#include <algorithm>

#include <fmt/format.h>

#include "report/changes/diff_outline.h"
#include "report/changes/formats.h"
#include "report/changes/moves.h"
#include "report/escape.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kItemsShown = 20;
constexpr size_t kReasonsShown = 3;
constexpr size_t kMovingFilesShown = 3;
constexpr size_t kLongestMessage = 400;
/// GitHub takes 65,536 characters in a comment.
constexpr size_t kMostCommentBytes = 60'000;

std::string count_of(size_t count) { return with_commas(static_cast<double>(count)); }

std::string text_section(const DiffSection& section, const TextStyle& style) {
  const std::string title = fmt::format("{} ({})", section.title, count_of(section.items.size()));
  std::string text = '\n' + style.paint(TextStyle::kBold, title) + '\n';
  for (size_t i = 0; i < std::min(section.items.size(), kItemsShown); ++i) {
    const DiffItem& item = section.items[i];
    text += for_terminal(fmt::format("  {:<9} {} {}", item.tag, item.place,
                                     abbreviate(item.name, kLongestMessage))) +
            '\n';
    text += fmt::format("{:12}{}\n", "", for_terminal(abbreviate(item.text, kLongestMessage)));
  }
  if (section.items.size() <= kItemsShown) return text;
  return text + tr("  … and {} more; --format json lists all\n",
                   count_of(section.items.size() - kItemsShown));
}

std::string markdown_section(const DiffSection& section, size_t most, bool is_open) {
  std::string text =
      fmt::format("\n<details{}><summary>{} ({})</summary>\n\n", is_open ? " open" : "",
                  section.title, count_of(section.items.size()));
  for (size_t i = 0; i < std::min(section.items.size(), most); ++i) {
    const DiffItem& item = section.items[i];
    text += fmt::format("- **{}** {} {}: {}\n", item.tag, as_markdown_code(item.place),
                        as_markdown_code(abbreviate(item.name, kLongestMessage)),
                        for_markdown(abbreviate(item.text, kLongestMessage)));
  }
  if (section.items.size() > most) {
    text += tr("- … and {} more\n", count_of(section.items.size() - most));
  }
  return text + "\n</details>\n";
}

std::string markdown_head(const compare::Diff& diff) {
  std::string text =
      tr("### assay: {}{}\n\n{} → {}\n\n", describe_counts(diff),
         diff.gate_failures.empty() ? "" : tr(" — the gate failed"),
         for_markdown(describe_side(diff.base)), for_markdown(describe_side(diff.head)));
  text += tr("| | Before | After | Change | Rules behind it |\n|---|--:|--:|--:|---|\n");
  for (const compare::DimensionChange& dimension : score_rows(diff)) {
    text += fmt::format("| {} | {} | {} | {} | {} |\n", translated(dimension.id),
                        format_score(dimension.before), format_score(dimension.after),
                        format_change(dimension.before, dimension.after),
                        for_markdown(describe_rules(dimension)));
  }
  return text;
}

/// With at most `most` entries in each list.
std::string markdown_comment(const compare::Diff& diff, const std::vector<DiffSection>& sections,
                             size_t most) {
  std::string text = markdown_head(diff);
  size_t measures = 0;
  for (const compare::MeasureChange& measure : diff.measures) {
    if (measure.before == measure.after || measures++ >= most) continue;
    text += fmt::format("| {} | {} | {} | | |\n", for_markdown(measure.name),
                        format_count(measure.before), format_count(measure.after));
  }
  for (size_t i = 0; i < std::min({diff.gate_failures.size(), kReasonsShown, most}); ++i) {
    text += tr("\n**Gate:** ") + for_markdown(abbreviate(diff.gate_failures[i], kLongestMessage)) +
            '\n';
  }
  for (const DiffSection& section : sections) {
    text += markdown_section(section, most, &section == &sections.front());
  }
  if (!diff.moves.empty() && most > 0) {
    text += tr("\n<details><summary>Why the scores moved</summary>\n\n{}\n</details>\n",
               moves_as_markdown(outline_moves(diff.base, diff.head, diff.moves,
                                               std::min(kMovingFilesShown, most))));
  }
  for (size_t i = 0; i < std::min(diff.notices.size(), most); ++i) {
    text += "\n> " + for_markdown(abbreviate(diff.notices[i], kLongestMessage)) + '\n';
  }
  return text;
}

}  // namespace

std::string render_diff_text(const compare::Diff& diff, const TextStyle& style) {
  std::string text = for_terminal(fmt::format("{}: {} → {}", diff.head.name,
                                              describe_side(diff.base), describe_side(diff.head)));
  text += tr("\nFindings: {}\n\n", describe_counts(diff));
  for (const compare::DimensionChange& row : score_rows(diff)) {
    const std::string line =
        fmt::format("{:<16}{:>5} → {:>5}  {:>5}  {}", translated(row.id), format_score(row.before),
                    format_score(row.after), format_change(row.before, row.after),
                    for_terminal(describe_rules(row)));
    text.append(trim(line)) += '\n';
  }
  std::string measures;
  for (const compare::MeasureChange& measure : diff.measures) {
    if (measure.before == measure.after) continue;
    measures += fmt::format("{}: {} → {}\n", for_terminal(measure.name),
                            format_count(measure.before), format_count(measure.after));
  }
  if (!measures.empty()) text += '\n' + measures;
  if (!diff.moves.empty()) {
    text += '\n' + style.paint(TextStyle::kBold, tr("Why the scores moved")) + '\n' +
            moves_as_text(outline_moves(diff.base, diff.head, diff.moves, kMovingFilesShown));
  }
  for (const DiffSection& section : outline_diff(diff)) text += text_section(section, style);
  if (!diff.notices.empty()) text += '\n';
  for (const std::string& notice : diff.notices) text += for_terminal(notice) + '\n';
  return text;
}

std::string render_diff_markdown(const compare::Diff& diff) {
  const std::vector<DiffSection> sections = outline_diff(diff);
  for (size_t most = kItemsShown;; most /= 2) {
    std::string text = markdown_comment(diff, sections, most);
    if (text.size() <= kMostCommentBytes || most == 0) return text;
  }
}

}  // namespace assay::report
