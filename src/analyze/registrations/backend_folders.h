#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "analyze/registrations/registrations.h"
#include "analyze/registrations/vocabulary.h"

namespace assay::analyze {

/// The folders that may each hold one backend's code.
class BackendFolders {
 public:
  struct Folder {
    std::string_view path;
    std::string name;  ///< Without a prefix that its siblings share.
    /// By its own name or its parent's. Else it only stands beside folders named after devices.
    bool is_sure = false;
    FileId first_file = 0;
  };

  /// How the names of a table lie in these folders.
  struct Spread {
    /// The sure folders, and those whose names mostly recur in a sibling.
    std::vector<const Folder*> backends;
    size_t placed = 0;     ///< Rows in those.
    size_t cells = 0;      ///< Distinct pairs of a name and such a folder.
    size_t recurring = 0;  ///< Names that are in several.

    bool has(const Folder* folder) const;
  };

  BackendFolders(const Tree& tree, const Vocabulary& vocabulary);

  /// Null if the file is in none.
  const Folder* of(FileId file) const { return of_file_[file]; }
  std::vector<const Folder*> siblings(const Folder& folder) const;
  Spread spread(std::span<Registration* const> table) const;
  /// Gives rows with no backend that of their folder, unless most of them lie in none.
  void assign(std::span<Registration* const> table) const;

 private:
  void add_children(std::string_view parent, const std::map<std::string_view, FileId>& children,
                    const Vocabulary& vocabulary);
  const Folder* find(std::string_view path) const;

  std::map<std::string_view, Folder> folders_;
  std::vector<const Folder*> of_file_;
};

}  // namespace assay::analyze
