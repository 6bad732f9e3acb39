#pragma once

#include <string_view>

#include "analyze/conform/evidence.h"
#include "model/details.h"
#include "model/outline.h"
#include "model/tree.h"
#include "resolve/symbols/symbol_graph.h"

namespace assay::analyze::conform {

using Assignment = Outline::Assignment;
using Block = Outline::Block;
using Call = Outline::Call;
/// What the resolver says that one token may mean; empty if it does not know.
using Meanings = std::span<const resolve::TracedName>;

/// The outline of one file of an operator, with the file's symbols, its names' meanings and its
/// layer.
class SourceFile : public Outline {
 public:
  SourceFile(const File& file, FileId id, Meanings trace, std::string_view layer)
      : Outline(file.facts.details->outline), file_(file), id_(id), trace_(trace), layer_(layer) {}

  FileId id() const { return id_; }
  const File& file() const { return file_; }
  std::string_view layer() const { return layer_; }
  Site site(int line) const;
  /// The tokens of the function around a line; none outside a function.
  Tokens function_at(int line) const;
  Meanings meanings(const Token& name) const;
  bool declares(const Token& name) const;

 private:
  const File& file_;
  FileId id_;
  Meanings trace_;
  std::string_view layer_;
};

/// The variable that an expression such as `this->x[i]` or `info.count` names.
const Token& variable_in(Tokens expression);
inline std::string_view variable_of(Tokens expression) { return variable_in(expression).text; }

/// Whether two tokens of one spelling are known to mean the same declaration.
bool is_same(Meanings one, Meanings other);
/// Also true if either is unresolved, unless the other is a local, which no unresolved name means.
bool may_be_same(Meanings one, Meanings other);

}  // namespace assay::analyze::conform
