#pragma once

#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/cpp_structure.h"
#include "resolve/precise/compile_commands.h"
#include "resolve/precise/disk_tree.h"

namespace assay::resolve::precise {

/// A declaration that another place refers to.
struct Target {
  std::string qualified_name;
  SymbolKind kind = SymbolKind::kFunction;
  std::optional<FileId> file;  ///< Of its first declaration, if that is in the tree.
  int line = 0;

  auto operator<=>(const Target&) const = default;
};

struct Override {
  int line = 0;
  std::string method;
  Target overridden;
};

/// What one unit's AST says about one file of the tree.
struct AstFacts {
  std::vector<Symbol> symbols;
  std::vector<Override> overrides;
  std::set<std::pair<int, Target>> references;  ///< By line.
};

struct UnitFacts {
  std::string failure;  ///< The first error; if there is one, `files` is empty.
  std::map<FileId, AstFacts> files;
};

/// Parses one unit, and reads those of its files in the tree that are `wanted`.
UnitFacts read_unit(const CompileCommand& command, const DiskTree& disk,
                    const std::function<bool(FileId)>& wanted);

}  // namespace assay::resolve::precise
