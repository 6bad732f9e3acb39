#pragma once

// Why the scores of two revisions differ, down to the files, in parts that add up.

#include <optional>
#include <string>
#include <vector>

#include "compare/movement.h"
#include "compare/summary.h"

namespace assay::compare {

struct FilePart {
  std::string path;  ///< As the later revision calls it, unless it counts only in the earlier.
  int line = 0;      ///< Zero if the file counts as a whole.
  std::string symbol;
  bool is_in_base = false;  ///< Whether the place is the earlier revision's.
  score::Sum before;
  score::Sum after;
  double points = 0;  ///< Of the dimension.
};

/// Its `points` are those of its files, of its other files and of its reweighting.
struct MeasurePart {
  MeasureSummary before;
  MeasureSummary after;
  double points = 0;        ///< These sum to the dimension's move, if both sides score it.
  double total_points = 0;  ///< These sum to the total's move.
  /// What it gained by its share of the dimension, which changes when a measure comes or goes.
  double reweighting = 0;
  std::vector<FilePart> files;  ///< The weightiest first.
  size_t other_files = 0;
  double other_points = 0;

  /// Folds all but the first files into the others.
  void keep_files(size_t most);
};

/// The measures that moved a score, the weightiest in the total first.
using Explanation = std::vector<MeasurePart>;

/// Throws Error if two policies scored them.
Explanation explain_by_measures(const Summary& before, const Summary& after);
/// Each database's views show the revision of its summary.
void explain_by_files(const store::Database& before, const store::Database& after,
                      const Movement& movement, Explanation& explanation);

}  // namespace assay::compare
