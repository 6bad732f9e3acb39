#include "rules/script_runner.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "store/sandbox.h"
#include "support/text.h"

namespace assay::rules {
namespace {

void bind_thresholds(store::Statement& statement, const Script& script) {
  for (int parameter = 1; parameter <= statement.parameter_count(); ++parameter) {
    const auto threshold = script.thresholds.find(statement.parameter_name(parameter));
    if (threshold == script.thresholds.end()) {
      throw Error(fmt::format("the header declares no threshold '{}'",
                              statement.parameter_name(parameter)));
    }
    // A whole number is bound as one, so that it reads "60" and not "60.0" in a message.
    const auto whole = static_cast<int64_t>(std::clamp(threshold->second, -1e15, 1e15));
    statement.bind(parameter, static_cast<double>(whole) == threshold->second
                                  ? Value(whole)
                                  : Value(threshold->second));
  }
}

}  // namespace

const store::Database& ScriptRunner::connection(unsigned worker) {
  if (!connections_[worker]) connections_[worker] = store::open_reader(index_path_, revision_);
  return *connections_[worker];
}

std::string ScriptRunner::run(unsigned worker, const Script& script,
                              const std::vector<QueryReader>& readers) {
  const SqlFile& source = script.source;
  const store::Database& database = connection(worker);
  const store::Sandbox sandbox(database, {.has_scratch = true});
  std::string_view rest = source.sql;
  for (size_t results = 0; results < readers.size();) {
    rest = trim(rest);
    const auto line = source.sql_line + count_newlines({source.sql.data(), rest.data()});
    try {
      auto statement = database.prepare_next(rest);
      if (!statement) throw Error(std::string(script.form));
      bind_thresholds(*statement, script);
      if (statement->column_count() == 0) {
        statement->step();
      } else {
        readers[results++](*statement);
      }
    } catch (const store::OverBudget& cause) {
      return cause.what();
    } catch (const Error& error) {
      source.fail(static_cast<int>(line), error.what());
    }
  }
  return {};
}

int required_column(const store::Statement& statement, std::string_view name) {
  const auto column = statement.find_column(name);
  if (!column) throw Error(fmt::format("the statement has no column '{}'", name));
  return *column;
}

}  // namespace assay::rules
