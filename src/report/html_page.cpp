#include "report/html_page.h"

#include <fmt/format.h>

#include "report/chapters/catalogue.h"
#include "report/language.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// The member that reports/js/lib/words.js reads; nothing in English.
std::string words_member() {
  if (is_english()) return {};
  const Catalogue catalogue(catalogue_text("page"));
  std::vector<std::string> members;
  for (const Catalogue::Entry& entry : catalogue.entries())
    members.push_back(json_string(entry.id) + ":" + json_string(entry.forms.front()));
  return R"(,"words":{)" + join(members, ",") + "}";
}

}  // namespace

std::string html_page(std::string_view kind, std::string_view json) {
  // With every '<' escaped, no text can end the element that holds the data.
  const std::string data = replace_all(
      fmt::format(R"({{"kind":{},"data":{}{}}})", json_string(kind), json, words_member()), "<",
      "\\u003c");
  std::string page =
      replace_all(resource("reports/page.html"), "{{language}}", is_english() ? "en" : "zh-CN");
  page = replace_all(
      page, "{{noscript}}",
      tr("This report needs JavaScript. The same review can be written with --format markdown."));
  page = replace_all(
      page, "{{footer}}",
      tr("Written by assay from the source alone. Licences of the libraries in this page"));
  return replace_all(page, "{{data}}", data);
}

}  // namespace assay::report
