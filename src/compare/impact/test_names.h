#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/string_map.h"

namespace assay::compare {

/// Finds test files by what their names say of their subject.
class TestNames {
 public:
  struct Kin {
    int file = 0;
    double likeness = 0;  ///< Up to 1.
  };

  void add(int file, std::string_view path);

  /// Those whose name is this file's, but for words such as `test`.
  std::vector<int> named_after(std::string_view path) const;
  /// The few whose names are most like this path. A word counts for more the fewer tests have it,
  /// so that a prefix of the whole suite makes no difference.
  std::vector<Kin> akin_to(std::string_view path) const;

 private:
  double rarity(const std::string& word) const;

  std::vector<std::pair<int, std::vector<std::string>>> tests_;
  StringMap<std::vector<int>> by_subject_;
  StringMap<std::vector<size_t>> by_word_;  ///< Positions in `tests_`.
};

}  // namespace assay::compare
