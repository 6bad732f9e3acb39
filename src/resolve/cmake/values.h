#pragma once

// Values are CMake's own strings. A part that is not known stays in them as "${NAME}", and the
// source and build trees have fixed absolute paths.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "resolve/cmake/guards.h"
#include "support/text.h"

namespace assay::resolve::cmake {

constexpr std::string_view kSourceRoot = "/@source";
constexpr std::string_view kBuildRoot = "/@build";

using Words = std::vector<std::string>;

struct Alternative {
  Guard guard = kAlways;
  std::string text;
  /// The text is a default that a user can change, or is approximate: it decides no condition.
  bool is_open = false;
  bool is_unset = false;
  /// The text has the items that a list may hold. Which of them it does, and in what order, is not
  /// known, so it is no value.
  bool is_union = false;
};

/// The guards exclude each other.
using Alternatives = std::vector<Alternative>;

inline Alternatives always(std::string text) { return {{.text = std::move(text)}}; }

std::string unknown(std::string_view name);
/// For a value that a command computed: unlike a variable that nothing set, it is not taken for
/// empty when something is appended.
inline std::string uncomputed(std::string_view name) { return unknown(std::string(name) + "?"); }
inline bool is_known(std::string_view text) { return !contains(text, "${"); }
/// Whether it is a list, or flags with spaces between them.
inline bool has_items(std::string_view text) { return contains(text, ";") || contains(text, " "); }
/// Each unknown part becomes '*'.
std::string as_pattern(std::string_view text);

/// Takes the first item off a list. A semicolon in the item is still escaped.
std::string_view take_item(std::string_view& list);
/// Appends the items of a list, without the empty ones.
void split_list(std::string_view list, Words& items);
Words list_items(std::string_view list);

std::string join_list(const auto& items, std::string_view separator = ";") {
  std::string list;
  for (const auto& item : items) {
    if (&item != items.data()) list += separator;
    list += item;
  }
  return list;
}

/// The word after `keyword`; empty if there is none.
std::string_view word_after(std::span<const std::string> words, std::string_view keyword);
bool has_word(std::span<const std::string> words, std::string_view word);
std::optional<int64_t> to_integer(std::string_view text);

/// Folds "." and "..". A path that starts with an unknown part is left as it is.
std::string absolute_path(std::string_view folder, std::string_view path);
/// The rest of an absolute path that lies under `root`.
std::optional<std::string_view> path_under(std::string_view root, std::string_view path);
std::string source_path(std::string_view tree_path);

}  // namespace assay::resolve::cmake
