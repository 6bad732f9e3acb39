#pragma once

#include <cstddef>
#include <string>

#include "report/review/formats.h"
#include "report/review/packed_table.h"

namespace assay::report {

struct Excerpts {
  std::string json;       ///< Lines by path and number.
  size_t left_out = 0;    ///< Findings with no excerpt for want of room.
  size_t unreadable = 0;  ///< Findings whose file could not be read.
};

/// The lines around the findings, within about `room` bytes. Every rule's first findings get theirs
/// before any rule's later ones.
Excerpts cut_excerpts(const ReportInput& input, const PackedTable& findings, size_t room);

}  // namespace assay::report
