#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "report/changes/field_formats.h"
#include "report/changes/moves.h"
#include "report/escape.h"
#include "report/language.h"
#include "report/review/measures.h"
#include "report/rows_output.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {
namespace {

using compare::Contest;
using compare::Field;
using TextRows = std::vector<std::vector<std::string>>;

constexpr size_t kOwnOperatorsShown = 12;

std::string how_to_read() {
  return tr(
      "Beside each score are its interval and, for a measure, its share. A repository is ahead "
      "only "
      "where its whole interval lies above the other's.");
}

std::string how_operators_match() {
  return tr(
      "Operators match by name, whatever the case, underscores and the framework's prefix. One "
      "that "
      "is listed only in one framework may have another name in the others.");
}

std::string labels_of(const Field& field, const std::vector<size_t>& entrants) {
  std::vector<std::string> labels;
  labels.reserve(entrants.size());
  for (const size_t entrant : entrants) labels.push_back(field.entrants[entrant].summary.label);
  return join(labels, tr(", "));
}

std::string describe_result(const Contest::Result& result) {
  if (!result.score) return "n/a";
  std::string text = fmt::format("{:.1f}", *result.score);
  const std::string interval = Interval{result.bounds.low, result.bounds.high}.text();
  if (!interval.empty()) text += " (" + interval + ")";
  if (result.sum && result.sum->population > 0)
    text += ' ' + as_percent(result.sum->amount / result.sum->population);
  return text;
}

/// `name` gives the first cell of a contest's row.
TextRows contest_rows(const Field& field, std::string (*name)(const Contest&)) {
  TextRows rows = {{""}, {tr("revision")}, {tr("own lines")}, {tr("risks")}};
  for (const compare::Entrant& entrant : field.entrants) {
    const compare::Summary& summary = entrant.summary;
    rows[0].push_back(summary.label);
    rows[1].push_back(summary.kind == "commit" ? compare::short_id(summary.revision)
                                               : tr("on disk"));
    rows[2].push_back(with_commas(static_cast<double>(entrant.own_lines)));
    rows[3].push_back(summary.score ? with_commas(static_cast<double>(entrant.risks)) : "n/a");
  }
  for (auto& row : rows) row.emplace_back();
  rows[0].back() = tr("verdict");
  for (const Contest& contest : field.contests) {
    auto& row = rows.emplace_back(1, name(contest));
    std::ranges::transform(contest.results, std::back_inserter(row), describe_result);
    row.push_back(describe_contest(field, contest));
  }
  return rows;
}

std::vector<std::string> gap_sentences(const Field& field) {
  std::vector<std::string> sentences;
  const compare::Summary& first = field.entrants.front().summary;
  for (const compare::Entrant& entrant : field.entrants) {
    if (entrant.against_first.empty()) continue;
    sentences.push_back(tr("The total of {} against {}: {}.", entrant.summary.label, first.label,
                           describe_total_move(entrant.against_first)));
  }
  return sentences;
}

std::string describe_framework(const Field& field, size_t at) {
  const compare::OperatorTable::Framework& framework = field.operators.frameworks[at];
  const std::string& label = field.entrants[at].summary.label;
  if (framework.operators == 0) return label + tr(": no operator was read.");
  std::vector<std::string> backends;
  backends.reserve(framework.backends.size());
  for (const auto& [device, kernels, is_guessed, unread] : framework.backends) {
    backends.push_back(
        fmt::format("{} {}{}", device, kernels, unread.empty() ? "" : tr(" or more")));
  }
  const bool is_guessed =
      std::ranges::any_of(framework.backends, &compare::OperatorTable::Backend::is_guessed);
  std::string text =
      tr("{}: {}{}{}{}.", label, translated(counted(framework.operators, "operator")),
         is_guessed ? tr(", guessed from the structure of the code") : "",
         backends.empty() ? "" : "; ", join(backends, ", "));
  std::vector<std::string> own = field.operators.only_in(at);
  if (field.operators.listed() < 2 || own.empty()) return text;
  const size_t count = own.size();
  if (count > kOwnOperatorsShown) own.resize(kOwnOperatorsShown);
  return text + tr(" {} listed only here{} {}.", with_commas(static_cast<double>(count)),
                   count > own.size() ? tr(", such as") : ":", join(own, tr(", ")));
}

std::vector<std::string> operator_sentences(const Field& field) {
  std::vector<std::string> sentences;
  for (size_t at = 0; at < field.entrants.size(); ++at)
    sentences.push_back(describe_framework(field, at));
  if (field.operators.listed() < 2) return sentences;
  sentences.push_back(tr("In common: {}. {}",
                         translated(counted(field.operators.shared(), "operator")),
                         how_operators_match()));
  return sentences;
}

TextRows operator_rows(const Field& field) {
  TextRows rows = {{tr("operator")}};
  for (const compare::Entrant& entrant : field.entrants) rows[0].push_back(entrant.summary.label);
  for (const auto& [key, cells] : field.operators.rows) {
    auto& row = rows.emplace_back(1, key);
    for (size_t at = 0; at < field.entrants.size(); ++at) {
      if (const auto cell = cells.find(at); cell != cells.end()) {
        const auto& [names, devices] = cell->second;
        row.push_back(join(names, ", ") + ": " + join({devices.begin(), devices.end()}, ", "));
      } else {
        row.emplace_back(field.operators.frameworks[at].is_whole() ? "–" : tr("unknown"));
      }
    }
  }
  return rows;
}

/// The first cell of each row in `bold` stands out.
std::string markdown_table(TextRows rows, const StringSet& bold = {}) {
  for (auto& row : rows) {
    const bool is_bold = bold.contains(row[0]);
    std::ranges::transform(row, row.begin(), for_markdown);
    if (is_bold) row[0] = "**" + row[0] + "**";
  }
  rows.insert(rows.begin() + 1, TextRows::value_type(rows[0].size(), "---"));
  std::string text;
  for (const auto& row : rows) text += markdown_row(row);
  return text;
}

}  // namespace

std::string describe_contest(const Field& field, const Contest& contest) {
  const auto scored = static_cast<size_t>(std::ranges::count_if(
      contest.results, [](const Contest::Result& result) { return result.score.has_value(); }));
  if (scored < 2) return tr("not compared");
  // Those that lead the same entrants share a clause; the fewer they leave out, the earlier.
  std::map<std::pair<size_t, std::vector<size_t>>, std::vector<size_t>> leaders;
  size_t clear_pairs = 0;
  for (size_t entrant = 0; entrant < contest.results.size(); ++entrant) {
    const std::vector<size_t> behind = contest.behind(entrant);
    clear_pairs += behind.size();
    if (!behind.empty()) leaders[{scored - behind.size(), behind}].push_back(entrant);
  }
  std::vector<std::string> clauses;
  clauses.reserve(leaders.size() + 1);
  for (const auto& [led, ahead] : leaders) {
    clauses.push_back(
        ahead.size() == 1
            ? tr("{} is ahead of {}", labels_of(field, ahead), labels_of(field, led.second))
            : tr("{} are ahead of {}", labels_of(field, ahead), labels_of(field, led.second)));
  }
  if (clear_pairs < scored * (scored - 1) / 2)
    clauses.emplace_back(clauses.empty() ? tr("no clear difference")
                                         : tr("else no clear difference"));
  return join(clauses, "; ");
}

std::string render_field_text(const Field& field, const TextStyle& style) {
  std::string text = render_table(contest_rows(field, [](const Contest& contest) {
    return contest.kind == Contest::Kind::kMeasure ? "  " + contest.id : translated(contest.id);
  }));
  const auto add = [&](const std::vector<std::string>& paragraphs) {
    for (const std::string& paragraph : paragraphs) {
      std::string_view indent;
      for (const std::string& line : wrap_to_width(for_terminal(paragraph), style.width - 2))
        text.append(std::exchange(indent, "  ")).append(line) += '\n';
    }
  };
  text += '\n';
  add({how_to_read()});
  add(gap_sentences(field));
  if (field.operators.listed() > 0) {
    text += '\n' + style.paint(TextStyle::kBold, tr("Operators")) + '\n';
    add(operator_sentences(field));
  }
  if (!field.notices.empty()) text += '\n';
  add(field.notices);
  return text;
}

std::string render_field_markdown(const Field& field) {
  StringSet bold;
  for (const Contest& contest : field.contests) {
    if (contest.kind != Contest::Kind::kMeasure) bold.insert(translated(contest.id));
  }
  const auto name = [](const Contest& contest) {
    if (contest.kind != Contest::Kind::kMeasure) return translated(contest.id);
    return fmt::format("{} ({})", contest.title, contest.id);
  };
  std::string text = tr("# Side by side\n\n{}\n{}\n",
                        markdown_table(contest_rows(field, name), bold), how_to_read());
  for (const std::string& gap : gap_sentences(field)) text += '\n' + for_markdown(gap) + '\n';
  if (field.operators.listed() > 0) {
    text += tr("\n## Operators\n\n");
    for (const std::string& each : operator_sentences(field))
      text += "- " + for_markdown(each) + '\n';
    text += tr("\n<details><summary>Each operator's devices</summary>\n\n{}\n</details>\n",
               markdown_table(operator_rows(field)));
  }
  for (const std::string& notice : field.notices) text += "\n> " + for_markdown(notice) + '\n';
  return text;
}

}  // namespace assay::report
