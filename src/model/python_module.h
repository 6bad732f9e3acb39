#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/uses.h"

namespace assay {

class Rows;

struct PythonSymbol {
  enum class Kind : uint8_t { kClass, kFunction, kMethod, kVariable };

  Kind kind = Kind::kFunction;
  bool is_deprecated = false;  ///< By a decorator.
  bool is_empty = false;       ///< Only a docstring, `pass`, `...` or a bare `return`.
  bool returns_first = false;  ///< A bare `return` comes before all its other statements.
  bool only_runs = false;      ///< A test that says that it only has to finish.
  int line = 0;
  int end_line = 0;
  int parent = -1;  ///< The class or function around it.
  std::string name;
  std::vector<std::string> parameters;
  /// A class's bases, or the name that a variable stands for. One that is not a dotted name is "?".
  std::vector<std::string> bases;

  bool is_callable() const { return kind == Kind::kFunction || kind == Kind::kMethod; }

  void serialize(auto& archive) {
    archive(kind, is_deprecated, is_empty, returns_first, only_runs, line, end_line, parent, name,
            parameters, bases);
  }
};

/// `import MODULE as ALIAS` or `from MODULE import NAME as ALIAS`; one for each name.
struct PythonImport {
  int line = 0;
  int scope = -1;      ///< The class or function around it.
  std::string module;  ///< With the leading dots of a relative import.
  std::string name;
  std::string alias;

  /// The name that it adds to its scope.
  std::string_view bound_name() const {
    if (!alias.empty()) return alias;
    return name.empty() ? first_name(module) : name;
  }

  void serialize(auto& archive) { archive(line, scope, module, name, alias); }
};

struct PythonModule {
  std::vector<PythonSymbol> symbols;  ///< In source order, without the variables of functions.
  std::vector<PythonImport> imports;
  std::vector<std::string> exports;         ///< The literal names in __all__.
  bool has_exact_exports = false;           ///< __all__ is set, and only from literals.
  bool is_dynamic = false;                  ///< It makes names at run time, as through globals().
  std::vector<std::string> own_attributes;  ///< Assigned on self or cls; sorted.
  std::vector<std::string> foreign_attributes;  ///< Assigned on anything else; sorted.
  Uses uses;                                    ///< Owned by `symbols`. Names are dotted.

  /// "Class.method", without the module.
  std::string qualified_name(int symbol) const;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) {
    archive(symbols, imports, exports, has_exact_exports, is_dynamic, own_attributes,
            foreign_attributes, uses);
  }
};

}  // namespace assay
