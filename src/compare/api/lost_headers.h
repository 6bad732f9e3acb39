#pragma once

#include <map>
#include <string>
#include <vector>

#include "compare/api/changes.h"
#include "compare/api/surface.h"

namespace assay::compare {

/// Lets one change speak for the declarations of a header that can no longer be included.
class LostHeaders {
 public:
  LostHeaders(const Surface& base, const Surface& head) : base_(base), head_(head) {}

  /// The change at `position` is of a declaration of that header of BASE.
  void note_removal(const std::string& path, size_t position);
  /// Likewise, for a declaration that only its place breaks.
  void note_move(const std::string& path, size_t position);
  /// Appends a change for each such header, and marks those that it speaks for.
  void add_to(std::vector<ApiChange>& changes) const;

 private:
  struct Fates {
    std::vector<size_t> removed;
    std::vector<size_t> moved;
  };

  void speak_for(const Fates& fates, ApiChange& header, std::vector<ApiChange>& changes) const;

  const Surface& base_;
  const Surface& head_;
  std::map<std::string, Fates> fates_;
};

/// Where the sides choose their headers differently, only those that both would choose are
/// compared. A header that one side lacks goes with the others of its folder.
bool is_chosen_by_both(const std::string& path, const Surface& own, const Surface& other);

}  // namespace assay::compare
