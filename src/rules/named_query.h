#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.h"

namespace assay::rules {

/// A file of queries/named/.
struct NamedQuery {
  struct Parameter {
    std::string name;
    std::optional<std::string> fallback;
    std::string description;
    std::string kind;  ///< Of what it names, if that must exist: a file of queries/names/.
  };

  std::string name;
  std::string title;
  std::vector<Parameter> parameters;
  std::string sql;

  /// As in "from to [depth=3]".
  std::string usage() const;
};

std::vector<NamedQuery> named_queries();
/// Throws Error, with the names that there are, if it is unknown.
NamedQuery find_named_query(std::string_view name);
/// The query as it was released with format 1, if it has since come to need newer facts.
std::optional<NamedQuery> find_format1_query(std::string_view name);

/// Prepares a single statement. An argument is NAME=VALUE, or a bare value for the next parameter.
store::Statement prepare_query(const store::Database& database, const NamedQuery& query,
                               const std::vector<std::string>& arguments = {});

}  // namespace assay::rules
