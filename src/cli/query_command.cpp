#include "assay/error.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/console.h"
#include "report/rows_output.h"
#include "rules/named_query.h"
#include "store/sandbox.h"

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
  const store::Sandbox sandbox(database);
  store::Statement statement = rules::prepare_query(database, query, values);
  write_result(arguments, report::render_rows(statement, format));
  return kDone;
}

}  // namespace assay::cli
