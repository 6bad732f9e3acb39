#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/sql_header.h"
#include "store/reader.h"

namespace assay::rules {

struct Script {
  const SqlFile& source;
  const std::map<std::string, double, std::less<>>& thresholds;
  std::string_view form;  ///< Says which queries it must have, if it has too few.
};

/// Steps through the rows of one query.
using QueryReader = std::function<void(store::Statement&)>;

/// Runs the SQL of rules and of checks on a stored revision, in a sandbox, with one connection for
/// each worker.
class ScriptRunner {
 public:
  ScriptRunner(std::string index_path, store::RevisionId revision, unsigned workers)
      : index_path_(std::move(index_path)), revision_(revision), connections_(workers) {}

  const store::Database& connection(unsigned worker);

  /// Hands each statement that has columns to the next reader. Returns the limit that the script
  /// passed, or nothing. Throws Error with the file and line of a statement that is broken.
  std::string run(unsigned worker, const Script& script, const std::vector<QueryReader>& readers);

 private:
  std::string index_path_;
  store::RevisionId revision_;
  std::vector<std::optional<store::Database>> connections_;
};

/// Throws Error if the statement has no such column.
int required_column(const store::Statement& statement, std::string_view name);

}  // namespace assay::rules
