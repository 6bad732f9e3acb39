#include "resolve/precise/unit_reader.h"

#include <filesystem>
#include <span>
#include <unordered_map>

#include <dlfcn.h>
#include <re2/re2.h>

#include "resolve/precise/cursors.h"
#include "support/clang_unit.h"

namespace assay::resolve::precise {
namespace {

/// Where <stddef.h> and its like lie beside libclang, or empty. Debian's build looks for them only
/// where its package puts them, and so not in an unpacked archive.
std::string find_resource_folder() {
  Dl_info library = {};
  std::string release;
  if (dladdr(reinterpret_cast<void*>(&clang_createIndex), &library) == 0 ||
      !RE2::PartialMatch(take_string(clang_getClangVersion()), R"(version (\d+))", &release)) {
    return {};
  }
  const auto folder = std::filesystem::path(library.dli_fname).parent_path() / "clang" / release;
  std::error_code ignored;
  return std::filesystem::exists(folder / "include", ignored) ? folder.string() : "";
}

std::string first_error(CXTranslationUnit unit, const DiskTree& disk) {
  std::string error;
  for (unsigned i = 0; error.empty() && i < clang_getNumDiagnostics(unit); ++i) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
      CXFile file = nullptr;
      unsigned line = 0;
      clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, nullptr,
                                 nullptr);
      if (file != nullptr) {
        error = disk.shown_path(take_string(clang_getFileName(file))) + ":" + std::to_string(line) +
                ": ";
      }
      error += take_string(clang_getDiagnosticSpelling(diagnostic));
    }
    clang_disposeDiagnostic(diagnostic);
  }
  return error;
}

/// What the cursor names, if it is a use of a name; else the null cursor.
CXCursor named_by(CXCursor cursor) {
  switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_MemberRef:
    case CXCursor_TypeRef:
    case CXCursor_TemplateRef:
      return clang_getCursorReferenced(cursor);
    case CXCursor_OverloadedDeclRef:
      if (clang_getNumOverloadedDecls(cursor) == 1) return clang_getOverloadedDecl(cursor, 0);
      break;
    case CXCursor_CallExpr:
      if (const CXCursor callee = clang_getCursorReferenced(cursor);
          callee.kind == CXCursor_Constructor) {
        return callee;
      }
      break;
    default:
      break;
  }
  return clang_getNullCursor();
}

/// An instance of a template stands where the template is defined, not where it is first declared.
CXCursor first_declaration_of(CXCursor cursor) {
  const CXCursor first = clang_getCanonicalCursor(cursor);
  const CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
  if (clang_Cursor_isNull(pattern) != 0) return first;
  const CXSourceLocation defined = clang_getCursorLocation(clang_getCursorDefinition(pattern));
  const bool is_instance = clang_equalLocations(clang_getCursorLocation(first), defined) != 0;
  return is_instance ? clang_getCanonicalCursor(pattern) : first;
}

class AstReader {
 public:
  explicit AstReader(const DiskTree& disk) : disk_(disk) {}

  std::map<FileId, AstFacts> read(CXTranslationUnit unit,
                                  const std::function<bool(FileId)>& wanted) {
    std::vector<CXFile> included;
    clang_getInclusions(
        unit,
        [](CXFile file, CXSourceLocation*, unsigned, CXClientData data) {
          static_cast<std::vector<CXFile>*>(data)->push_back(file);
        },
        &included);
    for (CXFile file : included) {
      if (const std::optional<FileId> id = id_of(file); id && wanted(*id)) files_.try_emplace(*id);
    }
    visit_children(clang_getTranslationUnitCursor(unit),
                   [&](CXCursor cursor) { return visit(cursor); });
    return std::move(files_);
  }

 private:
  struct Place {
    std::optional<FileId> file;
    int line = 0;
  };

  std::optional<FileId> id_of(CXFile file) {
    const auto [entry, is_new] = ids_.try_emplace(file);
    if (is_new && file != nullptr) entry->second = disk_.find(take_string(clang_getFileName(file)));
    return entry->second;
  }

  /// A name in a macro's argument is placed where it is written, one in its body at the use.
  Place place_of(CXCursor cursor) {
    CXFile file = nullptr;
    unsigned line = 0;
    clang_getFileLocation(clang_getCursorLocation(cursor), &file, &line, nullptr, nullptr);
    return {id_of(file), static_cast<int>(line)};
  }

  Target target_of(CXCursor cursor, SymbolKind kind) {
    const Place place = place_of(first_declaration_of(cursor));
    return {qualified_name_of(cursor), kind, place.file, place.file ? place.line : 0};
  }

  CXChildVisitResult visit(CXCursor cursor) {
    const Place place = place_of(cursor);
    const auto entry = place.file ? files_.find(*place.file) : files_.end();
    if (entry == files_.end()) {
      // A wanted file may be included inside this scope.
      const bool is_scope =
          cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec;
      return is_scope ? CXChildVisit_Recurse : CXChildVisit_Continue;
    }
    AstFacts& facts = entry->second;
    if (const std::optional<SymbolKind> kind = symbol_kind_of(cursor)) {
      facts.symbols.push_back(symbol_of(cursor, *kind));
      if (kind == SymbolKind::kMethod) add_overrides(cursor, facts);
    }
    const CXCursor named = named_by(cursor);
    if (clang_isDeclaration(named.kind) != 0 && place_of(clang_getCanonicalCursor(named)).file) {
      if (const std::optional<SymbolKind> kind = symbol_kind_of(named)) {
        facts.references.emplace(place.line, target_of(named, *kind));
      }
    }
    return CXChildVisit_Recurse;
  }

  void add_overrides(CXCursor cursor, AstFacts& facts) {
    CXCursor* overridden = nullptr;
    unsigned count = 0;
    clang_getOverriddenCursors(cursor, &overridden, &count);
    Symbol& method = facts.symbols.back();
    if (count > 0) method.flags |= Symbol::kOverride;
    if (clang_equalCursors(cursor, clang_getCanonicalCursor(cursor)) != 0) {
      for (const CXCursor& base : std::span(overridden, count)) {
        facts.overrides.push_back(
            {method.line, method.qualified_name, target_of(base, SymbolKind::kMethod)});
      }
    }
    clang_disposeOverriddenCursors(overridden);
  }

  const DiskTree& disk_;
  std::unordered_map<CXFile, std::optional<FileId>> ids_;
  std::map<FileId, AstFacts> files_;
};

UnitFacts parse_unit(const CompileCommand& command, const DiskTree& disk,
                     const std::function<bool(FileId)>& wanted) {
  std::vector<const char*> arguments = {"-w",
                                        "-ferror-limit=1",
                                        "-fno-spell-checking",
                                        "--no-default-config",
                                        "-Xclang",
                                        "-disable-pragma-debug-crash"};
  static const std::string kResources = find_resource_folder();
  if (!kResources.empty()) arguments.insert(arguments.end(), {"-resource-dir", kResources.c_str()});
  for (const std::string& argument : command.arguments) arguments.push_back(argument.c_str());
  std::vector<CXUnsavedFile> unsaved;
  for (const auto& [path, content] : disk.overlay()) {
    unsaved.push_back({path.c_str(), content.data(), content.size()});
  }

  const ClangUnit unit(command.file.c_str(), arguments, unsaved, CXTranslationUnit_None);
  if (unit.get() == nullptr) return {.failure = "libclang could not run with this unit's flags"};
  UnitFacts facts = {.failure = first_error(unit.get(), disk)};
  if (facts.failure.empty()) facts.files = AstReader(disk).read(unit.get(), wanted);
  return facts;
}

}  // namespace

UnitFacts read_unit(const CompileCommand& command, const DiskTree& disk,
                    const std::function<bool(FileId)>& wanted) {
  UnitFacts facts = parse_unit(command, disk, wanted);
  if (!facts.failure.ends_with("'omp.h' file not found")) return facts;
  // That header is no part of libclang, and most code that includes it also builds without it.
  CompileCommand serial = command;
  serial.arguments.emplace_back("-U_OPENMP");
  return parse_unit(serial, disk, wanted);
}

}  // namespace assay::resolve::precise
