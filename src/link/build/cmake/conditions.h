#pragma once

#include <span>

#include "link/build/cmake/state.h"

namespace assay::link::cmake {

/// When the arguments of an if() or a while() hold.
Guard evaluate_condition(State& state, std::span<const CMakeArgument> arguments);

}  // namespace assay::link::cmake
