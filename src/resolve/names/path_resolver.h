#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "resolve/context.h"
#include "resolve/names/resolution.h"
#include "support/string_map.h"

namespace assay::resolve {

/// Resolves the paths and the links of documents and comments.
class PathResolver {
 public:
  explicit PathResolver(const Context& context);

  /// A path as people write it: from the root, from the file, or just its last parts.
  DocResolution resolve_path(const File& from, std::string_view written) const;
  /// A URL with no scheme, as a forge or a site generator follows it.
  DocResolution resolve_link(const File& from, std::string_view url);

 private:
  void add_ignored_files(const File& gitignore);
  bool is_generated(const std::string& path) const;
  bool exists(std::string_view path) const;
  bool is_opaque(std::string_view path) const;
  bool is_in_site(std::string_view path) const;
  bool is_beside_doxygen(std::string_view path) const;
  /// Whether a generator that the tree uses looks for the target elsewhere than a forge does.
  bool is_on_search_path(const File& from, std::string_view written) const;
  /// The files and folders whose path ends with these parts.
  std::vector<std::string_view> ending_with(std::string_view tail) const;
  std::string likely_match(const File& from, std::string_view path) const;
  DocResolution resolve_absent_link(const File& from, std::string_view written,
                                    const std::string& path) const;
  DocResolution resolve_anchor(const File& from, const std::string& path, std::string_view anchor);
  const StringSet& anchors_of(FileId file);

  const Context& context_;
  const Tree& tree_;
  std::vector<std::string_view> by_tail_;  ///< Files and folders, sorted as read backwards.
  std::vector<std::string_view> site_folders_;
  std::vector<std::string_view> doxygen_folders_;  ///< Where its settings are.
  std::string project_;
  std::unordered_map<FileId, StringSet> anchors_;
  std::unordered_multimap<std::string, std::string> ignored_;  ///< By file name.
  StringSet labels_;  ///< The declared anchors of all documents.
};

}  // namespace assay::resolve
