#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stored_index.h"
#include "report/rows_output.h"
#include "rules/named_query.h"
#include "rules/unread.h"
#include "store/missing_facts.h"
#include "store/sandbox.h"
#include "support/text.h"

namespace assay::cli {
namespace {

std::string list_queries(const std::string& format) {
  const store::Database scratch(":memory:", store::Database::Mode::kWrite);
  scratch.execute("CREATE TABLE named (name, parameters, title)");
  for (const rules::NamedQuery& query : rules::named_queries()) {
    scratch.run("INSERT INTO named VALUES (?, ?, ?)", query.name, query.usage(), query.title);
  }
  store::Statement rows = scratch.query("SELECT * FROM named");
  return report::render_rows(rows, format);
}

/// What to add to the error of a statement that the user wrote.
std::string hint_for(std::string_view error, const std::vector<std::string>& words) {
  const std::string& sql = words.front();
  if (std::ranges::count(rules::named_queries(), sql, &rules::NamedQuery::name) != 0)
    return "; for the named query, write --name " + sql;
  if (words.size() > 1 && !contains(sql, " ")) return "; put the whole statement in quotes";
  if (contains(error, "no such column") && contains(sql, "\""))
    return "; text goes in 'single quotes'";
  const bool is_lost =
      contains(error, "no such column") || contains(error, "no such table") || sql.starts_with('.');
  return is_lost ? "; `assay manual views` lists the views and their columns" : "";
}

/// A released query keeps answering for a revision of its release, with what that recorded.
store::Statement prepare_for_revision(const store::Database& database,
                                      const rules::NamedQuery& query,
                                      const std::vector<std::string>& values, Progress& progress) {
  store::Statement statement = rules::prepare_query(database, query, values);
  try {
    store::require_facts(database, query.sql, progress);
  } catch (const Error& lack) {
    const auto released = rules::find_format1_query(query.name);
    if (!released) throw;
    progress.warn(fmt::format("this is the query's earlier form: {}", lack.what()));
    store::require_facts(database, released->sql, progress);
    return rules::prepare_query(database, *released, values);
  }
  return statement;
}

}  // namespace

int run_query(const Arguments& arguments) {
  const std::string format = arguments.format == "text" ? "table" : arguments.format;
  if (arguments.list) {
    write_result(arguments, list_queries(format));
    return kDone;
  }
  rules::NamedQuery query;
  std::vector<std::string> values = arguments.query_words;
  if (!arguments.query_name.empty()) {
    query = rules::find_named_query(arguments.query_name);
  } else if (!values.empty()) {
    query.sql = values.front();
    values.erase(values.begin());
  } else {
    throw Error("give a SQL statement, --name NAME or --list");
  }
  values.insert(values.end(), arguments.query_parameters.begin(), arguments.query_parameters.end());
  const store::Database database = open_index(arguments);
  if (const std::string missing = rules::describe_missing(database); !missing.empty())
    print_message("warning: the answer may be incomplete: " + missing);
  const store::Sandbox sandbox(database);
  try {
    ConsoleProgress progress(arguments);
    store::Statement statement = prepare_for_revision(database, query, values, progress);
    write_result(arguments, report::render_rows(statement, format));
  } catch (const Error& error) {
    if (!arguments.query_name.empty()) throw;
    throw Error(error.what() + hint_for(error.what(), arguments.query_words));
  }
  return kDone;
}

}  // namespace assay::cli
