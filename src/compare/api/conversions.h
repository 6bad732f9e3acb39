#pragma once

// When one type serves for another. Types are as `canonical_type` spells them, unless it says so.

#include <string>
#include <string_view>

#include "compare/api/verdict.h"

namespace assay::compare {

/// Whether a type with one template parameter, such as `$0 *`, takes a type without any.
bool deduces(std::string_view pattern, std::string_view type);
/// Whether `wide` is `type` with more template parameters, as `vector<T, A>` is `vector<T>`.
bool generalizes(std::string wide, const std::string& type);
/// Whether the standard library takes the one for the other, both by value or by const reference.
bool converts_to(std::string from, std::string to);
/// A type as written, with the defaults for the parameters of its template and of its class's.
std::string with_defaults(const Declared& where, const std::string& type);

}  // namespace assay::compare
