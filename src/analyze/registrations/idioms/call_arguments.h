#pragma once

#include <string>
#include <vector>

#include "analyze/registrations/registrations.h"
#include "analyze/registrations/vocabulary.h"
#include "resolve/macros/arguments.h"

namespace assay::analyze {

/// Gives the row the implementation, backend and dtypes in `Register<Relu, CPU, float>`.
void read_template_arguments(const std::vector<resolve::TokenSpan>& arguments,
                             const Vocabulary& vocabulary, Registration& row);
/// The same for a call's arguments from `first` on. Returns its keys: none if they are computed.
std::vector<std::string> read_call_arguments(const resolve::MacroCall& call, size_t first,
                                             const Vocabulary& vocabulary, Registration& row);

}  // namespace assay::analyze
