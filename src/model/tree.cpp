#include "model/tree.h"

#include <algorithm>
#include <array>

namespace assay {

std::string_view name_of(Role role) {
  constexpr std::array kNames = {"source",    "test",     "doc",  "build",
                                 "generated", "vendored", "other"};
  return kNames.at(static_cast<size_t>(role));
}

std::string_view name_of(FileStatus status) {
  constexpr std::array kNames = {"indexed", "partial", "skipped"};
  return kNames.at(static_cast<size_t>(status));
}

std::optional<FileId> Tree::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files, path, std::less<>(), &File::path);
  if (found == files.end() || found->path != path) return std::nullopt;
  return static_cast<FileId>(found - files.begin());
}

bool Tree::has_file(std::string_view path) const {
  return find(path) || std::binary_search(outside_paths.begin(), outside_paths.end(), path);
}

}  // namespace assay
