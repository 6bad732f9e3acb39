#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <limits>

#include <fmt/core.h>

#include "report/changes/diff_outline.h"
#include "report/changes/formats.h"
#include "report/escape.h"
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
  std::vector<Cells> rows = {{"", ""}, {"date", ""}};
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
  for (const std::string& notice : trend.notices) text += "\n> " + for_markdown(notice) + '\n';
  return text;
}

std::string render_trend_csv(const compare::Trend& trend) {
  std::string text = "label,revision,date";
  for (const Series& series : trend.series) text += ',' + as_csv_field(series.name);
  for (size_t i = 0; i < trend.releases.size(); ++i) {
    const compare::Summary& release = trend.releases[i];
    text += fmt::format("\n{},{},{}", as_csv_field(release.label), release.revision,
                        date_of(release.time));
    for (const Series& series : trend.series) {
      const std::optional<double> value = series.values[i];
      text += value ? fmt::format(",{:.15g}", std::round(*value * 1e4) / 1e4) : ",";
    }
  }
  return text + '\n';
}

}  // namespace assay::report
