#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/cmake/values.h"
#include "support/name_map.h"

namespace assay::resolve::cmake {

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
    kCaller,  ///< Each scope out to the one round the function or folder, through any block().
    kCache
  };

  Variables(Guards& guards, Work& work) : guards_(&guards), work_(&work), scopes_(2) {}

  /// Null if nothing has set it. Valid until the next change.
  const Binding* find(std::string_view name) const;
  const Binding* find_cached(std::string_view name) const { return find_from(0, name); }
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
  void open_scope(Guard path, bool is_block = false) {
    scopes_.push_back({.path = path, .is_block = is_block});
  }
  void close_scope();
  size_t depth() const { return scopes_.size(); }

 private:
  /// The bindings of one name, each with its scope, the outermost first.
  using Stack = std::vector<std::pair<size_t, Binding>>;
  struct Scope {
    std::vector<Stack*> stacks;  ///< Those in which it has a binding.
    Guard path = kAlways;
    bool is_block = false;
  };

  const Binding* find_from(size_t scope, std::string_view name) const;
  /// The scope's own binding, and whether this call added it.
  std::pair<Binding&, bool> bind(size_t scope, std::string_view name);
  void store(size_t scope, std::string_view name, Alternatives value);
  void assign_in(size_t scope, std::string_view name, Alternatives value, Guard path, bool grows);
  void assign_outside(size_t scope, std::string_view name, Alternatives value, Guard path);
  void merge_equal(Alternatives& value) const;

  Guards* guards_;
  Work* work_;
  std::vector<Scope> scopes_;
  NameMap<Stack> stacks_;
  uint32_t stamps_ = 0;
};

}  // namespace assay::resolve::cmake
