#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/cpp_structure.h"
#include "resolve/context.h"

namespace assay::resolve {

/// Follows includes. Questions that start from the same file share one search.
class IncludeReach {
 public:
  explicit IncludeReach(const IncludeGraph& graph);

  /// A file reaches itself.
  bool reaches(FileId from, FileId target);

 private:
  void visit(FileId file);

  const IncludeGraph& graph_;
  std::vector<bool> is_seen_;
  std::vector<FileId> queue_;
  size_t expanded_ = 0;
};

/// The files of the C family.
std::vector<FileId> parsed_files(const Tree& tree);
/// "a::b::C" gives "a::b", and "C" gives "".
std::string_view outer_scope(std::string_view qualified_name);

/// Words from the settings under `code`, matched against the words of names.
class CodeVocabulary {
 public:
  CodeVocabulary(const config::Config& config, std::string_view key);
  /// The first of its words in the text, or nothing: "gpu" for "is_gpu_place" or "kGPU".
  std::string find_in(std::string_view text) const;

 private:
  StringSet words_;
};

}  // namespace assay::resolve
