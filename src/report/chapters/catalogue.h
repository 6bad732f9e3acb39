#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// The wording of messages by their `msgid`, from a gettext PO file.
class Catalogue {
 public:
  struct Entry {
    std::string context;
    std::string id;
    std::vector<std::string> forms;
  };

  explicit Catalogue(std::string_view po_text);

  /// In the file's order, without its header.
  const std::vector<Entry>& entries() const { return entries_; }
  bool has(std::string_view id) const { return positions_.contains(id); }
  /// Of two plural forms, the first is for one. Throws Error if there is no such entry.
  const std::string& pattern(std::string_view id, bool is_one = false) const;

 private:
  std::vector<Entry> entries_;
  std::map<std::string, size_t, std::less<>> positions_;  ///< Of the entries with no context.
};

}  // namespace assay::report
