#pragma once

#include <string_view>
#include <vector>

#include "analyze/tests/check_macros.h"
#include "analyze/tests/test_case.h"
#include "model/cpp_structure.h"

namespace assay::analyze::tests {

/// Resolves the uses of C++ bodies by name: to helpers of the tests, and to the symbols that the
/// product's headers declare.
class CppBodies {
 public:
  explicit CppBodies(Linker& linker);

  /// Reads every body of the file, as they share what its includes make visible.
  void read_file(FileId file);
  /// What the framework runs around a test of this fixture class.
  Fixture fixture_named(FileId file, std::string_view name);
  /// The body of a function, class or macro of the tests that the file can see, or null.
  Body* helper_named(FileId file, std::string_view name);
  /// The file, and those that a few includes lead to. Valid until another file is asked about.
  std::span<const FileId> in_sight_of(FileId file);

 private:
  struct Declared {
    FileId file;
    int symbol;
  };
  using Index = NameMap<std::vector<Declared>>;
  struct Resolved {
    const Meaning* meaning = nullptr;  ///< Null until the name has been resolved.
    bool is_check = false;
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
  CheckMacros checks_{linker_};
  Index shared_helpers_;
  Index product_;

  // Of the file that was entered last.
  FileId file_;
  Index own_helpers_;
  NameMap<bool> own_names_;
  std::vector<FileId> in_sight_;         ///< Itself and what it includes, the nearest first.
  std::vector<uint8_t> include_depths_;  ///< By file.
};

/// Whether a file is a test or helps tests.
bool serves_tests(const File& file);
/// The class of a method, also where it is defined outside the class.
std::string_view class_of(const Symbol& method);
/// Whether a framework runs the method around each test.
bool is_lifecycle(const Symbol& method);

}  // namespace assay::analyze::tests
