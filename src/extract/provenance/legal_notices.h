#pragma once

#include <string_view>
#include <vector>

#include "model/provenance.h"

namespace assay::extract {

/// From the start of a source file or a licence file. A copied file often keeps its own notice
/// under the banner that a project puts on every file.
std::vector<LegalNotice> read_legal_notices(std::string_view text);

/// From the comments before a CMake file's first command, without its documentation in brackets.
std::vector<LegalNotice> read_script_notices(std::string_view script);

}  // namespace assay::extract
