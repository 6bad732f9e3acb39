#include "report/html_page.h"

#include <fmt/format.h>

#include "support/resources.h"
#include "support/text.h"

namespace assay::report {

std::string html_page(std::string_view kind, std::string_view json) {
  // With every '<' escaped, no text can end the element that holds the data.
  const std::string data = fmt::format(R"({{"kind":{},"data":{}}})", json_string(kind),
                                       replace_all(json, "<", "\\u003c"));
  return replace_all(resource("reports/page.html"), "{{data}}", data);
}

}  // namespace assay::report
