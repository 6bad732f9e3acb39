#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "scan/stored_source.h"
#include "store/database.h"

namespace assay::report {

/// A row of `conformance`.
struct AspectRecord {
  std::string check;
  std::string level;
  std::string aspect;
  std::string status;
  std::string weight;
  std::string design_path;
  int64_t design_line = 0;
  std::string design_text;
  std::string path;
  int64_t line = 0;
  std::string symbol;
  std::string message;
  std::string code_text;  ///< The line at `path`; empty if it was not read.

  bool is_advice() const { return weight == "advice"; }
};

/// A row of `verdicts`, with its violations first and its other aspects by level.
struct OperatorRecord {
  std::string folder;
  std::string name;
  std::string verdict;
  int64_t violations = 0;
  int64_t warnings = 0;
  int64_t agreed = 0;
  int64_t undecided = 0;
  std::vector<AspectRecord> aspects;
  std::string red_because;  ///< Empty unless it is red.

  /// The first row that names something unread; null if all was read.
  const AspectRecord* first_unread() const;
  /// The first violation, else what is unread, else the first warning that counts; or null.
  const AspectRecord* worst_aspect() const;
  /// As in "2 violations, 1 warning, 9 in agreement, 3 unknown".
  std::string tally() const;
};

struct ConformanceRecord {
  std::string name;
  std::string revision;
  std::string kind;
  std::string remote;
  std::vector<OperatorRecord> operators;  ///< The worst first.

  int count(std::string_view verdict) const;
  /// As in "12 operators: 1 red, 3 sub-healthy, 0 unchecked, 8 healthy".
  std::string tally() const;
  /// Its folder, or the repository's name if it lies at the root.
  const std::string& title_of(const OperatorRecord& subject) const {
    return subject.folder == "." ? name : subject.folder;
  }
  /// The commit, or that the files were read from disk.
  std::string source() const;
};

/// From the worst to the best.
constexpr std::string_view kVerdicts[] = {"red", "sub-healthy", "unchecked", "healthy"};

/// Of the revision that the views show.
ConformanceRecord read_conformance(const store::Database& database);
/// Fills `code_text`: for a lone operator in every row, else in violations and warnings.
void quote_code(ConformanceRecord& record, const scan::SourceReader& read);
/// ✅, ⚠️, ❌ or "unknown".
std::string_view mark_of(std::string_view status);

/// With its aspects and messages in the language of the reports.
ConformanceRecord in_language(ConformanceRecord record);

}  // namespace assay::report
