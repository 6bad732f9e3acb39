#pragma once

#include "analyze/registrations/idioms/survey.h"
#include "model/cpp_structure.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// The class or namespace that a symbol is named in, without template arguments.
std::string_view owner_of(const Symbol& symbol);
/// `Relu` from `ns::Relu<float>`.
std::string_view plain_name(std::string_view written);
/// A call of a macro that only refuses is a refusal.
Effect through_macros(const Effect& effect, const resolve::MacroTable& table);
/// Of a function that the file defines.
Effect effect_of_function(const File& file, const Symbol& function,
                          const resolve::MacroTable& table);

/// Gives the kind `stub` to each kernel whose macro, function or class only refuses.
void mark_stubs(Survey& survey);

}  // namespace assay::analyze
