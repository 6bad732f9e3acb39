#pragma once

#include <string_view>

#include "analyze/conform/evidence.h"
#include "model/details.h"
#include "model/outline.h"
#include "model/tree.h"

namespace assay::analyze::conform {

using Assignment = Outline::Assignment;
using Block = Outline::Block;
using Call = Outline::Call;

/// The outline of one file of an operator, with the file's symbols and its layer.
class SourceFile : public Outline {
 public:
  SourceFile(const File& file, std::string_view layer)
      : Outline(file.facts.details->outline), file_(file), layer_(layer) {}

  const File& file() const { return file_; }
  std::string_view layer() const { return layer_; }
  Site site(int line) const;
  /// The tokens of the function around a line; none outside a function.
  Tokens function_at(int line) const;

 private:
  const File& file_;
  std::string_view layer_;
};

/// The variable that an expression such as `this->x[i]` or `info.count` names.
std::string_view variable_of(Tokens expression);

}  // namespace assay::analyze::conform
