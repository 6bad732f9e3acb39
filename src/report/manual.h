#pragma once

#include <string>
#include <string_view>

namespace assay::report {

/// A reference page of docs/, in Markdown, made from the files of queries/ that it describes. The
/// page is rules, measures, views, settings or queries. A topic picks one part of the views.
std::string render_manual(std::string_view page, std::string_view topic);

}  // namespace assay::report
