#include "score/moves.h"

#include <algorithm>
#include <cmath>

namespace assay::score {
namespace {

void add_side(const Sheet& sheet, double sign, std::vector<MeasureMove>& moves) {
  const Scores scores = compute_scores(sheet);
  for (size_t i = 0; i < sheet.measures.size(); ++i) {
    const Measure& measure = sheet.measures[i];
    auto move = std::ranges::find(moves, measure.id, &MeasureMove::measure);
    if (move == moves.end()) move = moves.insert(move, {measure.id, measure.dimension});
    const MeasureScore& score = scores.measures[i];
    const double lead = sign * (score.score.value_or(kMedianScore) - kMedianScore);
    move->points += score.share * lead;
    move->total_points += score.share_of_total * lead;
  }
}

Sum sum_of_files(const FileSums& files) {
  Sum all;
  for (const auto& [path, sum] : files) all += sum;
  return all;
}

}  // namespace

std::vector<MeasureMove> attribute_to_measures(const Sheet& before, const Sheet& after) {
  std::vector<MeasureMove> moves;
  add_side(after, 1, moves);
  add_side(before, -1, moves);
  return moves;
}

std::vector<FileMove> attribute_to_files(const Scale& scale, const FileSums& before,
                                         const FileSums& after) {
  const Sum old_sum = sum_of_files(before);
  const Sum new_sum = sum_of_files(after);
  const double old_value = scale.value_of(old_sum);
  FileSums changes = after;
  for (const auto& [path, sum] : before) changes[path] += {-sum.amount, -sum.population};

  // The value moves by what each file added beyond the old share, over the new population.
  std::vector<FileMove> moves;
  double excess = 0;
  for (const auto& [path, change] : changes) {
    if (change.amount == 0 && change.population == 0) continue;
    moves.push_back({path, change.amount - old_value * change.population});
    excess += moves.back().points;
  }
  constexpr double kRounding = 1e-9;
  const double moved = scale.score_of(new_sum) - scale.score_of(old_sum);
  for (FileMove& move : moves) move.points *= std::abs(excess) > kRounding ? moved / excess : 0;
  std::erase_if(moves, [](const FileMove& move) { return move.points == 0; });
  std::ranges::stable_sort(moves, {}, [](const FileMove& move) { return -std::abs(move.points); });
  return moves;
}

}  // namespace assay::score
