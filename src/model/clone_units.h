#pragma once

#include <cstdint>
#include <vector>

namespace assay {

/// A statement, or the head of a function or block. Layout and comments do not change its hash.
struct CloneUnit {
  uint32_t hash = 0;
  int line = 0;
  int end_line = 0;
  uint16_t code_lines = 0;  ///< The lines that no earlier unit has counted.
  uint8_t weight = 0;       ///< Its tokens, capped so that one long statement makes no clone.

  void serialize(auto& archive) { archive(hash, line, end_line, code_lines, weight); }
};

/// The statements of a file's function definitions, in source order.
struct CloneUnits {
  std::vector<CloneUnit> units;

  void serialize(auto& archive) { archive(units); }
};

}  // namespace assay
