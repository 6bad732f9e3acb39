#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "compare/cells.h"
#include "compare/sides.h"

namespace assay::compare {
namespace {

struct Support {
  std::set<std::string> dtypes;
  bool has_unlisted_dtypes = false;  ///< Some registration names none, so it may serve any.
  std::string path;
  int line = 0;
};

using Backends = std::map<std::string, Support>;
/// By kind and name.
using Registry = std::map<std::pair<std::string, std::string>, Backends>;

Registry read_registry(const store::Database& database) {
  Registry registry;
  for (auto row = database.query(
           "SELECT r.kind, r.name, coalesce(r.device, r.backend), t.value, r.path, r.line"
           " FROM registrations r LEFT JOIN json_each(r.dtype_names) t"
           " WHERE r.is_own AND r.guard IS NOT '0' AND r.kind <> 'fallback' ORDER BY r.path, "
           "r.line");
       row.step();) {
    const Support first{.path = row.text(4), .line = static_cast<int>(row.integer(5))};
    Support& support =
        registry[{row.text(0), row.text(1)}].try_emplace(row.text(2), first).first->second;
    if (row.is_null(3)) support.has_unlisted_dtypes = true;
    if (!row.is_null(3)) support.dtypes.insert(row.text(3));
  }
  return registry;
}

/// A backend that one side did not read whole may have what it seems to lack there.
void drop_unread(const store::Database& side, const Registry& seen, std::string_view label,
                 Registry& opposite, Diff& diff) {
  for (const std::string& device : read_operator_cells(side).unread_devices) {
    size_t dropped = 0;
    for (auto& [key, backends] : opposite) {
      const auto known = seen.find(key);
      if (key.first == "kernel" && (known == seen.end() || !known->second.contains(device)))
        dropped += backends.erase(device);
    }
    if (dropped == 0) continue;
    diff.notices.push_back(fmt::format(
        "The backend {} was not read whole in {}, so {} of its kernels cannot be compared.", device,
        label, dropped));
  }
}

/// Adds what `own` has and `other` lacks.
void add_surplus(const Registry& own, const Registry& other, bool is_gain, Diff& diff) {
  static const Backends no_backends;
  for (const auto& [key, backends] : own) {
    const auto known = other.find(key);
    const Backends& others = known == other.end() ? no_backends : known->second;
    RegistrationChange absent{is_gain, others.empty() ? "name" : "backend", key.first, key.second};
    for (const auto& [backend, support] : backends) {
      const auto counterpart = others.find(backend);
      if (counterpart == others.end()) {
        // One that serves every device covers this one too.
        if (!others.empty() && (backend.empty() || others.contains("*"))) continue;
        if (!backend.empty()) absent.backends.push_back(backend);
        if (absent.path.empty())
          std::tie(absent.path, absent.line) = std::tie(support.path, support.line);
      } else if (!counterpart->second.has_unlisted_dtypes) {
        RegistrationChange change{is_gain,   "dtypes", key.first,    key.second,
                                  {backend}, {},       support.path, support.line};
        std::ranges::set_difference(support.dtypes, counterpart->second.dtypes,
                                    std::back_inserter(change.dtypes));
        if (!change.dtypes.empty()) diff.registrations.push_back(std::move(change));
      }
    }
    if (!absent.path.empty()) diff.registrations.push_back(std::move(absent));
  }
}

}  // namespace

void compare_registrations(const Sides& sides, Diff& diff) {
  Registry before = read_registry(sides.base);
  Registry after = read_registry(sides.head);
  drop_unread(sides.head, after, "HEAD", before, diff);
  drop_unread(sides.base, before, "BASE", after, diff);
  add_surplus(before, after, false, diff);
  add_surplus(after, before, true, diff);
  std::ranges::sort(diff.registrations, {}, [](const RegistrationChange& c) {
    return std::tuple_cat(std::tuple(c.kind != "kernel", c.is_gain),
                          std::tie(c.kind, c.name, c.level, c.backends));
  });
}

}  // namespace assay::compare
