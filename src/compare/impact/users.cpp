#include "compare/impact/users.h"

#include "support/text.h"

namespace assay::compare {
namespace {

/// An unresolved use of a more common name says too little to follow.
constexpr int kMostNamesakes = 2;

User user_of(User::How how, const store::Statement& row) {
  return {how, row.text(0), static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))};
}

}  // namespace

Users::Users(const store::Database& database)
    : uses_(database.prepare("SELECT user, file_id, line FROM token_references WHERE target = ?")),
      open_uses_(database.prepare(
          "SELECT (SELECT s.qualified_name FROM symbol s WHERE s.blob_id = f.blob_id"
          " AND s.seq = p.value), o.file, p.key, coalesce(n.count, 0), n.candidates"
          " FROM open_usage o"
          " CROSS JOIN files f ON f.file_id = o.file"
          " LEFT JOIN namesake n ON n.revision_id = o.revision_id AND n.name = o.name"
          " CROSS JOIN json_each(o.places) p"
          " WHERE o.name = ? AND o.revision_id = (SELECT id FROM shown_revision)")) {
  for (auto row = database.query("SELECT DISTINCT overridden, -1, 0, method FROM overrides");
       row.step();)
    unindexed_[row.text(3)].push_back(user_of(User::How::kOverride, row));
  for (auto row = database.query("SELECT user, file_id, line, target FROM precise_references");
       row.step();)
    unindexed_[row.text(3)].push_back(user_of(User::How::kUse, row));
}

const std::vector<User>& Users::of(const std::string& qualified_name) {
  const auto [entry, is_new] = known_.try_emplace(qualified_name);
  std::vector<User>& users = entry->second;
  if (!is_new) return users;
  if (const auto found = unindexed_.find(qualified_name); found != unindexed_.end())
    users = found->second;
  const auto add_uses = [&](std::string_view target) {
    for (uses_.with(target); uses_.step();) users.push_back(user_of(User::How::kUse, uses_));
  };
  add_uses(qualified_name);
  const std::string_view name = last_name_part(qualified_name);
  if (qualified_name.size() > name.size() + 2) {
    // Constructors and destructors run wherever their class is made, and are seldom named.
    const std::string scope = qualified_name.substr(0, qualified_name.size() - name.size() - 2);
    if (last_name_part(scope) == name.substr(name.starts_with('~') ? 1 : 0)) add_uses(scope);
  }
  // A variable or a class may have the name of a function, and is no candidate.
  const std::string candidate = json_string(qualified_name);
  for (open_uses_.with(name); open_uses_.step() && open_uses_.integer(3) <= kMostNamesakes &&
                              contains(open_uses_.text(4), candidate);)
    users.push_back(user_of(User::How::kNamesake, open_uses_));
  open_uses_.reset();
  return users;
}

int Users::unresolved(const std::string& qualified_name) {
  int count = 0;
  for (open_uses_.with(last_name_part(qualified_name)); open_uses_.step();) ++count;
  return count;
}

}  // namespace assay::compare
