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
#include "resolve/context.h"

namespace assay::analyze::conform {

/// Something found in a file.
template <typename T>
struct In {
  const SourceFile* file = nullptr;
  const T* item = nullptr;

  const T* operator->() const { return item; }
};

/// An operator's C++ other than tests and examples, with what the resolver says of its names.
class Implementation {
 public:
  /// A file that cannot be read becomes a fact of the kind `unread`.
  Implementation(const resolve::Context& context, const OperatorFolder& folder,
                 const Vocabulary& vocabulary, Evidence& evidence);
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
  /// For a name in a design, which stands in no scope.
  const std::vector<In<Assignment>>& assignments_named(std::string_view name) const;
  /// Those to the variable, constant or macro that a token of the file is known to mean.
  std::vector<In<Assignment>> assignments_to(const Token& name, const SourceFile& file) const;
  /// With those of its spelling that the resolver cannot tell from it.
  std::vector<In<Assignment>> possible_assignments_to(const Token& name,
                                                      const SourceFile& file) const;
  /// Whether a token is known to mean something that the operator declares in the file's layer.
  bool is_own(const Token& name, const SourceFile& file) const;

  /// The value of arithmetic on literals and constants, if all their definitions agree.
  std::optional<double> evaluate(Tokens expression, const SourceFile& file) const;
  /// A number, a string or a list in canonical form, through constants; empty if unknown.
  std::string literal(Tokens expression, const SourceFile& file) const;
  /// The definitions of the constant that a token of the file means: one for each #if branch.
  std::vector<In<Assignment>> constants(const Token& name, const SourceFile& file) const;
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
