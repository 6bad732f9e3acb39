#include "report/changes/moves.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"
#include "report/review/measures.h"
#include "support/text.h"

namespace assay::report {
namespace {

using compare::MeasurePart;

constexpr double kThousandths = 1000;
constexpr size_t kLongestName = 200;

/// The parts in thousandths, which sum to `whole`: those that rounding moved most give way.
std::vector<int64_t> apportion(const std::vector<double>& parts, int64_t whole) {
  std::vector<int64_t> shares;
  std::vector<double> rests;
  for (const double part : parts) {
    shares.push_back(std::llround(part * kThousandths));
    rests.push_back(part * kThousandths - static_cast<double>(shares.back()));
    whole -= shares.back();
  }
  while (whole != 0 && !parts.empty()) {
    const int step = whole > 0 ? 1 : -1;
    const auto rest = step > 0 ? std::ranges::max_element(rests) : std::ranges::min_element(rests);
    shares[rest - rests.begin()] += step;
    *rest -= step;
    whole -= step;
  }
  return shares;
}

int64_t rounded_sum(const std::vector<double>& parts) {
  return std::llround(std::accumulate(parts.begin(), parts.end(), 0.0) * kThousandths);
}

std::string as_points(int64_t thousandths) {
  if (thousandths == 0) return "0.000";
  return fmt::format("{:+.3f}", static_cast<double>(thousandths) / kThousandths);
}

std::string describe_sum(const score::Sum& sum) {
  // A few lines may be worth a fraction, as where a test covers part of a file.
  const auto figure = [](double value) {
    return value < 10 ? fmt::format("{:.2g}", value) : with_commas(value);
  };
  if (sum.population <= 0) return sum.amount == 0 ? tr("none") : figure(sum.amount);
  return figure(sum.amount) + tr(" of ") + figure(sum.population);
}

std::string describe_measure(const MeasurePart& part) {
  const auto state = [](const compare::MeasureSummary& side) {
    return side.sum ? describe_sum(*side.sum) : tr("not measured");
  };
  std::string text =
      fmt::format("{}: {} → {}", part.after.title, state(part.before), state(part.after));
  if (part.after.sum) text += ' ' + part.after.unit;
  if (part.after.is_about_history) text += tr(", read from the history");
  const std::string& missing = part.after.sum ? part.before.missing : part.after.missing;
  return missing.empty() ? text : text + " (" + missing + ")";
}

void add_file_lines(const MeasurePart& part, int64_t points, std::vector<MoveLine>& lines) {
  if (!part.before.score || !part.after.score) return;
  const size_t first = lines.size();
  std::vector<double> parts;
  const auto add = [&](double exact, std::string name, std::string text) {
    parts.push_back(exact);
    lines.push_back({2, "", std::move(name), std::move(text)});
  };
  for (const compare::FilePart& file : part.files) {
    add(file.points, std::string(trim(Burden{file.path, file.line, file.symbol}.place())),
        describe_sum(file.before) + " → " + describe_sum(file.after));
  }
  if (part.other_files > 0)
    add(part.other_points, "",
        translated(counted(part.other_files, part.files.empty() ? "file" : "other file")));
  if (part.reweighting != 0)
    add(part.reweighting, "", tr("its weight changed, as another measure came or went"));
  const std::vector<int64_t> shares = apportion(parts, points);
  for (size_t i = 0; i < shares.size(); ++i) lines[first + i].points = as_points(shares[i]);
}

void add_measure_lines(const std::vector<const MeasurePart*>& measures, bool is_scored_twice,
                       std::vector<MoveLine>& lines) {
  std::vector<double> parts;
  parts.reserve(measures.size());
  for (const MeasurePart* part : measures) parts.push_back(part->points);
  const std::vector<int64_t> shares = apportion(parts, rounded_sum(parts));
  lines.back().points = is_scored_twice ? as_points(rounded_sum(parts)) : "n/a";
  for (size_t i = 0; i < measures.size(); ++i) {
    // Its dimension's weight alone changed.
    if (is_scored_twice && measures[i]->files.empty() && std::abs(parts[i]) < 1e-9) continue;
    lines.push_back({1, is_scored_twice ? as_points(shares[i]) : "n/a", measures[i]->after.id,
                     describe_measure(*measures[i])});
    if (is_scored_twice) add_file_lines(*measures[i], shares[i], lines);
  }
}

}  // namespace

std::vector<MoveLine> outline_moves(const compare::Summary& before, const compare::Summary& after,
                                    compare::Explanation explanation, size_t most_files) {
  std::vector<std::vector<const MeasurePart*>> measures(after.dimensions.size());
  std::vector<double> of_total(after.dimensions.size());
  for (MeasurePart& part : explanation) {
    part.keep_files(most_files);
    const size_t d =
        std::ranges::find(after.dimensions, part.after.dimension, &compare::DimensionSummary::id) -
        after.dimensions.begin();
    measures.at(d).push_back(&part);
    of_total.at(d) += part.total_points;
  }
  const std::vector<int64_t> shares = apportion(of_total, rounded_sum(of_total));
  std::vector<MoveLine> lines;
  bool is_reweighted = false;
  for (size_t d = 0; d < measures.size(); ++d) {
    is_reweighted |=
        before.dimensions.at(d).score.has_value() != after.dimensions[d].score.has_value();
  }
  for (size_t d = 0; d < measures.size(); ++d) {
    if (measures[d].empty()) continue;
    const bool was_scored = before.dimensions.at(d).score.has_value();
    const bool is_scored = after.dimensions[d].score.has_value();
    std::string text = tr("{} of the total", as_points(shares[d]));
    if (was_scored != is_scored) {
      text += is_scored ? tr(", as it has a score now") : tr(", as it has no score now");
    } else if (is_reweighted) {
      text += tr(", with its new weight");
    }
    lines.push_back({0, "", translated(after.dimensions[d].id), text});
    add_measure_lines(measures[d], was_scored && is_scored, lines);
  }
  return lines;
}

std::string moves_as_text(const std::vector<MoveLine>& lines) {
  std::string text;
  for (const MoveLine& line : lines) {
    const std::string name = line.name.empty() ? "" : abbreviate(line.name, kLongestName) + "  ";
    text += for_terminal(fmt::format("{}{:>6}  {}{}", std::string(2 + 2 * line.depth, ' '),
                                     line.points, name, line.text)) +
            '\n';
  }
  return text;
}

std::string moves_as_markdown(const std::vector<MoveLine>& lines) {
  std::string text;
  for (const MoveLine& line : lines) {
    const std::string name =
        line.name.empty() ? "" : as_markdown_code(abbreviate(line.name, kLongestName)) + ' ';
    text += fmt::format("{}- **{}** {}{}\n", std::string(2 * line.depth, ' '), line.points, name,
                        for_markdown(abbreviate(line.text, kLongestName)));
  }
  return text;
}

std::string describe_total_move(const compare::Explanation& explanation) {
  constexpr size_t kNamed = 5;
  std::vector<double> parts(std::min(explanation.size(), kNamed + 1));
  for (size_t i = 0; i < explanation.size(); ++i)
    parts[std::min(i, kNamed)] += explanation[i].total_points;
  const std::vector<int64_t> shares = apportion(parts, rounded_sum(parts));
  std::vector<std::string> words;
  for (size_t i = 0; i < shares.size(); ++i) {
    const bool is_rest = i == kNamed && explanation.size() > shares.size();
    words.push_back((is_rest ? translated(counted(explanation.size() - i, "other measure"))
                             : explanation[i].after.id) +
                    ' ' + as_points(shares[i]));
  }
  return as_points(rounded_sum(parts)) + tr(", made of ") + join(words, tr(", "));
}

}  // namespace assay::report
