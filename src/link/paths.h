#pragma once

// Paths as builds, includes and imports write them.

#include <algorithm>
#include <string>
#include <string_view>

namespace assay::link {

/// The root is "".
inline std::string path_in(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() ? "" : "/").append(name);
}

/// Whether `ending` is the path, or all of it after some slash.
inline bool path_ends_with(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

/// What is known of a path that starts at an unknown folder: "../a/b" and "/a/b" give "a/b".
inline std::string_view path_ending(std::string_view path) {
  while (path.starts_with('/') || path.starts_with("./") || path.starts_with("../")) {
    path.remove_prefix(path.find('/') + 1);
  }
  return path;
}

/// How many folders from the root down hold both.
inline size_t shared_folders(std::string_view a, std::string_view b) {
  return std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/');
}

}  // namespace assay::link
