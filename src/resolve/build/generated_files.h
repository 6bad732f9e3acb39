#pragma once

#include <map>
#include <set>
#include <string>

#include "model/rows.h"
#include "resolve/build/build_facts.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Collects the files that the build will write, and the folders that it puts on include paths.
class GeneratedFiles : public cmake::Observer {
 public:
  bool see(cmake::State& state, const CMakeCommand& command) override;
  /// Adds the outputs of the templates and schemas that no CMake code was seen to use.
  void finish(const FolderIndex& folders, BuildFacts& facts, Rows& rows);

 private:
  struct Origin {
    Site site;
    std::string_view how;
    std::string generator;
  };

  void add(const cmake::State& state, std::string_view word, Origin origin);
  void read_file_command(cmake::State& state, int line, const cmake::Words& words);
  void read_inputs(const cmake::State& state, const std::string& generator, std::string_view word);
  void read_commands(const cmake::State& state, int line, const cmake::Words& words);
  void read_include_folders(const cmake::State& state, const cmake::Words& words);
  void add_by_convention(const FolderIndex& folders, const File& file);

  std::map<std::string, Origin> outputs_;
  std::set<std::pair<std::string, FileId>> inputs_;  ///< Each after its generator.
  std::set<std::string> include_folders_;
};

}  // namespace assay::resolve
