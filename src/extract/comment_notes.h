#pragma once

// What comments say to tools, in any language.

#include <string_view>
#include <vector>

#include "extract/fact_budget.h"
#include "model/language.h"
#include "model/syntax.h"

namespace assay::extract {

/// The line where the comments before the first code say that a tool wrote the file, or 0. A
/// generator holds the same words further down, in the text that it writes.
int find_generated_banner(Language language, std::string_view text);

/// Adds those of a comment that starts on that line. Throws Error if they are too large.
void add_ignore_comments(std::string_view text, int line, FactBudget& budget,
                         std::vector<IgnoreComment>& found);
/// Those of a whole file, but for the C family, whose comments its lexer finds. What stands in a
/// string is none; in a language with no parser here, a string is known only within one line.
std::vector<IgnoreComment> find_ignore_comments(Language language, std::string_view text);
void drop_ignores_in_arguments(const CMakeScript& script, std::vector<IgnoreComment>& ignores);

}  // namespace assay::extract
