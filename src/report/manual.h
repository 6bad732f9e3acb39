#pragma once

#include <string>
#include <string_view>

namespace assay::report {

/// A reference page of docs/, in Markdown, made from the files of queries/ that it describes. The
/// page is rules, views, settings or queries.
std::string render_manual(std::string_view page);

}  // namespace assay::report
