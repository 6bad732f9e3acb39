#pragma once

// Why scores moved, in words. Points are rounded so that the printed parts add up too.

#include <string>
#include <vector>

#include "compare/explanation.h"

namespace assay::report {

/// A dimension, a measure under it, or a file under that. Nothing here is escaped.
struct MoveLine {
  size_t depth = 0;
  std::string points;  ///< Of the dimension; "n/a" where only one side scores it.
  std::string name;
  std::string text;
};

std::vector<MoveLine> outline_moves(const compare::Summary& before, const compare::Summary& after,
                                    compare::Explanation explanation, size_t most_files);
std::string moves_as_text(const std::vector<MoveLine>& lines);
std::string moves_as_markdown(const std::vector<MoveLine>& lines);

/// As in "+0.420, made of test-code +0.500, dead-code -0.100, 3 other measures +0.020".
std::string describe_total_move(const compare::Explanation& explanation);

}  // namespace assay::report
