#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "analyze/tests/check_macros.h"
#include "analyze/tests/helpers.h"
#include "analyze/tests/test_case.h"

namespace assay::analyze::tests {

/// Gives C++ bodies what the reference graph says of their uses: calls of the tests' helpers, and
/// links to the product's symbols.
class CppBodies {
 public:
  explicit CppBodies(Linker& linker) : linker_(linker) {}

  void read_file(FileId file);
  /// What the framework runs around a test of this fixture class.
  Fixture fixture_named(FileId file, std::string_view name);
  /// The body of the function, class or macro of the tests that the file means by it, or null.
  Body* helper_named(FileId file, std::string_view name);

 private:
  /// A body's owner, and a name in it.
  using Place = std::pair<int, std::string_view>;
  struct Name {
    const Meaning* meaning = nullptr;  ///< Null until it has been looked up.
    bool is_check = false;
    std::span<const Link> links;
  };

  void enter(FileId file);
  std::optional<SymbolId> symbol_named(std::string_view name) const;
  int owner_of(int user, int line) const;
  void read_references();
  void link_symbol(SymbolId target, Body& body);
  std::vector<Body*> helpers_of(std::string_view name, const Meaning& meaning, Body& body);
  void read_name(const Uses& uses, const Use& use, Name& known, Body& body);
  void connect_classes();

  Linker& linker_;
  const resolve::SymbolGraph& graph_ = *linker_.context.symbols;
  CheckMacros checks_{linker_};
  Helpers helpers_{linker_.context};

  // Of the file that was entered last.
  FileId file_ = std::numeric_limits<FileId>::max();
  std::map<std::string_view, SymbolId> targets_;     ///< The types and macros that it uses.
  std::map<Place, std::vector<SymbolId>> resolved_;  ///< With the helpers that each runs.
  std::set<Place> unresolved_;
};

/// The class of a method, also where it is defined outside the class.
std::string_view class_of(const Symbol& method);
/// Whether a framework runs the method around each test.
bool is_lifecycle(const Symbol& method);

}  // namespace assay::analyze::tests
