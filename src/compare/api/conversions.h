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
/// Without a reference, and then without the `const` of the whole.
std::string value_type(std::string type);
/// Whether the standard library takes the one value for the other.
bool converts_to(const std::string& from, const std::string& to);
/// Whether they are one type on some platform, as `size_t` and `unsigned long` are.
bool may_be_one_type(const std::string& a, const std::string& b);
/// A type as written, with the defaults for the parameters of its template and of its class's.
std::string with_defaults(const Declared& where, const std::string& type);
/// The earlier declaration, with the names that its class's template parameters have in the later.
Declaration with_renamed_parameters(const Declared& before, const Declared& after);

}  // namespace assay::compare
