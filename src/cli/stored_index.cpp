#include "cli/stored_index.h"

#include <fmt/core.h>

#include "assay/error.h"
#include "scan/location.h"

namespace assay::cli {
namespace {

/// The commit that the name means in the repository where the index was made, or "".
std::string commit_named(const store::Database& database, const Arguments& arguments,
                         const std::string& name) {
  auto last =
      database.query("SELECT root FROM revision WHERE kind = 'commit' ORDER BY last_used DESC");
  const std::string path = arguments.path == "." && last.step() ? last.text(0) : arguments.path;
  try {
    const auto repository = git::Repository::discover(path);
    return repository ? repository->resolve(name).id : "";
  } catch (const Error&) {
    return "";  // An index answers for its labels and ids without the repository.
  }
}

}  // namespace

std::string index_path(const Arguments& arguments) {
  return arguments.database.empty() ? scan::locate(arguments.path, "").index_path
                                    : arguments.database;
}

std::vector<store::RevisionId> stored_revisions(const Arguments& arguments,
                                                const std::string& name) {
  const store::Database database = store::open_reader(index_path(arguments));
  const std::string commit = commit_named(database, arguments, name);
  std::vector<store::RevisionId> found;
  for (auto row = database.query(
           "SELECT id FROM revision WHERE is_complete AND iif(?1 NOT NULL, commit_id = ?1,"
           " label = ?2 OR length(?2) >= 4 AND substr(commit_id, 1, length(?2)) = ?2)"
           " ORDER BY score IS NULL, last_used DESC",
           commit, name);
       row.step();) {
    found.push_back(row.integer(0));
  }
  if (!found.empty()) return found;
  throw Error(
      commit.empty()
          ? fmt::format("unknown revision '{}'; `assay revisions` lists those in the index", name)
          : fmt::format("the index does not hold '{0}'; run `assay scan --rev {0}` first", name));
}

store::Database open_index(const Arguments& arguments, bool scored) {
  const std::string path = index_path(arguments);
  if (!arguments.revision.empty())
    return store::open_reader(path, stored_revisions(arguments, arguments.revision).front());
  store::Database database = store::open_reader(path);
  if (database.scalar("SELECT count(*) FROM revisions WHERE is_shown AND (score NOT NULL OR NOT ?)",
                      scored) != 0)
    return database;
  const store::RevisionId last = database.scalar(
      "SELECT id FROM revision WHERE is_complete AND (score NOT NULL OR NOT ?)"
      " ORDER BY last_used DESC",
      scored);
  if (last == 0)
    throw Error(
        fmt::format("the index {} holds no scanned revision; run `assay scan` first", path));
  return store::open_reader(path, last);
}

}  // namespace assay::cli
