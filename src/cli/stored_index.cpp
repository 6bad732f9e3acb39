#include "cli/stored_index.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "scan/location.h"
#include "support/text.h"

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

bool has_commit(const git::Repository& repository, const std::string& id) {
  try {
    return repository.resolve(id).id == id;
  } catch (const Error&) {
    return false;
  }
}

/// The revisions that a command may read, as a JSON array. One index can hold several
/// repositories, so with both --repo and --db these are the named one's: scanned there, or in a
/// clone of it. Throws Error if the index holds only others.
std::string eligible_revisions(const store::Database& database, const Arguments& arguments) {
  std::optional<scan::Location> named;
  if (arguments.has_repo && !arguments.database.empty())
    named = scan::locate(arguments.path, arguments.database);
  const git::Repository* repository = named && named->repository ? &*named->repository : nullptr;
  const std::string remote = repository != nullptr ? repository->remote_url() : "";
  std::vector<std::string> ids;
  std::string other_root;
  for (auto row = database.query("SELECT revision_id, root, revision, remote FROM revisions");
       row.step();) {
    if (!named || row.text(1) == named->root || (!remote.empty() && row.text(3) == remote) ||
        (repository != nullptr && has_commit(*repository, row.text(2)))) {
      ids.push_back(row.text(0));
    } else {
      other_root = row.text(1);
    }
  }
  if (ids.empty() && !other_root.empty()) {
    throw Error(fmt::format("the index {} is another repository's: it holds {}, and nothing of {}",
                            arguments.database, other_root, named->root));
  }
  return "[" + join(ids, ",") + "]";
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
           " AND id IN (SELECT value FROM json_each(?3)) ORDER BY score IS NULL, last_used DESC",
           commit, name, eligible_revisions(database, arguments));
       row.step();) {
    found.push_back(row.integer(0));
  }
  if (!found.empty()) return found;
  throw Error(
      commit.empty()
          ? fmt::format("unknown revision '{}'; `assay revisions` lists those in the index", name)
          : fmt::format("the index does not hold '{0}'; run `assay scan --rev {0}` first", name));
}

void require_own_index(const Arguments& arguments) {
  eligible_revisions(store::open_reader(index_path(arguments)), arguments);
}

store::Database open_index(const Arguments& arguments, bool scored) {
  const std::string path = index_path(arguments);
  if (!arguments.revision.empty())
    return store::open_reader(path, stored_revisions(arguments, arguments.revision).front());
  store::Database database = store::open_reader(path);
  // A revision that could not be judged has no score, but has its rules, unlike one of `conform`.
  const store::RevisionId last = database.scalar(
      "SELECT id FROM revision r WHERE is_complete AND id IN (SELECT value FROM json_each(?1))"
      " AND (score NOT NULL OR NOT ?2 OR EXISTS (SELECT 1 FROM rule_result WHERE revision_id = "
      "r.id))"
      " ORDER BY id IN shown_revision DESC, last_used DESC",
      eligible_revisions(database, arguments), scored);
  if (last == 0)
    throw Error(
        fmt::format("the index {} holds no scanned revision; run `assay scan` first", path));
  if (last == database.scalar("SELECT id FROM shown_revision")) return database;
  return store::open_reader(path, last);
}

}  // namespace assay::cli
