#include "support/path.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include <fnmatch.h>

#include "support/text.h"

namespace assay {
namespace {

size_t last_slash(std::string_view path) {
  const void* slash = path.empty() ? nullptr : memrchr(path.data(), '/', path.size());
  return slash != nullptr ? static_cast<const char*>(slash) - path.data() : std::string_view::npos;
}

}  // namespace

std::string_view file_name(std::string_view path) { return path.substr(last_slash(path) + 1); }

std::string_view parent_folder(std::string_view path) {
  const size_t slash = last_slash(path);
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const size_t dot = name.rfind('.');
  return name.substr(dot == std::string_view::npos || dot == 0 ? name.size() : dot);
}

std::string_view stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, name.find('.', 1));
}

bool is_under(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

bool path_ends_with(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

std::string_view path_ending(std::string_view path) {
  while (path.starts_with('/') || path.starts_with("./") || path.starts_with("../")) {
    path.remove_prefix(path.find('/') + 1);
  }
  return path;
}

size_t shared_folders(std::string_view a, std::string_view b) {
  return std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/');
}

std::string path_in(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path.append(folder).append(folder.empty() ? "" : "/").append(name);
  return path;
}

std::optional<std::string> resolve_path(std::string_view folder, std::string_view relative) {
  std::string result;
  result.reserve(folder.size() + 1 + relative.size());
  result = folder;
  while (!relative.empty()) {
    const std::string_view part = take_until(relative, '/');
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      if (result.empty()) return std::nullopt;
      result.resize(parent_folder(result).size());
      continue;
    }
    if (!result.empty()) result += '/';
    result += part;
  }
  return result;
}

bool matches_glob(std::string_view path, std::string_view pattern) {
  if (pattern.ends_with('/')) pattern.remove_suffix(1);
  const size_t wildcard_at =
      std::ranges::find_if(pattern, [](char c) { return c == '*' || c == '?' || c == '['; }) -
      pattern.begin();
  if (wildcard_at == pattern.size()) return is_under(path, pattern);
  const std::string_view plain_folder = parent_folder(pattern.substr(0, wildcard_at));
  if (!contains(plain_folder, "\\") && !is_under(path, plain_folder)) return false;
  const std::string_view plain_end = pattern.substr(pattern.find_last_of("*?[]\\/") + 1);
  if (!contains(path, plain_end)) return false;
  const std::vector<std::string_view> parts = split(path, '/');
  // reached[i]: the pattern so far can consume exactly the first i parts.
  std::vector<bool> reached(parts.size() + 1);
  reached[0] = true;
  for (const std::string_view piece : split(pattern, '/')) {
    if (piece == "**") {
      std::fill(std::find(reached.begin(), reached.end(), true), reached.end(), true);
      continue;
    }
    const std::string wildcard(piece);
    for (size_t i = parts.size(); i > 0; --i) {
      reached[i] =
          reached[i - 1] && fnmatch(wildcard.c_str(), std::string(parts[i - 1]).c_str(), 0) == 0;
    }
    reached[0] = false;
  }
  return std::find(reached.begin(), reached.end(), true) != reached.end();
}

}  // namespace assay
