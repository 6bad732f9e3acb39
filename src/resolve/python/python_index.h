#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/tree.h"
#include "support/name_map.h"

namespace assay {
struct PythonImport;
}

namespace assay::resolve {

enum class Existence : uint8_t { kNo, kUnknown, kYes };

/// What a Python name stands for.
struct PythonTarget {
  Existence exists = Existence::kUnknown;
  std::optional<FileId> file;  ///< Where it is defined, if that is in the tree.
  int symbol = -1;             ///< Into that file's PythonModule::symbols; -1 for the module.
  std::string_view folder;     ///< Set for a package.
  bool is_deprecated = false;  ///< By a decorator on it, or on the class that it was reached by.
};

/// Resolves Python names through packages, re-exports, star imports and base classes, without
/// running anything. Safe on any thread. The tree must outlive it.
struct PythonIndex {
 public:
  explicit PythonIndex(const Tree& tree);

  /// A name from a top-level package down, such as `pkg.nn.Linear`. It is unknown if the package is
  /// not the tree's, or if the way leads through a native or generated module or dynamic names.
  PythonTarget find(std::string_view dotted) const;
  /// A dotted name as the code in `scope` (a symbol of the file, or -1) sees it.
  PythonTarget resolve(FileId file, int scope, std::string_view dotted) const;
  /// The file of the module that an import loads.
  std::optional<FileId> imported_file(FileId file, const PythonImport& import) const;
  /// Whether the tree has a top-level package of this name.
  bool has_package(std::string_view name) const { return packages_.contains(name); }
  /// Whether any module, class, function, parameter, variable or attribute has this name.
  bool defines(std::string_view name) const { return names_.find(name) != nullptr; }

 private:
  class Search;

  /// A name that a scope gets from a definition or an import.
  struct Binding {
    std::string_view name;
    int scope;
    int position;  ///< Into the file's symbols or imports.
    bool is_import;

    /// By scope and name alone.
    bool operator<(const Binding& other) const {
      return scope != other.scope ? scope < other.scope : ShorterFirst()(name, other.name);
    }
  };

  void add_file(FileId file);
  void locate_imports(FileId file);
  PythonTarget module_in(std::string_view folder, std::string_view name) const;
  bool is_package(std::string_view folder) const;
  PythonTarget top_module(FileId importer, std::string_view name) const;
  PythonTarget locate(FileId importer, std::string_view module);

  const Tree& tree_;
  std::vector<std::vector<Binding>> bindings_;  ///< By file; sorted.
  /// By file and import: the module after `from`, or the one whose name `import` binds.
  std::vector<std::vector<PythonTarget>> imported_;
  StringMap<PythonTarget> modules_;  ///< By path, without ".py" or "/__init__.py".
  StringSet unseen_modules_;         ///< Imported or with a native source, but not Python files.
  std::unordered_map<std::string_view, std::vector<FileId>> packages_;
  std::unordered_map<std::string_view, std::vector<FileId>> loose_modules_;
  NameMap<bool> names_;
  NameMap<bool> patched_names_;
};

}  // namespace assay::resolve
