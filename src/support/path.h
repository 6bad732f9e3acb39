#pragma once

// Paths inside an audited tree: relative to its root, separated by '/'. The root is "".

#include <optional>
#include <string>
#include <string_view>

namespace assay {

std::string_view file_name(std::string_view path);
std::string_view parent_folder(std::string_view path);
/// With the dot; empty if the name has none after its first character.
std::string_view extension(std::string_view path);
/// The name up to its first dot: "a/op.cu.cc" gives "op".
std::string_view stem(std::string_view path);
/// Whether `path` is `folder` or lies below it.
bool is_under(std::string_view path, std::string_view folder);
/// Whether `ending` is the path, or all of it after some slash.
bool path_ends_with(std::string_view path, std::string_view ending);
/// What is known of a path that starts at an unknown folder: "../a/b" and "/a/b" give "a/b".
std::string_view path_ending(std::string_view path);
/// How many folders from the root down hold both.
size_t shared_folders(std::string_view a, std::string_view b);
std::string path_in(std::string_view folder, std::string_view name);
/// Joins and folds "." and ".."; nothing if the result would leave the tree.
std::optional<std::string> resolve_path(std::string_view folder, std::string_view relative);
/// '*' and '?' stop at '/', "**" does not. A pattern that matches a folder matches all below it.
bool matches_glob(std::string_view path, std::string_view pattern);

}  // namespace assay
