#include "resolve/precise/cursors.h"

#include <algorithm>

namespace assay::resolve::precise {
namespace {

CXCursorKind kind_behind_template(CXCursor cursor) {
  const CXCursorKind templated = clang_getTemplateCursorKind(cursor);
  return templated == CXCursor_NoDeclFound ? cursor.kind : templated;
}

std::optional<SymbolKind> kind_of_declaration(CXCursor cursor) {
  switch (kind_behind_template(cursor)) {
    case CXCursor_Namespace:
      return SymbolKind::kNamespace;
    case CXCursor_ClassDecl:
      return SymbolKind::kClass;
    case CXCursor_StructDecl:
      return SymbolKind::kStruct;
    case CXCursor_UnionDecl:
      return SymbolKind::kUnion;
    case CXCursor_EnumDecl:
      return SymbolKind::kEnum;
    case CXCursor_EnumConstantDecl:
      return SymbolKind::kEnumerator;
    case CXCursor_FunctionDecl:
      return SymbolKind::kFunction;
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_ConversionFunction:
      return SymbolKind::kMethod;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
      return SymbolKind::kTypeAlias;
    case CXCursor_ConceptDecl:
      return SymbolKind::kConcept;
    case CXCursor_FieldDecl:
      return SymbolKind::kField;
    case CXCursor_VarDecl:
      return SymbolKind::kVariable;
    default:
      return std::nullopt;
  }
}

/// Empty for an unnamed namespace or type.
std::string name_of(CXCursor cursor) {
  std::string name = take_string(clang_getCursorSpelling(cursor));
  if (name.starts_with("operator")) return name;
  if (name.find('(') != std::string::npos) return {};  // "(unnamed struct at a.h:1:1)"
  return name.substr(0, name.find('<'));
}

int line_of(CXSourceLocation location) {
  unsigned line = 0;
  clang_getExpansionLocation(location, nullptr, &line, nullptr, nullptr);
  return static_cast<int>(line);
}

bool is_in_macro(CXSourceLocation location) {
  CXFile spelled_file = nullptr;
  CXFile used_file = nullptr;
  unsigned spelled = 0;
  unsigned used = 0;
  clang_getSpellingLocation(location, &spelled_file, nullptr, nullptr, &spelled);
  clang_getExpansionLocation(location, &used_file, nullptr, nullptr, &used);
  return spelled != used || spelled_file != used_file;
}

bool is_decision(CXCursor cursor) {
  switch (cursor.kind) {
    case CXCursor_IfStmt:
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CaseStmt:
    case CXCursor_CXXCatchStmt:
    case CXCursor_ConditionalOperator:
      return true;
    case CXCursor_BinaryOperator: {
      const CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);
      return kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr;
    }
    default:
      return false;
  }
}

void describe_function(CXCursor cursor, Symbol& symbol) {
  const auto set = [&](Symbol::Flag flag, bool holds) { symbol.flags |= holds ? flag : 0U; };
  set(Symbol::kConstructor, kind_behind_template(cursor) == CXCursor_Constructor);
  set(Symbol::kDestructor, cursor.kind == CXCursor_Destructor);
  set(Symbol::kVirtual, clang_CXXMethod_isVirtual(cursor) != 0);
  set(Symbol::kPure, clang_CXXMethod_isPureVirtual(cursor) != 0);
  set(Symbol::kStatic, clang_CXXMethod_isStatic(cursor) != 0);
  set(Symbol::kConst, clang_CXXMethod_isConst(cursor) != 0);
  set(Symbol::kDefaulted,
      clang_CXXMethod_isDefaulted(cursor) != 0 || clang_CXXMethod_isDeleted(cursor) != 0);

  bool has_body = false;
  visit_children(cursor, [&](CXCursor child) {
    if (child.kind == CXCursor_ParmDecl) symbol.parameters.push_back(name_of(child));
    if (child.kind == CXCursor_CompoundStmt || child.kind == CXCursor_CXXTryStmt) {
      has_body = true;
      // A function with an `auto` parameter has no extent of its own.
      symbol.end_line =
          std::max(symbol.end_line, line_of(clang_getRangeEnd(clang_getCursorExtent(child))));
    }
    return CXChildVisit_Continue;
  });
  if (!has_body || symbol.has(Symbol::kDefaulted)) return;
  symbol.flags |= Symbol::kDefinition;
  symbol.complexity = 1;
  visit_children(cursor, [&](CXCursor child) {
    symbol.complexity += is_decision(child) ? 1 : 0;
    symbol.switch_cases += child.kind == CXCursor_CaseStmt ? 1 : 0;
    return CXChildVisit_Recurse;
  });
}

Access access_of(CXCursor cursor) {
  switch (clang_getCXXAccessSpecifier(cursor)) {
    case CX_CXXPublic:
      return Access::kPublic;
    case CX_CXXProtected:
      return Access::kProtected;
    case CX_CXXPrivate:
      return Access::kPrivate;
    case CX_CXXInvalidAccessSpecifier:
      break;
  }
  return Access::kNone;
}

void describe_bases(CXCursor cursor, Symbol& symbol) {
  visit_children(cursor, [&](CXCursor child) {
    if (child.kind == CXCursor_CXXBaseSpecifier) {
      const std::string type = take_string(clang_getTypeSpelling(clang_getCursorType(child)));
      symbol.bases.push_back({type.substr(0, type.find('<')), access_of(child)});
    }
    return CXChildVisit_Continue;
  });
}

}  // namespace

std::string take_string(CXString text) {
  const char* chars = clang_getCString(text);
  std::string copy = chars == nullptr ? "" : chars;
  clang_disposeString(text);
  return copy;
}

std::optional<SymbolKind> symbol_kind_of(CXCursor cursor) {
  if (clang_isDeclaration(cursor.kind) == 0) return std::nullopt;
  const std::optional<SymbolKind> kind = kind_of_declaration(cursor);
  if (!kind || name_of(cursor).empty()) return std::nullopt;
  const CXCursor parent = clang_getCursorSemanticParent(cursor);
  const std::optional<SymbolKind> owner = kind_of_declaration(parent);
  const bool is_local = owner == SymbolKind::kFunction || owner == SymbolKind::kMethod;
  if (is_local && (kind == SymbolKind::kVariable || kind == SymbolKind::kTypeAlias)) {
    return std::nullopt;
  }
  if (kind == SymbolKind::kMethod &&
      take_string(clang_getCursorSpelling(parent)).starts_with("(lambda")) {
    return std::nullopt;
  }
  const bool is_static_member =
      kind == SymbolKind::kVariable && owner && owner != SymbolKind::kNamespace;
  return is_static_member ? SymbolKind::kField : kind;
}

std::string qualified_name_of(CXCursor cursor) {
  std::string qualified = name_of(cursor);
  for (CXCursor scope = clang_getCursorSemanticParent(cursor); clang_isDeclaration(scope.kind) != 0;
       scope = clang_getCursorSemanticParent(scope)) {
    if (symbol_kind_of(scope)) qualified.insert(0, name_of(scope) + "::");
  }
  return qualified;
}

Symbol symbol_of(CXCursor cursor, SymbolKind kind) {
  const CXSourceLocation location = clang_getCursorLocation(cursor);
  const CXSourceRange extent = clang_getCursorExtent(cursor);
  Symbol symbol = {.kind = kind,
                   .access = access_of(cursor),
                   .flags = Symbol::kPrecise,
                   .name = name_of(cursor),
                   .qualified_name = qualified_name_of(cursor),
                   .line = line_of(location)};
  const int first_line = line_of(clang_getRangeStart(extent));
  symbol.first_line = first_line == 0 ? symbol.line : std::min(first_line, symbol.line);
  symbol.end_line = std::max(line_of(clang_getRangeEnd(extent)), symbol.line);
  if (is_in_macro(location)) symbol.flags |= Symbol::kExpanded;
  if (kind_behind_template(cursor) != cursor.kind) symbol.flags |= Symbol::kTemplate;
  if (clang_getCursorLinkage(cursor) == CXLinkage_Internal && kind != SymbolKind::kVariable) {
    symbol.flags |= Symbol::kInternal;
  }
  if (symbol.is_callable()) {
    describe_function(cursor, symbol);
  } else if (clang_isCursorDefinition(cursor) != 0) {
    symbol.flags |= Symbol::kDefinition;
    if (symbol.is_record()) describe_bases(cursor, symbol);
  }
  return symbol;
}

}  // namespace assay::resolve::precise
