#pragma once

#include <string>
#include <vector>

#include "store/database.h"

namespace assay::report {

/// A row of `headlines`.
struct Headline {
  std::string dimension;
  std::string rule;
  std::string severity;
  std::string path;
  int line = 0;
  std::string symbol;
  std::string text;  ///< Whole sentences: what is so, and what is at stake.
  int rule_findings = 0;
  std::string fingerprint;

  bool is_strength() const { return severity == "strength"; }
};

/// The findings that every form of the scorecard leads with.
struct Headlines {
  std::vector<Headline> lines;  ///< Within a dimension the problems, gravest first, then praise.
  std::string apart;  ///< A sentence on the findings outside core code; empty if there are none.

  std::vector<Headline> of(std::string_view dimension) const;
};

Headlines read_headlines(const store::Database& database);

}  // namespace assay::report
