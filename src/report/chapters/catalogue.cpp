#include "report/chapters/catalogue.h"

#include <fmt/format.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::report {
namespace {

std::string po_string(std::string_view line) {
  std::string text;
  const size_t end = line.rfind('"');
  for (size_t at = line.find('"') + 1; at < end; ++at) {
    const bool is_escape = line[at] == '\\';
    if (is_escape) ++at;
    text += is_escape && line[at] == 'n' ? '\n' : line[at];
  }
  return text;
}

}  // namespace

Catalogue::Catalogue(std::string_view po_text) {
  std::string id;
  std::string* open = &id;
  for (const std::string_view line : split_lines(po_text)) {
    if (line.starts_with("msgid ")) {
      id = po_string(line);
      open = &id;
    } else if (line.starts_with("msgstr")) {
      open = &forms_[id].emplace_back(po_string(line));
    } else if (line.starts_with('"')) {
      *open += po_string(line);
    }
  }
}

const std::string& Catalogue::pattern(std::string_view id, bool is_one) const {
  const auto found = forms_.find(id);
  if (found == forms_.end()) throw Error(fmt::format("the catalogue has no message {}", id));
  return is_one ? found->second.front() : found->second.back();
}

}  // namespace assay::report
