#pragma once

#include <string>
#include <vector>

#include "store/database.h"

namespace assay::compare {

/// A finding as the index holds it, and what a comparison adds.
struct StoredFinding {
  std::string rule;
  std::string dimension;
  std::string severity;
  std::string path;
  int line = 0;
  std::string symbol;
  std::string message;
  std::string fingerprint;
  std::string module;
  double amount = 0;
  std::string identity;
  std::string cause;
  std::string suppression;  ///< The reason given, if it is suppressed.
  std::string suppressed_at;
  std::string about_commit;          ///< The commit that the rule itself names.
  std::string shortest_fingerprint;  ///< With only as much of the path as tells it from others.
  double value = 0;  ///< What makes it worse by growing: its amount, or what its rule limits.

  std::string commit;  ///< Of a new or worse one: the commit that brought it.
  std::string commit_subject;
  std::string commit_author;
  std::string previous_message;  ///< Of a worse one.
  double previous_amount = 0;
};

/// Those of the revision that the views show: the suppressed too, but no strengths.
std::vector<StoredFinding> read_findings(const store::Database& database);
/// 0 for an error, 1 for a warning, 2 for a note and 3 for anything else.
int rank_of(const std::string& severity);

}  // namespace assay::compare
