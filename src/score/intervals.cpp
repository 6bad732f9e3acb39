#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "score/groups.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::score {
namespace {

constexpr size_t kDraws = 400;
constexpr size_t kTail = kDraws / 20;
/// A folder with more than one part in so many of the core is drawn file by file.
constexpr int64_t kLeastFolders = 10;
/// A tree of this many core lines says as much of itself as the benchmark does.
constexpr double kTellingLines = 2000;

/// One number in (0, 1] for each draw, which follow from the name alone.
std::vector<double> uniform_draws(std::string_view name) {
  constexpr size_t kSeedDigits = 15;
  // The engine's output is standard, which that of the library's distributions is not.
  std::mt19937_64 random(std::stoull(hex_digest(name).substr(0, kSeedDigits), nullptr, 16));
  std::vector<double> draws(kDraws);
  for (double& draw : draws) draw = std::ldexp(static_cast<double>(random() >> 11U) + 1, -53);
  return draws;
}

/// What each unit that is drawn adds to each measure.
using Units = std::map<std::string, std::map<size_t, Sum>>;

Units gather_units(const std::vector<Account>& accounts, const Tree& tree) {
  std::map<std::string_view, int64_t> folder_lines;
  int64_t all_lines = 0;
  for (const File& file : tree.files) {
    folder_lines[parent_folder(file.path)] += core_lines(file);
    all_lines += core_lines(file);
  }
  Units units;
  std::vector<Units::mapped_type*> unit_of_home(tree.files.size());
  const auto unit_of = [&](const File& home) -> auto& {
    auto& known = unit_of_home[&home - tree.files.data()];
    if (known != nullptr) return *known;
    const std::string_view folder = parent_folder(home.path);
    std::string unit(folder);
    if (folder_lines[folder] * kLeastFolders > all_lines) unit.append("/") += stem(home.path);
    return *(known = &units[unit]);
  };
  for (size_t m = 0; m < accounts.size(); ++m) {
    const double common = common_value(accounts[m], tree);
    for (const rules::Part& part : accounts[m].parts) {
      const File* home = home_of(part, tree);
      if (home == nullptr && part.population == 0) continue;
      // Dependencies, tests and documents crowd in a folder or two, so each is drawn by itself.
      auto& unit =
          home != nullptr ? unit_of(*home) : units[tree.files[part.file].path + ':' + part.symbol];
      unit[m] += {part.amount + common * part.population, part.population};
    }
  }
  return units;
}

/// The Bayesian bootstrap: exponential weights, so that no draw is empty.
std::vector<std::vector<Sum>> draw_sums(const Units& units, size_t measures) {
  std::vector<std::vector<Sum>> draws(measures, std::vector<Sum>(kDraws));
  for (const auto& [name, sums] : units) {
    std::vector<double> weights = uniform_draws(name);
    for (double& weight : weights) weight = -std::log(weight);
    for (const auto& [measure, sum] : sums) {
      for (size_t draw = 0; draw < kDraws; ++draw)
        draws[measure][draw] += {weights[draw] * sum.amount, weights[draw] * sum.population};
    }
  }
  return draws;
}

/// Resampling finds no spread in a tree that is too small to have a fault, nor in a prior. So the
/// prior, and the share `unseen` of the population, take a value from between the benchmark's best
/// and worst tenths. A dimension's measures go together, as they do in the benchmark.
void add_doubt(const Measure& measure, double unseen, std::vector<Sum>& sums) {
  const auto& marks = measure.scale.marks;
  const std::vector<double> places = uniform_draws(measure.dimension);
  for (size_t draw = 0; draw < kDraws; ++draw) {
    const double way = 2 * places[draw] - 1;
    const double value = std::lerp(marks[2], way < 0 ? marks[1] : marks[3], std::abs(way));
    Sum& sum = sums[draw];
    sum.amount = std::lerp(sum.amount, value * sum.population, unseen) +
                 measure.scale.prior * (value - marks[2]);
  }
}

Interval interval_of(const Scores& whole, const std::vector<Scores>& draws, const auto& pick) {
  const std::optional<double> score = pick(whole);
  if (!score) return {};
  std::vector<double> values;
  values.reserve(draws.size());
  for (const Scores& draw : draws) values.push_back(pick(draw).value_or(*score));
  std::ranges::sort(values);
  return {std::min(values[kTail], *score), std::max(values[kDraws - 1 - kTail], *score)};
}

}  // namespace

Intervals resample_folders(const Sheet& sheet, const std::vector<Account>& accounts,
                           const Tree& tree) {
  auto sums = draw_sums(gather_units(accounts, tree), accounts.size());
  double lines = kTellingLines;
  for (const File& file : tree.files) lines += core_lines(file);
  for (size_t m = 0; m < accounts.size(); ++m)
    add_doubt(sheet.measures[m], kTellingLines / lines, sums[m]);
  std::vector<Scores> draws;
  Sheet drawn = sheet;
  for (size_t draw = 0; draw < kDraws; ++draw) {
    for (size_t m = 0; m < accounts.size(); ++m) {
      if (sheet.measures[m].sum) drawn.measures[m].sum = sums[m][draw];
    }
    draws.push_back(compute_scores(drawn));
  }
  const Scores whole = compute_scores(sheet);
  Intervals intervals{.total = interval_of(whole, draws, [](const Scores& s) { return s.total; })};
  for (size_t d = 0; d < whole.dimensions.size(); ++d) {
    intervals.dimensions.push_back(
        interval_of(whole, draws, [d](const Scores& s) { return s.dimensions[d].score; }));
  }
  for (size_t m = 0; m < whole.measures.size(); ++m) {
    intervals.measures.push_back(
        interval_of(whole, draws, [m](const Scores& s) { return s.measures[m].score; }));
  }
  return intervals;
}

}  // namespace assay::score
