#pragma once

// The formula. Everything that shows, resamples or compares a score calls it.

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace assay::score {

constexpr double kBestScore = 10;
constexpr double kMedianScore = 7;

struct Sum {
  double amount = 0;
  double population = 0;

  Sum& operator+=(const Sum& other) {
    amount += other.amount;
    population += other.population;
    return *this;
  }
};

/// How a measure's sum becomes a score.
struct Scale {
  std::array<double, 5> marks{};  ///< The values that score 10, 9, 7, 5 and 0; they rise or fall.
  double prior = 0;  ///< Items at the median that join the population, so a few cannot swing it.

  bool is_higher_better() const { return marks.front() > marks.back(); }
  /// The share, with the prior.
  double value_of(const Sum& sum) const;
  /// In straight lines between the marks.
  double score_of(const Sum& sum) const;
  /// How much of the sum counts against it.
  double fault_of(const Sum& sum) const;
};

struct Measure {
  std::string id;
  std::string dimension;
  double weight = 0;
  Scale scale;
  std::optional<Sum> sum;  ///< Nothing if it was not measured.
};

struct Weight {
  std::string dimension;
  double weight = 0;
};

/// All that a score is computed from: the views `scores` and `measures` hold it.
struct Sheet {
  std::vector<Weight> dimensions;
  std::vector<Measure> measures;
};

struct MeasureScore {
  std::optional<double> score;
  double share = 0;           ///< Of its dimension's score; 0 if either has none.
  double share_of_total = 0;  ///< These sum to 1 if there is a total.
};

struct DimensionScore {
  std::optional<double> score;  ///< Nothing if under half of it could be measured.
  double effective_weight = 0;
  double coverage = 0;  ///< The share of its measures' weight that could be measured.
};

struct Scores {
  std::optional<double> total;
  std::vector<DimensionScore> dimensions;  ///< As in the sheet.
  std::vector<MeasureScore> measures;      ///< As in the sheet.
};

/// What was not measured counts neither as a pass nor as zero: the other weights are renormalised.
Scores compute_scores(const Sheet& sheet);
/// The weighted means alone, of one score for each of the sheet's measures.
Scores combine_scores(const Sheet& sheet, const std::vector<std::optional<double>>& scores);

}  // namespace assay::score
