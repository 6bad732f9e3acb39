#include <algorithm>
#include <map>
#include <tuple>

#include "compare/sides.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kShownIdLength = 12;

struct Alternative {
  std::string pin;
  std::string version;
  std::string revision;
  std::string url;
  std::string path;
  int line = 0;

  bool has_same_version(const Alternative& other) const {
    return version == other.version && revision == other.revision;
  }
  bool is_same(const Alternative& other) const {
    return has_same_version(other) && pin == other.pin && url == other.url;
  }
};
using Alternatives = std::vector<Alternative>;

std::map<std::string, Alternatives> read_dependencies(const store::Database& database) {
  std::map<std::string, Alternatives> dependencies;
  for (auto row = database.query("SELECT name, pin, version, revision, url, path, line"
                                 " FROM dependencies ORDER BY path, line, version, revision, url");
       row.step();) {
    dependencies[row.text(0)].push_back({row.text(1), row.text(2), row.text(3), row.text(4),
                                         row.text(5), static_cast<int>(row.integer(6))});
  }
  return dependencies;
}

Alternatives only_in(Alternatives own, const Alternatives& other) {
  std::erase_if(own, [&](const Alternative& alternative) {
    return std::ranges::any_of(other,
                               [&](const auto& known) { return known.is_same(alternative); });
  });
  return own;
}

/// Of the loosest pin that is known: 3 fixes the content, 0 follows a branch.
std::optional<int> strength_of(const Alternatives& alternatives) {
  std::optional<int> weakest;
  for (const Alternative& alternative : alternatives) {
    if (alternative.pin == "unknown") continue;
    int strength = 3;
    if (alternative.pin == "tag") strength = 2;
    if (is_one_of(alternative.pin, {"url", "system"})) strength = 1;
    if (alternative.pin == "branch") strength = 0;
    weakest = std::min(weakest.value_or(strength), strength);
  }
  return weakest;
}

std::string describe(const Alternatives& alternatives, bool by_url) {
  std::vector<std::string> parts;
  for (const Alternative& alternative : alternatives) {
    std::string text = alternative.pin;
    if (!alternative.version.empty()) text += ' ' + alternative.version;
    if (!alternative.revision.empty()) text += ' ' + alternative.revision.substr(0, kShownIdLength);
    if (!alternative.url.empty() && (by_url || text == alternative.pin))
      text += ' ' + alternative.url;
    if (std::ranges::count(parts, text) == 0) parts.push_back(text);
  }
  return join(parts, ", ");
}

/// `gone` and `come` are the alternatives that only one side has.
std::string name_change(const Alternatives& gone, const Alternatives& come) {
  const std::optional<int> before = strength_of(gone);
  const std::optional<int> after = strength_of(come);
  if (before && after && *before != *after) return *after < *before ? "unpinned" : "pinned";
  const bool is_same_version =
      std::ranges::is_permutation(gone, come, &Alternative::has_same_version);
  return is_same_version ? "relocated" : "bumped";
}

}  // namespace

void compare_dependencies(const Sides& sides, Diff& diff) {
  auto base = read_dependencies(sides.base);
  auto head = read_dependencies(sides.head);
  for (const auto& [name, alternatives] : base) head.try_emplace(name);
  for (const auto& [name, after] : head) {
    const Alternatives& before = base[name];
    Alternatives gone = only_in(before, after);
    Alternatives come = only_in(after, before);
    if (gone.empty() && come.empty()) continue;
    const Alternative cited = come.empty() ? gone.front() : come.front();
    std::string change = before.empty() ? "added" : "removed";
    if (!before.empty() && !after.empty()) {
      // One alternative more or less: the whole of each side shows what that means.
      const bool is_one_sided = gone.empty() || come.empty();
      if (is_one_sided) std::tie(gone, come) = std::tie(before, after);
      change = name_change(gone, come);
      if (is_one_sided && change == "bumped") change = "changed";
    }
    const bool by_url = change == "relocated";
    diff.dependencies.push_back(
        {change, name, describe(gone, by_url), describe(come, by_url), cited.path, cited.line});
  }
}

}  // namespace assay::compare
