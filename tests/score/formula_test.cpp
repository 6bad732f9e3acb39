#include <gtest/gtest.h>

#include "score/moves.h"
#include "score/scoring.h"

namespace assay::score {
namespace {

constexpr Scale kFaults{.marks = {0, 0.1, 0.3, 0.6, 1}};
constexpr Scale kMerits{.marks = {1, 0.8, 0.5, 0.2, 0}};

Sheet sheet_of(std::optional<Sum> first, std::optional<Sum> second, std::optional<Sum> third) {
  return {.dimensions = {{"quality", 0.75}, {"docs", 0.25}},
          .measures = {{"first", "quality", 3, kFaults, first},
                       {"second", "quality", 1, kMerits, second},
                       {"third", "docs", 1, kFaults, third}}};
}

TEST(Formula, TheMarksScoreTenNineSevenFiveAndZeroEitherWay) {
  for (const auto& [amount, score] :
       {std::pair{0.0, 10.0}, {10, 9}, {20, 8}, {30, 7}, {60, 5}, {80, 2.5}, {100, 0}, {150, 0}})
    EXPECT_NEAR(kFaults.score_of({amount, 100}), score, 1e-9) << amount;
  for (const auto& [amount, score] : {std::pair{0.0, 0.0}, {35, 6}, {80, 9}, {150, 10}})
    EXPECT_NEAR(kMerits.score_of({amount, 100}), score, 1e-9) << amount;
}

TEST(Formula, APriorHoldsASmallPopulationNearTheMedian) {
  const Scale steadied{.marks = kFaults.marks, .prior = 18};
  EXPECT_NEAR(steadied.score_of({0, 0}), 7, 1e-9);
  EXPECT_NEAR(steadied.score_of({0, 2}), 7.3, 1e-9);
  EXPECT_NEAR(steadied.score_of({0, 1e6}), 10, 1e-3);
}

TEST(Formula, WhatWasNotMeasuredIsNeitherAPassNorZero) {
  const Scores most = compute_scores(sheet_of(Sum{6, 10}, {}, {}));
  EXPECT_NEAR(most.total.value_or(-1), 5, 1e-9);
  EXPECT_EQ(most.dimensions[0].coverage, 0.75);
  EXPECT_EQ(most.dimensions[0].effective_weight, 1);
  const Scores little = compute_scores(sheet_of({}, Sum{1, 1}, Sum{1, 10}));
  EXPECT_FALSE(little.dimensions[0].score);
  EXPECT_NEAR(little.total.value_or(-1), 9, 1e-9);
}

TEST(Formula, TheMeasuresMovesAddUpEvenWhenSomeAppear) {
  const Sheet before = sheet_of(Sum{1, 10}, {}, {});
  const Sheet after = sheet_of(Sum{4, 10}, Sum{9, 10}, Sum{8, 10});
  double quality = 0;
  double total = 0;
  for (const MeasureMove& move : attribute_to_measures(before, after)) {
    quality += move.dimension == "quality" ? move.points : 0;
    total += move.total_points;
  }
  const Scores scores = compute_scores(after);
  EXPECT_NEAR(9 + quality, scores.dimensions[0].score.value_or(-1), 1e-9);
  EXPECT_NEAR(9 + total, scores.total.value_or(-1), 1e-9);
}

TEST(Formula, TheFilesMovesAddUpAndBlameTheRightOne) {
  const Scale scale{.marks = kFaults.marks, .prior = 50};
  const std::vector<FileMove> moves =
      attribute_to_files(scale, {{"same", {5, 100}}, {"worse", {5, 100}}},
                         {{"same", {5, 100}}, {"worse", {90, 150}}, {"clean", {0, 50}}});
  ASSERT_EQ(moves.size(), 2U);
  EXPECT_EQ(moves[0].path, "worse");
  EXPECT_LT(moves[0].points, 0);
  EXPECT_GT(moves[1].points, 0);
  EXPECT_NEAR(moves[0].points + moves[1].points,
              scale.score_of({95, 300}) - scale.score_of({10, 200}), 1e-9);
}

}  // namespace
}  // namespace assay::score
