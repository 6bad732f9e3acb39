#pragma once

#include <string>
#include <string_view>

namespace assay::report {

/// One self-contained page. `kind` names its script in reports/js/main.js: review, diff, trend,
/// compare or conform. `json` is that script's data, and may hold any text.
std::string html_page(std::string_view kind, std::string_view json);

}  // namespace assay::report
