#include "report/chapters/catalogue.h"

#include <utility>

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
  std::string context;
  std::string* open = &context;
  for (const std::string_view line : split_lines(po_text)) {
    if (line.starts_with("msgctxt ")) {
      context = po_string(line);
      open = &context;
    } else if (line.starts_with("msgid ")) {
      entries_.push_back({std::exchange(context, {}), po_string(line), {}});
      open = &entries_.back().id;
    } else if (line.starts_with("msgstr") && !entries_.empty()) {
      open = &entries_.back().forms.emplace_back(po_string(line));
    } else if (line.starts_with('"')) {
      *open += po_string(line);
    }
  }
  std::erase_if(entries_,
                [](const Entry& entry) { return entry.id.empty() || entry.forms.empty(); });
  for (size_t at = 0; at < entries_.size(); ++at) {
    if (entries_[at].context.empty()) positions_.emplace(entries_[at].id, at);
  }
}

const std::string& Catalogue::pattern(std::string_view id, bool is_one) const {
  const auto found = positions_.find(id);
  if (found == positions_.end()) throw Error(fmt::format("the catalogue has no message {}", id));
  const std::vector<std::string>& forms = entries_[found->second].forms;
  return is_one ? forms.front() : forms.back();
}

}  // namespace assay::report
