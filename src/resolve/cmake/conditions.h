#pragma once

#include <span>

#include "resolve/cmake/state.h"

namespace assay::resolve::cmake {

/// When the arguments of an if() or a while() hold.
Guard evaluate_condition(State& state, std::span<const CMakeArgument> arguments);

}  // namespace assay::resolve::cmake
