#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "analyze/tests/bodies.h"
#include "model/cpp_structure.h"
#include "resolve/symbols/symbol_graph.h"

namespace assay::analyze::tests {

using resolve::SymbolId;

/// Leads from what the reference graph says of a name in C++ tests to the test code that it runs.
class Helpers {
 public:
  explicit Helpers(const Context& context);

  /// Makes the file's own code count as helpers, until another is entered.
  void enter(FileId file);
  /// The definitions that a resolved use runs; none for the product's code.
  std::vector<SymbolId> run_by(const resolve::Reference& use) const;
  std::vector<SymbolId> definitions_of(SymbolId declared) const;
  /// What an unresolved name may mean: the entered file's own, else those that other files share.
  const std::vector<SymbolId>& candidates(std::string_view name) const;

 private:
  struct Index {
    std::map<SymbolId, std::vector<SymbolId>> by_declaration;
    NameMap<std::vector<SymbolId>> by_name;
  };

  void add_file(FileId file, Index& index) const;

  const Tree& tree_;
  const resolve::SymbolGraph& graph_;
  Index shared_;
  Index own_;
  std::multimap<SymbolId, SymbolId> own_overriders_;
  FileId file_ = 0;
};

/// Whether a file is a test or helps tests.
bool serves_tests(const File& file);
/// Whether it is a macro, or defines a function or a class.
bool has_body(const Symbol& symbol);

}  // namespace assay::analyze::tests
