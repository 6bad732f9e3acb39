#include "compare/impact/impact.h"

#include <algorithm>
#include <tuple>

#include "assay/error.h"
#include "compare/ends.h"
#include "compare/impact/test_search.h"
#include "scan/snapshot.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// In a file with more names, such as a central list, only those on changed lines are touched.
constexpr size_t kMostNamesOfOneKernelFile = 8;

constexpr const char* kOwners = R"(
WITH changed AS MATERIALIZED (SELECT value AS path FROM json_each(?1))
SELECT * FROM (
  SELECT owner, 'CODEOWNERS', count(DISTINCT path), 0 FROM code_owners WHERE path IN changed
  GROUP BY 1 ORDER BY 3 DESC, 1)
UNION ALL
SELECT * FROM (
  SELECT b.person, 'blame', count(DISTINCT file_id), sum(b.lines)
  FROM changed CROSS JOIN files USING (path) CROSS JOIN blame_sums b USING (file_id)
  WHERE b.person NOT NULL AND b.person NOT IN (SELECT person FROM revision_author
    WHERE is_bot AND person NOT NULL AND revision_id = (SELECT id FROM shown_revision))
  GROUP BY 1 ORDER BY 4 DESC, 1 LIMIT 5))";

void add_callers(const Suite& suite, Users& users, Impact& impact) {
  std::set<std::tuple<std::string, std::string, int>> known;
  StringSet counted;
  for (const ChangedSymbol& symbol : impact.symbols) {
    const std::string& target = symbol.qualified_name;
    if (is_one_of(symbol.kind, {"function", "method"}) &&
        counted.emplace(last_name_part(target)).second)
      impact.unresolved_uses += users.unresolved(target);
    std::vector<std::string> names = {target};
    for (size_t next = 0; next < names.size(); ++next) {
      for (const User& user : users.of(std::string(names[next]))) {
        if (user.how == User::How::kOverride && std::ranges::count(names, user.name) == 0)
          names.push_back(user.name);
        if (user.how != User::How::kUse || user.name == target) continue;
        const Suite::Member& file = suite.files().at(user.file_id);
        if (!file.is_test && known.emplace(user.name, target, user.file_id).second)
          impact.callers.push_back({file.module, user.name, target, file.path, user.line});
      }
    }
  }
  std::ranges::sort(impact.callers, {}, [](const Caller& one) {
    return std::tie(one.module, one.path, one.line, one.target);
  });
}

/// The changed symbols, their callers and the classes of both, with any of their scopes.
StringSet names_near(const Impact& impact) {
  StringSet names;
  const auto add_endings = [&](std::string_view name) {
    names.emplace(name);
    for (size_t cut = name.find("::"); cut != std::string_view::npos;
         cut = name.find("::", cut + 2))
      names.emplace(name.substr(cut + 2));
  };
  const auto add = [&](std::string_view qualified) {
    add_endings(qualified);
    const size_t own = last_name_part(qualified).size() + 2;
    if (qualified.size() > own) add_endings(qualified.substr(0, qualified.size() - own));
  };
  for (const ChangedSymbol& symbol : impact.symbols) add(symbol.qualified_name);
  for (const Caller& caller : impact.callers) add(caller.name);
  names.erase("");
  return names;
}

void add_operators(const store::Database& head, const std::vector<Edit>& edits, Impact& impact) {
  const StringSet near = names_near(impact);
  StringMap<const Edit*> edited;
  for (const Edit& edit : edits) {
    if (!edit.only_comments) edited.emplace(edit.path, &edit);
  }
  std::set<std::tuple<std::string, std::string, std::string>> known;
  for (auto row = head.query(
           "SELECT kind, name, device, path, line, implementation, names FROM registrations JOIN"
           " (SELECT file_id, count(DISTINCT name) AS names FROM registrations GROUP BY 1)"
           " USING (file_id) WHERE is_own AND kind NOT IN ('other', 'fallback') ORDER BY name, "
           "kind, device, path");
       row.step();) {
    const TouchedOperator one{row.text(0), row.text(1), row.text(2), row.text(3),
                              static_cast<int>(row.integer(4))};
    const std::string body = row.text(5);
    const auto edit = edited.find(one.path);
    const bool is_edited =
        edit != edited.end() && (static_cast<size_t>(row.integer(6)) <= kMostNamesOfOneKernelFile ||
                                 std::ranges::binary_search(edit->second->lines, one.line));
    if ((is_edited || near.contains(body.substr(0, body.find('<')))) &&
        known.emplace(one.kind, one.name, one.device).second)
      impact.operators.push_back(one);
  }
}

/// By BASE, so that a change names neither its own reviewers nor its author.
void add_owners(const store::Database& base, const store::Database& head,
                const std::vector<Edit>& edits, Impact& impact) {
  std::vector<std::string> old_paths;
  std::vector<std::string> new_paths;
  for (const Edit& edit : edits) {
    if (!edit.base_path.empty()) old_paths.push_back(edit.base_path);
    if (edit.base_path != edit.path) new_paths.push_back(edit.path);
  }
  for (auto row = base.query(kOwners, json_array(old_paths)); row.step();) {
    impact.owners.push_back({row.text(0), row.text(1), static_cast<int>(row.integer(2)),
                             static_cast<int>(row.integer(3))});
  }
  for (auto row = head.query(kOwners, json_array(new_paths));
       row.step() && row.text(1) != "blame";) {
    auto owner = std::ranges::find(impact.owners, row.text(0), &Owner::name);
    if (owner == impact.owners.end()) {
      owner = impact.owners.insert(std::ranges::find(impact.owners, "blame", &Owner::source),
                                   {row.text(0), row.text(1)});
    }
    owner->files += static_cast<int>(row.integer(2));
  }
  if (base.scalar("SELECT history = 'none' FROM revisions WHERE is_shown") != 0)
    impact.notices.emplace_back("With no history, only CODEOWNERS can name owners.");
}

}  // namespace

Impact find_impact(scan::Scanner& scanner, const std::vector<std::string>& revisions, bool worktree,
                   bool lists_all_tests) {
  const scan::Location& location = scanner.location();
  if (!location.repository) throw Error(location.root + " is not a git repository");
  const Ends ends = read_ends(*location.repository, revisions, worktree);
  const scan::Snapshot base_files = scan::take_snapshot(location, ends.base);
  const scan::Snapshot head_files = scan::take_snapshot(location, ends.head);
  const scan::UserPolicy policy = scanner.policy_at(ends.base);
  scanner.expect({base_files.head, head_files.head});
  const store::Database base = scan_whole(scanner, ends.base, policy, "BASE");
  const store::Database head = scan_whole(scanner, ends.head, policy, "HEAD");
  Movement movement(*base_files.source, *head_files.source);
  const std::vector<Edit> edits =
      find_edits({base, head, movement, *base_files.source, *head_files.source});

  Impact impact{.name = head_files.revision.name,
                .base = ends.base_label,
                .head = worktree ? "work tree" : ends.head.revision,
                .api = compare_api(base, *base_files.source, head, *head_files.source)};
  impact.notices = impact.api.notices;
  if (!location.subfolder.empty())
    impact.notices.push_back("Changes and tests outside " + location.subfolder + " are not seen.");
  for (const Edit& edit : edits) {
    impact.files.push_back(edit.path);
    impact.symbols.insert(impact.symbols.end(), edit.symbols.begin(), edit.symbols.end());
  }
  for (const rules::Unread& file : rules::unread_files(head)) {
    if (!std::ranges::binary_search(impact.files, file.path)) continue;
    impact.notices.push_back(file.sentence() + ".");
    // What was not read may well be there still.
    for (ChangedSymbol& symbol : impact.symbols) {
      if (symbol.path == file.path && symbol.change == "removed") symbol.change = "changed";
    }
  }
  const Suite suite(head);
  Users users(head);
  add_callers(suite, users, impact);
  add_operators(head, edits, impact);
  add_owners(base, head, edits, impact);
  select_tests(head, suite, users, edits, lists_all_tests, impact);
  return impact;
}

}  // namespace assay::compare
