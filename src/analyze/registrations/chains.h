#pragma once

#include <string>
#include <vector>

#include "analyze/registrations/registrations.h"
#include "analyze/registrations/vocabulary.h"
#include "resolve/macros/arguments.h"

namespace assay::analyze {

/// What the calls of a builder say, as in `.When(device == kCPU && type == TypeOf<float>())`.
struct Chain {
  std::vector<std::string> backends;  ///< Each that it serves.
  std::vector<std::string> dtypes;
};

Chain read_chain(const resolve::MacroCall& call, const Vocabulary& vocabulary);
/// A copy for each backend, or the row alone if there are none.
std::vector<Registration> on_each_backend(const Registration& row,
                                          const std::vector<std::string>& backends);
/// The first string literal, unless it is a piece of a sum or a choice. A variable `prefix` before
/// it is taken for a namespace.
std::string whole_literal(resolve::TokenSpan tokens);

}  // namespace assay::analyze
