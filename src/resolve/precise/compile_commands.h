#pragma once

#include <string>
#include <vector>

namespace assay::resolve::precise {

/// Stands for -fopenmp, under which libclang would hide the statements that a pragma governs.
inline constexpr const char* kOpenMpDefinition = "_OPENMP=201511";

struct CompileCommand {
  std::string file;  ///< Absolute.
  /// Only flags known to do nothing but change how the source reads. Their paths are absolute.
  std::vector<std::string> arguments;
};

/// Reads a JSON compilation database. Throws Error if it is missing or malformed.
std::vector<CompileCommand> read_compile_commands(const std::string& path);

}  // namespace assay::resolve::precise
