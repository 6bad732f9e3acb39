#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "store/database.h"

namespace assay::compare {

/// The operators of several frameworks, joined on the key of the named query `operators`.
struct OperatorTable {
  struct Backend {
    std::string device;
    int64_t kernels = 0;
    bool is_guessed = false;
    std::string unread;  ///< Why it may have more.
  };

  struct Framework {
    size_t operators = 0;
    std::vector<Backend> backends;

    /// Whether an operator that it does not list is known to be absent.
    bool is_whole() const;
  };

  struct Cell {
    std::vector<std::string> names;
    std::set<std::string> devices;
  };

  /// By the framework's position; one that lacks the operator has no entry.
  using Row = std::map<size_t, Cell>;

  std::vector<Framework> frameworks;
  std::map<std::string, Row> rows;

  /// Adds a column, which stays empty for a revision that was not read.
  void add(const store::Database& database, bool is_read);
  /// How many frameworks have an operator at all.
  size_t listed() const;
  /// The keys that each of those has.
  size_t shared() const;
  /// The names under which no other framework lists an operator.
  std::vector<std::string> only_in(size_t framework) const;
};

}  // namespace assay::compare
