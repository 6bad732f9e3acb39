#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/rows.h"
#include "model/tree.h"
#include "support/progress.h"
#include "support/workers.h"

namespace assay::resolve::precise {

struct RefinedFile {
  FileId file;
  /// Replaces the token parser's. Symbols that both tiers find keep their positions.
  std::shared_ptr<CppStructure> structure;
};

/// Parses the units of a compile_commands.json with libclang. `root` is where the tree stands on
/// disk. Overrides, references and the reason for each fallback to tokens go to `rows`.
std::vector<RefinedFile> refine(const Tree& tree, const FileReader& read, const std::string& root,
                                const std::string& compile_commands, const Workers& workers,
                                Progress& progress, Rows& rows);

}  // namespace assay::resolve::precise
