#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

class Rows;

// clang-format off
enum class SymbolKind : uint8_t {
  kNamespace, kClass, kStruct, kUnion, kEnum, kEnumerator, kFunction, kMethod, kMacro, kTypeAlias,
  kConcept, kVariable, kField
};
// clang-format on
std::string_view name_of(SymbolKind kind);

enum class Access : uint8_t { kNone, kPublic, kProtected, kPrivate };

struct BaseClass {
  std::string name;  ///< As written, without template arguments.
  Access access = Access::kPublic;

  void serialize(auto& archive) { archive(name, access); }
};

struct Symbol {
  enum Flag : uint32_t {
    kDefinition = 1U << 0,
    kStatic = 1U << 1,
    kInternal = 1U << 2,  ///< Static at namespace scope, or in an unnamed namespace.
    kVirtual = 1U << 3,   ///< Says virtual, override or final.
    kPure = 1U << 4,
    kOverride = 1U << 5,
    kFinal = 1U << 6,
    kTemplate = 1U << 7,  ///< A template or a specialisation.
    kConst = 1U << 8,     ///< A const method, or a const or constexpr variable.
    kInline = 1U << 9,
    kDeprecated = 1U << 10,  ///< By an attribute, or a macro named so.
    kConstructor = 1U << 11,
    kDestructor = 1U << 12,
    kDefaulted = 1U << 13,  ///< "= default" or "= delete".
    kMacroHead = 1U << 14,  ///< A body whose head is a macro use, such as TEST(Suite, Name).
    kThreadLocal = 1U << 15,
    kExtern = 1U << 16,
    kPrecise = 1U << 17,   ///< libclang's AST has it.
    kExpanded = 1U << 18,  ///< A macro declares it, so only the AST has it.
    kDevice = 1U << 19,    ///< A kernel, a device function, or anything in a shader.
  };

  SymbolKind kind = SymbolKind::kFunction;
  Access access = Access::kNone;
  uint32_t flags = 0;
  std::string name;
  std::string qualified_name;
  int first_line = 0;  ///< Of the whole declaration, template head included.
  int line = 0;        ///< Of the name.
  int end_line = 0;
  int code_lines = 0;                   ///< Lines of a definition that hold code.
  int complexity = 0;                   ///< Cyclomatic, for function definitions.
  int switch_cases = 0;                 ///< How much of the complexity is `case` labels.
  int statements = 0;                   ///< The semicolons of a function's body.
  int parent = -1;                      ///< The symbol that encloses it in the file.
  uint32_t guard = 0;                   ///< Into CppStructure::guards.
  std::vector<std::string> parameters;  ///< Their names; an unnamed one is empty.
  std::vector<BaseClass> bases;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  bool is_callable() const { return kind == SymbolKind::kFunction || kind == SymbolKind::kMethod; }
  bool is_record() const { return kind >= SymbolKind::kClass && kind <= SymbolKind::kUnion; }

  void serialize(auto& archive) {
    archive(kind, access, flags, name, qualified_name, first_line, line, end_line, code_lines,
            complexity, switch_cases, statements, parent, guard, parameters, bases);
  }
};

struct Include {
  int line = 0;
  std::string spelling;  ///< Between the quotes or brackets.
  bool angled = false;
  uint32_t guard = 0;

  void serialize(auto& archive) { archive(line, spelling, angled, guard); }
};

/// What a C-family file declares and includes, in every #if branch.
struct CppStructure {
  std::vector<Symbol> symbols;  ///< A symbol's position is its `symbol_id` within the file.
  std::vector<Include> includes;
  std::vector<std::string> guards;  ///< The #if conditions in force; the first is empty.
  /// Every distinct identifier in code and directives, sorted, each followed by a space.
  std::string identifiers;
  int code_lines = 0;

  /// The innermost function, class or macro around the line, or null.
  const Symbol* symbol_at(int line) const;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(symbols, includes, guards, identifiers, code_lines); }
};

}  // namespace assay
