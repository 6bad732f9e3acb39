#include "assay/assay.h"

#include "rules/named_query.h"
#include "scan/scanner.h"
#include "store/missing_facts.h"
#include "store/reader.h"
#include "store/sandbox.h"

namespace assay {

Scorecard audit(const AuditOptions& options) {
  Progress quiet;
  scan::Scanner scanner({.path = options.path,
                         .database = options.database,
                         .config = options.config,
                         .jobs = options.jobs,
                         .needs_git = !options.revision.empty(),
                         .history = options.history},
                        quiet);
  scanner.scan_and_show({options.revision});
  Scorecard card{.database = scanner.location().index_path};
  const store::Database database = store::open_reader(card.database);
  for (auto row = database.query("SELECT revision, score FROM revisions WHERE is_shown");
       row.step();) {
    card.revision = row.text(0);
    card.score = row.optional_real(1);
  }
  for (auto row = database.query("SELECT dimension, weight, score FROM scores"); row.step();) {
    card.dimensions.push_back({row.text(0), row.real(1), row.optional_real(2)});
  }
  return card;
}

QueryResult query(const std::string& database, const std::string& sql) {
  const store::Database reader = store::open_reader(database);
  const store::Sandbox sandbox(reader);
  store::Statement statement = rules::prepare_query(reader, {.sql = sql});
  Progress quiet;
  store::require_facts(reader, sql, quiet);
  QueryResult result;
  for (int column = 0; column < statement.column_count(); ++column)
    result.columns.emplace_back(statement.column_name(column));
  while (statement.step()) {
    QueryResult::Row& row = result.rows.emplace_back();
    for (int column = 0; column < statement.column_count(); ++column) {
      row.push_back(statement.is_null(column) ? std::nullopt
                                              : std::optional(statement.text(column)));
    }
  }
  return result;
}

}  // namespace assay
