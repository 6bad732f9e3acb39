#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "resolve/context.h"
#include "resolve/names/class_members.h"
#include "resolve/names/resolution.h"

namespace assay::resolve {

/// Resolves the symbols that documents and comments name. They stand in no scope, so a name means
/// any of its declarations.
class NameResolver {
 public:
  /// The names must outlive it.
  NameResolver(const Context& context, const std::vector<std::string_view>& names);

  DocResolution resolve(std::string_view name) const;
  /// For `Class::name` where only other code has the name: the file of the class that lacks it.
  std::optional<FileId> class_that_lacks(std::string_view name) const;
  /// Whether C or C++ spells the name, though nothing in the tree declares it.
  bool is_used_undeclared(std::string_view name) const;
  /// Files that may once have declared a missing name: its class's, and those of similar names.
  std::vector<FileId> likely_homes(std::string_view name) const;
  /// The file that declares the name, if just a few do.
  std::optional<FileId> home_of(std::string_view name) const;

 private:
  struct Entry {
    std::optional<FileId> declared_in;
    std::optional<FileId> used_in;  ///< Looked for only if it is not declared.
    std::vector<SymbolId> scopes;   ///< The classes, aliases, enums and namespaces of that name.
    int declarations = 0;
    bool is_deprecated = false;
    bool has_current_declaration = false;
  };

  void read_declarations(std::string_view name, Entry& entry) const;
  void find_spellings(bool wants_cpp);
  void find_similar_names();
  bool is_missing(std::string_view name) const;
  bool has_missing_names() const;
  ClassMembers members_meant(std::string_view name) const;
  DocResolution resolve_python(std::string_view dotted) const;

  const Context& context_;
  std::unordered_map<std::string_view, Entry> entries_;
  std::unordered_map<std::string_view, std::vector<FileId>> similar_;
};

}  // namespace assay::resolve
