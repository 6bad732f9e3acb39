#pragma once

// Why two scores differ, in parts that add up.

#include <map>
#include <string>
#include <vector>

#include "score/scoring.h"

namespace assay::score {

struct MeasureMove {
  std::string measure;
  std::string dimension;
  double points = 0;        ///< These sum to the dimension's move, if both sides have a score.
  double total_points = 0;  ///< These sum to the total's move.
};

/// One for each measure of either side. A measure that only one side has moves the score by its
/// distance from the median. Both sheets must be of one policy.
std::vector<MeasureMove> attribute_to_measures(const Sheet& before, const Sheet& after);

/// A measure's rows of `measure_files`, by path.
using FileSums = std::map<std::string, Sum>;

struct FileMove {
  std::string path;
  double points = 0;  ///< Of the measure's own score; multiply by its share for the dimension's.
};

/// The files that changed, the weightiest first; their points sum to the move of the measure's
/// score. Give a renamed file one path on both sides.
std::vector<FileMove> attribute_to_files(const Scale& scale, const FileSums& before,
                                         const FileSums& after);

}  // namespace assay::score
