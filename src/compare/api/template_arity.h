#pragma once

#include <optional>

#include "compare/api/verdict.h"

namespace assay::compare {

/// How many arguments a class template takes.
struct Arity {
  size_t least = 0;
  size_t most = 0;
};

/// None if the class has specialisations, whose heads say nothing of it. A forward declaration may
/// hold the defaults.
std::optional<Arity> class_arity(const Declared& one);

}  // namespace assay::compare
