#pragma once

// What a header's tokens say of its API, and its symbols do not.

#include <set>
#include <span>
#include <string>

#include "extract/headers/header_facts.h"
#include "support/string_map.h"

namespace assay::compare {

/// The functions that classes declare as friends, each after the qualified name of its class.
StringSet friends_of(const extract::HeaderFacts& header);
/// The line and the text of each token between `enum class` and its base or body.
std::set<std::pair<int, std::string>> scoped_enums_of(std::span<const Token> tokens);

}  // namespace assay::compare
