#pragma once

// The texts have no BOM.

#include <string_view>
#include <vector>

#include "extract/cpp/tokens.h"
#include "model/details.h"
#include "model/outline.h"

namespace assay::extract {

/// A longer cell is cut.
constexpr size_t kMaxCellCharacters = 1000;

/// Throws Error past a limit.
PackedOutline extract_outline(TokenizedFile file);
DocumentBody extract_document_body(std::string_view text);
TestText extract_test_text(Language language, std::string_view source);

/// The rows of the first table in `html`, which starts on `first_line`. Throws Error past a limit.
std::vector<std::vector<DocumentBody::Cell>> read_html_table(std::string_view html, int first_line);
ClaimsBlock read_claims_block(int line, std::string_view label, std::string_view text);
void read_number_bindings(std::string_view text, TestText& test);

}  // namespace assay::extract
