#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "report/changes/diff_outline.h"
#include "report/changes/formats.h"
#include "report/changes/moves.h"
#include "report/escape.h"
#include "report/language.h"
#include "report/rows_output.h"
#include "support/text.h"

namespace assay::report {
namespace {

using compare::Series;
using Cells = std::vector<std::string>;

/// A series that moves by less than this share of its peak does not fill the sparkline's height.
constexpr double kLeastRange = 0.1;

/// A dot stands for a release to which the series does not apply.
std::string sparkline(const Series& series) {
  constexpr std::array kBars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  double low = std::numeric_limits<double>::max();
  double high = 0;
  for (const std::optional<double>& value : series.values) {
    low = std::min(low, value.value_or(low));
    high = std::max(high, value.value_or(high));
  }
  const double range = high > 0 ? std::max(high - low, kLeastRange * high) : 1;
  std::string line;
  for (const std::optional<double>& value : series.values) {
    line += value ? kBars.at(std::lround((*value - low) / range * (kBars.size() - 1))) : "·";
  }
  return line;
}

std::string date_of(std::optional<int64_t> time) {
  std::tm parts{};
  const std::time_t seconds = time.value_or(0);
  if (!time || gmtime_r(&seconds, &parts) == nullptr) return "";
  return fmt::format("{}-{:02}-{:02}", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

/// A name, a sparkline, then a cell for each release. The first two rows name the releases.
std::vector<Cells> trend_rows(const compare::Trend& trend) {
  std::vector<Cells> rows = {{"", ""}, {tr("date"), ""}};
  for (const compare::Summary& release : trend.releases) {
    rows[0].push_back(release.label == release.revision ? describe_side(release) : release.label);
    rows[1].push_back(date_of(release.time));
  }
  for (const Series& series : trend.series) {
    const bool applies = std::ranges::any_of(series.values, &std::optional<double>::has_value);
    if (series.kind == Series::Kind::kRule || (series.kind == Series::Kind::kMeasure && !applies))
      continue;
    Cells& row = rows.emplace_back(Cells{series.name, sparkline(series)});
    const auto format = series.kind == Series::Kind::kScore ? format_score : format_count;
    std::ranges::transform(series.values, std::back_inserter(row), format);
  }
  return rows;
}

struct ReleaseStep {
  std::string title;
  std::vector<MoveLine> lines;
};

/// One for each release whose scores moved.
std::vector<ReleaseStep> release_steps(const compare::Trend& trend) {
  constexpr size_t kFilesNamed = 1;
  std::vector<ReleaseStep> steps;
  for (size_t i = 1; i < trend.releases.size(); ++i) {
    if (trend.moves[i].empty()) continue;
    const compare::Summary& before = trend.releases[i - 1];
    const compare::Summary& after = trend.releases[i];
    steps.push_back({tr("Why the scores moved from {} to {} (total {})", before.label, after.label,
                        format_change(before.score, after.score)),
                     outline_moves(before, after, trend.moves[i], kFilesNamed)});
  }
  return steps;
}

std::set<std::string> measure_ids(const compare::Trend& trend) {
  std::set<std::string> ids;
  for (const compare::Summary& release : trend.releases) {
    for (const compare::MeasureSummary& share : release.shares) ids.insert(share.id);
  }
  return ids;
}

/// For each measure, the points by which it moved the total, and the file that moved it most.
std::string move_fields(const compare::Trend& trend, size_t release) {
  const compare::Explanation& moves = trend.moves[release];
  const bool is_compared =
      release > 0 && trend.releases[release - 1].score && trend.releases[release].score;
  std::string text;
  for (const std::string& measure : measure_ids(trend)) {
    const auto part =
        std::ranges::find_if(moves, [&](const auto& each) { return each.after.id == measure; });
    if (part == moves.end()) {
      text += is_compared ? ",0," : ",,";
    } else {
      text += fmt::format(",{:.6f},{}", part->total_points,
                          part->files.empty() ? "" : as_csv_field(part->files.front().path));
    }
  }
  return text;
}

}  // namespace

std::string render_trend_table(const compare::Trend& trend, const TextStyle& style) {
  constexpr size_t kFirstRelease = 2;
  std::vector<Cells> rows = trend_rows(trend);
  std::vector<size_t> widths(rows[0].size());
  for (Cells& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = for_terminal(row[column]);
      widths[column] = std::max(widths[column], display_width(row[column]) + 2);
    }
  }
  // The releases that do not fit the width go on in another block.
  std::string text;
  for (size_t begin = kFirstRelease, end = 0; begin < widths.size(); begin = end) {
    size_t used = widths[0] + widths[1] + widths[begin];
    for (end = begin + 1; end < widths.size() && (used += widths[end]) <= style.width;) ++end;
    if (!text.empty()) text += '\n';
    for (const Cells& row : rows) {
      text += pad_to_width(row[0], widths[0]) +
              pad_to_width(begin == kFirstRelease ? row[1] : "", widths[1] - 2);
      for (size_t column = begin; column < end; ++column) {
        text += std::string(widths[column] - display_width(row[column]), ' ') + row[column];
      }
      text += '\n';
    }
  }
  for (const auto& [title, lines] : release_steps(trend))
    text += '\n' + style.paint(TextStyle::kBold, for_terminal(title)) + '\n' + moves_as_text(lines);
  if (!trend.notices.empty()) text += '\n';
  for (const std::string& notice : trend.notices) text += for_terminal(notice) + '\n';
  return text;
}

std::string render_trend_markdown(const compare::Trend& trend) {
  std::string text;
  for (Cells& row : trend_rows(trend)) {
    const bool is_head = text.empty();
    std::ranges::transform(row, row.begin(), for_markdown);
    text += markdown_row(row);
    if (is_head) text += "|---|---|" + join(Cells(trend.releases.size(), "--:"), "|") + "|\n";
  }
  for (const auto& [title, lines] : release_steps(trend))
    text += fmt::format("\n### {}\n\n{}", for_markdown(title), moves_as_markdown(lines));
  for (const std::string& notice : trend.notices) text += "\n> " + for_markdown(notice) + '\n';
  return text;
}

std::string render_trend_csv(const compare::Trend& trend) {
  std::string text = "label,revision,date";
  for (const Series& series : trend.series) text += ',' + as_csv_field(series.name);
  for (const std::string& id : measure_ids(trend))
    text += ',' + as_csv_field("moved by " + id) + ',' + as_csv_field("most in " + id);
  for (size_t i = 0; i < trend.releases.size(); ++i) {
    const compare::Summary& release = trend.releases[i];
    text += fmt::format("\n{},{},{}", as_csv_field(release.label), release.revision,
                        date_of(release.time));
    for (const Series& series : trend.series) {
      const std::optional<double> value = series.values[i];
      text += value ? fmt::format(",{:.15g}", std::round(*value * 1e4) / 1e4) : ",";
    }
    text += move_fields(trend, i);
  }
  return text + '\n';
}

}  // namespace assay::report
