#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// The wording of messages by their ids, from a gettext PO file whose `msgid` is the id.
class Catalogue {
 public:
  explicit Catalogue(std::string_view po_text);

  bool has(std::string_view id) const { return forms_.contains(id); }
  /// Of two plural forms, the first is for one. Throws Error if there is no such entry.
  const std::string& pattern(std::string_view id, bool is_one = false) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> forms_;
};

}  // namespace assay::report
