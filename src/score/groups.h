#pragma once

// The scores of parts of a tree: of its modules, and of its folders drawn at random.

#include <optional>
#include <string>
#include <vector>

#include "model/tree.h"
#include "score/accounts.h"
#include "score/scoring.h"

namespace assay::score {

struct Interval {
  std::optional<double> low;
  std::optional<double> high;
};

struct Intervals {
  Interval total;
  std::vector<Interval> dimensions;
  std::vector<Interval> measures;
};

/// The middle 90% of the scores of the tree with its folders weighted at random. A folder's weights
/// depend on its path alone, so the result is the same on every run.
Intervals resample_folders(const Sheet& sheet, const std::vector<Account>& accounts,
                           const Tree& tree);

struct ModuleScores {
  std::string module;
  int lines = 0;  ///< Of core code.
  Scores scores;
};

/// One for each module with core code. Weighted by their lines, they average to the whole.
std::vector<ModuleScores> score_modules(const Sheet& sheet, const std::vector<Account>& accounts,
                                        const Tree& tree);

/// 0 for a file outside the core.
int core_lines(const File& file);
/// The core file that a part counts under, or null.
const File* home_of(const rules::Part& part, const Tree& tree);
/// What each unit of the population gains from the parts that have neither a home nor a population
/// of their own, such as tests of the whole. They count everywhere alike.
double common_value(const Account& account, const Tree& tree);

}  // namespace assay::score
