#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stored_index.h"
#include "report/rows_output.h"
#include "store/index.h"

namespace assay::cli {
namespace {

void drop(const Arguments& arguments) {
  std::vector<store::RevisionId> revisions;
  for (const std::string& name : arguments.revisions) {
    const std::vector<store::RevisionId> found = stored_revisions(arguments, name);
    revisions.insert(revisions.end(), found.begin(), found.end());
  }
  ConsoleProgress progress(arguments);
  store::Index index(index_path(arguments), progress);
  store::Transaction transaction(index.database());
  index.drop_revisions(revisions);
  transaction.commit();
  index.database().execute("VACUUM");
}

}  // namespace

int run_revisions(const Arguments& arguments) {
  require_own_index(arguments);
  if (!arguments.revisions.empty()) drop(arguments);
  const store::Database database = store::open_reader(index_path(arguments));
  store::Statement rows = database.query(
      "SELECT revision, label, kind, subfolder, date(time, 'unixepoch') AS date, history,"
      " round(score, 2) AS score, is_shown AS shown FROM revisions ORDER BY time, revision_id");
  write_result(arguments, report::render_rows(rows, arguments.format));
  return kDone;
}

}  // namespace assay::cli
