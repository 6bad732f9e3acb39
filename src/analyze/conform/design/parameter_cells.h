#pragma once

// What the words about one parameter say, whether they stand in a table's cells or in a sentence.

#include <string>
#include <string_view>
#include <vector>

#include "analyze/conform/design/document.h"
#include "analyze/conform/design/sentences.h"
#include "analyze/conform/signature.h"

namespace assay::analyze::conform {

/// input, output or attribute; empty if the folded text names no role.
std::string_view role_in(std::string_view text, const Vocabulary& vocabulary);
/// The folded text up to where it starts to say what is not supported.
std::string_view affirmed_part(std::string_view text, const Vocabulary& vocabulary);

/// Adds dtypes, or an attribute's type. A cell that refers elsewhere leaves a trait for
/// `resolve_references`.
void read_type_cell(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter);
/// The same for a description, where other things than the dtype may be "the same as x".
void read_type_in_prose(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter);
void read_format_cell(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter);
/// Adds the default value, the promise of negative values, and whether the parameter is optional.
void read_remarks(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter);
/// Replaces "the same as x" by the dtypes of x, and "see below" by those of the `notes`.
void resolve_references(Signature& signature, const std::vector<const Sentence*>& notes,
                        const Vocabulary& vocabulary);

}  // namespace assay::analyze::conform
