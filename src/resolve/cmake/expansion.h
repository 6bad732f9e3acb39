#pragma once

#include <span>
#include <vector>

#include "resolve/cmake/state.h"

namespace assay::resolve::cmake {

/// Past this many combinations, further variables give only their first value.
constexpr size_t kMaxVariants = 48;

/// An argument with its escapes and references replaced; a list is not yet split.
Alternatives expand_text(State& state, const CMakeArgument& argument);
/// Every combination of the arguments' alternatives that is possible here. Never empty.
std::vector<Variant> expand(State& state, std::span<const CMakeArgument> arguments);
/// Every word that the arguments can give, for commands where combinations do not matter. Those
/// without `wanted` in them may be left out.
Words expand_flat(State& state, std::span<const CMakeArgument> arguments,
                  std::string_view wanted = "");

}  // namespace assay::resolve::cmake
