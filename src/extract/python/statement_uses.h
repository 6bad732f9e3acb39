#pragma once

#include <cstdint>
#include <vector>

#include "extract/python/tokenizer.h"
#include "extract/tests/use_recorder.h"
#include "model/python_module.h"

namespace assay::extract::python {

/// Where and when a statement runs.
struct Place {
  int owner = -1;
  uint32_t requirement = 0;
  bool is_conditional = false;
  bool is_ruled_out = false;   ///< See Use.
  bool expects_error = false;  ///< An expression may be there only to raise.
};

struct Statement {
  Tokens tokens;
  Place place;
  bool is_decorator = false;  ///< Then the tokens follow the @, and the owner is what it decorates.
  bool stands_alone = false;  ///< It is no part of a block's head.
};

/// Adds to `outer` the predicates that must be true for `condition` to come out as `outcome`.
uint32_t requirements_of(Tokens condition, bool outcome, uint32_t outer, UseRecorder& recorder);

/// Fills in the uses, attributes and `is_dynamic` of a module whose symbols and imports are known.
void record_uses(const std::vector<Statement>& statements, UseRecorder& recorder,
                 PythonModule& module);

}  // namespace assay::extract::python
