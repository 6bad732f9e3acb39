#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analyze/conform/code/source_file.h"
#include "analyze/conform/discovery.h"
#include "analyze/conform/vocabulary.h"

namespace assay::analyze::conform {

/// Something found in a file.
template <typename T>
struct In {
  const SourceFile* file = nullptr;
  const T* item = nullptr;

  const T* operator->() const { return item; }
};

/// An operator's C++ other than tests and examples, indexed by name.
class Implementation {
 public:
  /// A file that cannot be read becomes a fact of the kind `unread`.
  Implementation(const OperatorFolder& folder, const Vocabulary& vocabulary, Evidence& evidence);
  Implementation(const Implementation&) = delete;
  Implementation& operator=(const Implementation&) = delete;

  const OperatorFolder& folder() const { return folder_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const std::deque<SourceFile>& files() const { return files_; }
  std::vector<const SourceFile*> files_of(std::string_view layer) const;
  /// The first use of each word of a layer, in the order of the files.
  const std::vector<In<Token>>& words(std::string_view layer) const;
  std::optional<In<Token>> first_use(std::string_view layer, std::string_view word) const;
  /// The calls in a layer of the functions that the vocabulary lists under `key`.
  std::vector<In<Call>> calls(std::string_view layer, std::string_view key) const;
  const std::vector<In<Assignment>>& assignments_to(std::string_view name) const;

  /// The value of arithmetic on literals and constants, if all their definitions agree.
  std::optional<double> evaluate(Tokens expression, const SourceFile& file) const;
  /// A number, a string or a list in canonical form, through constants; empty if unknown.
  std::string literal(Tokens expression, const SourceFile& file) const;
  /// The constants of that name in the file, or else in the whole operator.
  std::vector<In<Assignment>> constants(std::string_view name, const SourceFile& file) const;
  /// Whether the branch does nothing but report and return a failure.
  bool fails(const SourceFile& file, const Block& block) const;

 private:
  struct LayerIndex {
    std::vector<In<Token>> words;
    std::unordered_map<std::string_view, size_t> positions;
  };

  void index(const SourceFile& file);

  const OperatorFolder& folder_;
  const Vocabulary& vocabulary_;
  std::deque<SourceFile> files_;
  std::unordered_map<std::string_view, LayerIndex> layers_;
  std::unordered_map<std::string_view, std::vector<In<Assignment>>> assignments_;
};

}  // namespace assay::analyze::conform
