#pragma once

#include <string_view>

#include "cli/arguments.h"

namespace assay::cli {

/// Sets the reports' language from --lang or ASSAY_LANG. Formats for programs keep English, and a
/// command that has nothing else says so. Throws Error for an unknown language.
void choose_language(const Arguments& arguments, std::string_view command);

}  // namespace assay::cli
