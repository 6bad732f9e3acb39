#include "compare/ends.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "compare/summary.h"
#include "rules/unread.h"

namespace assay::compare {

Ends read_ends(const git::Repository& repository, std::vector<std::string> names, bool worktree) {
  bool from_merge_base = false;
  if (const size_t dots = names.size() == 1 ? names[0].find("..") : std::string::npos;
      dots != std::string::npos) {
    from_merge_base = names[0].compare(dots, 3, "...") == 0;
    names = {names[0].substr(0, dots), names[0].substr(dots + (from_merge_base ? 3 : 2))};
  }
  if (names.empty() && !worktree)
    throw Error("the command needs BASE and HEAD, BASE...HEAD, or --worktree");
  // More likely an unset variable than a wish to compare HEAD with itself.
  if (!names.empty() && names[0].empty())
    throw Error("BASE is empty; name a revision before the dots");
  names.resize(2);
  std::ranges::replace(names, std::string(), std::string("HEAD"));
  if (worktree && repository.resolve(names[1]).id != repository.resolve("HEAD").id) {
    throw Error(fmt::format("--worktree stands for HEAD, so '{}' cannot be named too", names[1]));
  }
  Ends ends{{names[0]}, {worktree ? "" : names[1], worktree}, names[0]};
  if (from_merge_base) {
    ends.base.revision = repository.merge_base(names[0], names[1]);
    ends.base_label = "merge base " + short_id(ends.base.revision);
  }
  return ends;
}

store::Database scan_whole(scan::Scanner& scanner, const scan::Target& target,
                           const scan::UserPolicy& policy, std::string_view side) {
  const store::RevisionId id = scanner.scan(target, policy);
  store::Database database = store::open_reader(scanner.location().index_path, id);
  if (const std::string missing = rules::describe_missing(database); !missing.empty())
    throw Error(fmt::format("cannot compare {}: {}", side, missing));
  return database;
}

}  // namespace assay::compare
