#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "link/tests/bodies.h"
#include "model/cpp_structure.h"

namespace assay::link::tests {

/// Resolves the uses of C++ bodies by name: to helpers of the tests, and to the symbols that the
/// product's headers declare.
class CppBodies {
 public:
  struct Fixture {
    std::vector<Body*> classes;  ///< It and its bases.
    std::vector<Body*> methods;  ///< Those that set up and tear down.
  };

  explicit CppBodies(Linker& linker);

  /// Reads every body of the file, as they share what its includes make visible.
  void read_file(FileId file);
  /// What the framework runs around a test of this fixture class.
  Fixture fixture_named(FileId file, std::string_view name);

 private:
  struct Declared {
    FileId file;
    int symbol;
  };
  using Index = std::unordered_map<std::string_view, std::vector<Declared>>;
  struct Resolved {
    bool is_known = false;
    std::vector<Body*> helpers;
    std::vector<Link> links;
  };

  const Symbol& symbol_of(const Declared& declared) const;
  void enter(FileId file);
  std::vector<Declared> find_helpers(std::string_view name) const;
  void link_symbol(std::string_view name, std::vector<Link>& links);
  void read_name(const Uses& uses, const Use& use, Resolved& resolved, Body& body);
  void connect_classes();

  Linker& linker_;
  Index shared_helpers_;
  Index product_;

  // Of the file that was entered last.
  FileId file_;
  Index own_helpers_;
  std::unordered_set<std::string_view> own_names_;
  std::unordered_map<FileId, int> include_depths_;
};

/// Whether a file is a test or helps tests.
bool serves_tests(const File& file);

}  // namespace assay::link::tests
