#pragma once

#include <span>
#include <string>

#include "resolve/build/build_facts.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Collects the headers that install(), PUBLIC_HEADER and public file sets give to users.
class InstalledHeaders : public cmake::Observer {
 public:
  bool see(cmake::State& state, const CMakeCommand& command) override;
  void finish(BuildFacts& facts);

 private:
  void add(const std::string& path, std::string_view destination, const std::string& spelling);
  void add_files(const cmake::State& state, std::span<const std::string> words,
                 std::string_view destination);
  void add_folders(cmake::State& state, const cmake::Words& words);
  void add_file_sets(const cmake::State& state, const cmake::Words& words);

  StringMap<std::string> headers_;    ///< The spelling is empty outside the include path.
  StringMap<std::string> elsewhere_;  ///< The spellings that those would have.
};

}  // namespace assay::resolve
