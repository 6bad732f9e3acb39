#include "resolve/cmake/values.h"

#include <algorithm>
#include <charconv>

#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {

std::string unknown(std::string_view name) { return std::string("${").append(name).append("}"); }

std::string as_pattern(std::string_view text) {
  std::string pattern;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("${")) {
      if (depth++ == 0 && !pattern.ends_with('*')) pattern += '*';
    } else if (depth == 0) {
      pattern += text[at];
    } else if (text[at] == '}') {
      --depth;
    }
  }
  return pattern;
}

std::string_view take_item(std::string_view& list) {
  size_t end = list.find(';');
  while (end != std::string_view::npos && end > 0 && list[end - 1] == '\\')
    end = list.find(';', end + 1);
  // A semicolon between square brackets does not separate.
  if (end != std::string_view::npos &&
      (contains(list.substr(0, end), "[") || contains(list.substr(0, end), "]"))) {
    int depth = 0;
    for (end = 0; end < list.size() && (list[end] != ';' || depth != 0); ++end) {
      if (list.substr(end).starts_with("\\;")) ++end;
      depth += list[end] == '[' ? 1 : list[end] == ']' ? -1 : 0;
    }
  }
  const std::string_view item = list.substr(0, end);
  list.remove_prefix(std::min(list.size(), item.size() + 1));
  return item;
}

void split_list(std::string_view list, Words& items) {
  const bool is_plain = !contains(list, "\\") && !contains(list, "[") && !contains(list, "]");
  while (!list.empty()) {
    const std::string_view item = is_plain ? take_until(list, ';') : take_item(list);
    if (!is_plain && contains(item, ";")) {
      items.push_back(replace_all(item, "\\;", ";"));
    } else if (!item.empty()) {
      items.emplace_back(item);
    }
  }
}

Words list_items(std::string_view list) {
  Words items;
  split_list(list, items);
  return items;
}

std::string_view word_after(std::span<const std::string> words, std::string_view keyword) {
  const auto found = std::ranges::find(words, keyword);
  return words.end() - found >= 2 ? std::string_view(found[1]) : std::string_view();
}

bool has_word(std::span<const std::string> words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

std::optional<int64_t> to_integer(std::string_view text) {
  int64_t number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

std::string absolute_path(std::string_view folder, std::string_view path) {
  if (path.starts_with('$')) return std::string(path);
  const auto folded = resolve_path(path.starts_with('/') ? "" : folder.substr(1), path);
  return "/" + folded.value_or("");
}

std::optional<std::string_view> path_under(std::string_view root, std::string_view path) {
  if (!is_under(path, root)) return std::nullopt;
  return path.substr(std::min(path.size(), root.size() + 1));
}

std::string source_path(std::string_view tree_path) {
  return absolute_path(kSourceRoot, "./" + std::string(tree_path));
}

}  // namespace assay::resolve::cmake
