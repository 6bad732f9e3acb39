#include "model/tree.h"

#include <algorithm>
#include <array>

#include "model/cpp_structure.h"

namespace assay {

std::string_view name_of(Role role) {
  constexpr std::array kNames = {"source",    "test",     "doc",  "build",
                                 "generated", "vendored", "other"};
  return kNames.at(static_cast<size_t>(role));
}

std::string_view name_of(Purpose purpose) {
  constexpr std::array kNames = {"core", "binding", "tool", "example", "benchmark"};
  return kNames.at(static_cast<size_t>(purpose));
}

std::string_view name_of(FileStatus status) {
  constexpr std::array kNames = {"indexed", "partial", "skipped"};
  return kNames.at(static_cast<size_t>(status));
}

bool File::uses_identifier(std::string_view name) const {
  // A binary search of the sorted, space-terminated names.
  for (std::string_view names = facts.cpp ? facts.cpp->identifiers : std::string_view();
       !names.empty();) {
    const size_t end = names.find(' ', names.size() / 2);
    if (end == 0 || end == std::string_view::npos) return false;
    const size_t start = names.rfind(' ', end - 1) + 1;
    const std::string_view middle = names.substr(start, end - start);
    if (middle == name) return true;
    names = middle < name ? names.substr(end + 1) : names.substr(0, start);
  }
  return false;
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
