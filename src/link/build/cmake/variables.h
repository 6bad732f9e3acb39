#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "link/build/cmake/values.h"
#include "support/string_map.h"

namespace assay::link::cmake {

/// Past this many, a variable's oldest alternatives become one unknown value.
constexpr size_t kMaxAlternatives = 16;

struct Binding {
  Alternatives alternatives;
  uint32_t stamp = 0;  ///< Changes with each assignment.
};

/// The variables of one project: the cache, then a scope for each open folder and function.
class Variables {
 public:
  enum class Place : uint8_t {
    kCurrent,
    /// The current scope, with a value made from the old one. A list that grows under many
    /// conditions is kept as the union of what it may hold, and not as every combination.
    kGrown,
    kParent,
    kCache
  };

  Variables(Guards& guards, Work& work) : guards_(&guards), work_(&work), scopes_(2) {}

  /// Null if nothing has set it.
  const Binding* find(std::string_view name) const;
  /// Whether a variable hides the cache entry of that name.
  bool is_local(std::string_view name) const { return find(name) != find_from(0, name); }
  /// Where `path` and an alternative's guard hold it takes that value; elsewhere it keeps its own.
  void assign(std::string_view name, Alternatives value, Guard path, Place place = Place::kCurrent);
  /// Sets it in the current scope whatever the conditions.
  void define(std::string_view name, Alternatives value);
  void define(std::string_view name, std::string_view text) {
    define(name, {{.text = std::string(text)}});
  }
  /// Drops the alternative in which the user supplies the value, where there is a default.
  void prefer_default(std::string_view name);

  /// `path` holds all through the new scope.
  void open_scope(Guard path) { scopes_.push_back({.path = path}); }
  void close_scope() { scopes_.pop_back(); }
  size_t depth() const { return scopes_.size(); }

 private:
  struct Scope {
    StringMap<Binding> bindings;
    Guard path = kAlways;
  };

  const Binding* find_from(size_t scope, std::string_view name) const;
  void store(size_t scope, std::string_view name, Alternatives value);
  void assign_in(size_t scope, std::string_view name, Alternatives value, Guard path, bool grows);
  void merge_equal(Alternatives& value) const;

  Guards* guards_;
  Work* work_;
  std::deque<Scope> scopes_;
  uint32_t stamps_ = 0;
};

}  // namespace assay::link::cmake
