#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "link/tests/anchors.h"

namespace assay::link::tests {

/// Links a test file as a whole to registered names, whatever its framework or language.
class FileLinks {
 public:
  FileLinks(Linker& linker, Anchors& anchors);

  /// Links what none of the file's tests has: by its other code, its path and its words.
  void add(const Witness& file, bool has_tests);

 private:
  void link_once(TargetId target, LinkKind kind, Witness witness, int line);
  void link_path(const Witness& file);

  Linker& linker_;
  Anchors& anchors_;

  /// By the subject of a source file, and by a folder: the few names that are registered in it.
  StringMap<std::vector<TargetId>> by_subject_;
  StringMap<std::vector<TargetId>> by_core_;  ///< The same, without filler words.
  StringMap<std::vector<TargetId>> by_folder_;
};

/// Calls `visit` with each name in a file's code, and each string of one word.
void for_each_word(const Linker& linker, FileId file,
                   const std::function<void(std::string_view word, int line)>& visit);

}  // namespace assay::link::tests
