#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analyze/tests/anchors.h"

namespace assay::analyze::tests {

struct Word {
  std::string_view text;
  int line;
};

/// Each name in a file's code, and each string of one word.
std::vector<Word> words_of(const Linker& linker, FileId file);

/// Links a test file as a whole to registered names, whatever its framework or language.
class FileLinks {
 public:
  FileLinks(Linker& linker, Anchors& anchors);

  /// Links what none of the file's tests has: by its other code, its path and its words.
  void add(const Witness& file, bool has_tests, std::span<const Word> words);

 private:
  void link_once(TargetId target, LinkKind kind, Witness witness, int line);
  void link_path(const Witness& file);

  Linker& linker_;
  Anchors& anchors_;

  /// By the subject of a source file, and by a folder: the names that are registered in it.
  NameMap<std::vector<TargetId>> by_subject_;
  NameMap<std::vector<TargetId>> by_core_;  ///< The same, without filler words.
  NameMap<std::vector<TargetId>> by_folder_;
};

}  // namespace assay::analyze::tests
