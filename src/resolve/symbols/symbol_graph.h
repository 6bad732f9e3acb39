#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/cpp_structure.h"
#include "model/tree.h"

namespace assay::resolve {

class NameTable;

struct SymbolId {
  FileId file = 0;
  int symbol = -1;  ///< Into the file's CppStructure::symbols.

  const Symbol& in(const Tree& tree) const { return tree.files[file].facts.cpp->symbols[symbol]; }
  auto operator<=>(const SymbolId&) const = default;
};

enum class UseKind : uint8_t { kCall, kAddress, kType, kValue, kMacro, kBinding };
std::string_view name_of(UseKind use);

struct Reference {
  int line = 0;
  int user = -1;    ///< The symbol of the file that it stands in, a Python one in a Python file.
  SymbolId target;  ///< A function's first declaration, or a class's definition.
  UseKind use = UseKind::kCall;
  bool is_exact =
      true;  ///< False if it is known to be one of the target's overloads, but not which.
};

/// A use of a name that some function of the tree has, and that may or may not mean that function.
struct OpenUse {
  enum class Reason : uint8_t {
    kReceiver,
    kDependent,
    kUndeclared,
    kArguments,
    kAmbiguous,
    kLimit
  };

  int line = 0;
  int user = -1;
  std::string_view name;
  Reason reason = Reason::kReceiver;
};
std::string_view name_of(OpenUse::Reason reason);

/// One thing that a name may mean on a line, for a reader of tokens. Unlike a Reference it covers
/// locals and declarations, and a name that several `#if` branches define has one for each.
struct TracedName {
  enum class Role : uint8_t { kLocalDeclaration, kDeclaration, kLocal, kValue, kOther };

  int line = 0;
  std::string_view name;
  Role role = Role::kOther;
  std::pair<FileId, int> home;  ///< The file and the line of its first declaration.

  bool is_declaration() const { return role <= Role::kDeclaration; }
  bool is_local() const { return role == Role::kLocalDeclaration || role == Role::kLocal; }
  auto operator<=>(const TracedName&) const = default;
};

struct Overriding {
  int method = 0;
  SymbolId overridden;
};

struct Derivation {
  int derived = 0;  ///< A class, or an alias of one.
  SymbolId base;
};

/// A Python module or class that names are bound into.
struct PythonScope {
  std::string_view name;  ///< Empty if it is handed in, or a macro names it.
  bool is_class = false;
  int outer = -1;    ///< Among the file's scopes; for a module of the top level, none.
  SymbolId holder;   ///< The function or the PyMethodDef table that is handed it, if any.
  int position = 0;  ///< Of the function's parameter.
};

/// A scope of the file that is passed to a function, or given a PyMethodDef table.
struct Handover {
  int scope = 0;
  SymbolId holder;
  int position = 0;
};

/// A name that pybind11, nanobind or a PyMethodDef gives to Python.
struct Binding {
  int line = 0;
  std::string_view kind;   ///< module, function, method, property or class.
  std::string_view owner;  ///< The Python class of a method or a property, if that is known.
  std::string_view name;
  std::vector<Reference> targets;  ///< What is bound, or what the bound lambda calls.
  int scope = -1;
  std::string module;     ///< Empty if it is not known.
  std::string full_name;  ///< With as much of its module and classes as is known.
};

struct FileReferences {
  std::vector<Reference> references;  ///< By target, then line; once for each line.
  std::vector<OpenUse> open_uses;     ///< By name, then line.
  std::vector<TracedName> trace;      ///< Sorted; empty unless it was asked for.
  std::vector<Overriding> overrides;
  std::vector<Derivation> derivations;  ///< By `derived`; only the bases that the tree declares.
  std::vector<Binding> bindings;
  std::vector<PythonScope> python_scopes;
  std::vector<Handover> handovers;
  std::vector<SymbolId>
      first_declarations;  ///< Of each symbol: what a use of it has as its target.
};

/// What each use of a name means. Its text points into the tree's facts.
struct SymbolGraph {
  std::vector<FileReferences> files;
  std::shared_ptr<const NameTable> names;

  SymbolId first_declaration(SymbolId id) const {
    return files[id.file].first_declarations[id.symbol];
  }
  /// The class or alias, then its nearest 32 bases.
  std::vector<SymbolId> lineage(SymbolId id) const;
};

}  // namespace assay::resolve
