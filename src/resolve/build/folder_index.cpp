#include "resolve/build/folder_index.h"

#include <algorithm>
#include <set>

#include <fnmatch.h>

#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {

bool matches_wildcard(std::string_view text, const std::string& pattern) {
  // Most names are told by their ending alone.
  const auto is_special = [](char c) { return c == '*' || c == '?' || c == ']' || c == '\\'; };
  const auto ending = std::find_if(pattern.rbegin(), pattern.rend(), is_special).base();
  return text.ends_with(std::string_view(ending, pattern.end())) &&
         fnmatch(pattern.c_str(), std::string(text).c_str(), 0) == 0;
}

FolderIndex::FolderIndex(const Tree& tree) : tree_(tree) {
  std::set<std::string_view> vendored;
  for (const File& file : tree.files) {
    ids_[file.path] = id_of(file);
    children_[parent_folder(file.path)].push_back(file.path);
    if (!file.copy_root.empty() && is_c_family(file.language)) vendored.insert(file.copy_root);
  }
  for (const std::string& folder : tree.folders) {
    if (!folder.empty()) children_[parent_folder(folder)].push_back(folder);
  }
  for (const Gitlink& gitlink : tree.gitlinks) gitlinks_.emplace(gitlink.path, &gitlink);
  vendored_folders_.assign(vendored.begin(), vendored.end());
}

std::optional<FileId> FolderIndex::find(std::string_view path) const {
  const FileId* found = ids_.find(path);
  return found == nullptr ? std::nullopt : std::optional(*found);
}

const Gitlink* FolderIndex::gitlink_at(std::string_view path) const {
  for (; !path.empty(); path = parent_folder(path)) {
    if (const auto found = gitlinks_.find(path); found != gitlinks_.end()) return found->second;
  }
  return nullptr;
}

std::span<const File> FolderIndex::files_under(std::string_view folder) const {
  if (const auto file = find(folder)) return std::span(tree_.files).subspan(*file, 1);
  const std::string prefix = path_in(folder, "");
  const auto first = std::ranges::lower_bound(tree_.files, prefix, std::less<>(), &File::path);
  return {first, std::partition_point(first, tree_.files.end(), [&](const File& file) {
            return file.path.starts_with(prefix);
          })};
}

bool FolderIndex::is_foreign(const File& file) const {
  return file.role == Role::kVendored &&
         (file.copy_root.empty() || std::ranges::binary_search(vendored_folders_, file.copy_root));
}

std::vector<std::string_view> FolderIndex::match_in(const std::vector<std::string_view>& folders,
                                                    const std::string& part, size_t& tried) const {
  std::vector<std::string_view> matches;
  for (const std::string_view folder : folders) {
    ++tried;
    if (part.find_first_of("*?[") == std::string::npos) {
      const std::string path = path_in(folder, part);
      if (const auto file = find(path)) {
        matches.push_back(tree_.files[*file].path);
      } else if (is_folder(path)) {
        matches.push_back(path.empty() ? std::string_view() : *tree_.folders.find(path));
      }
    } else if (const auto* paths = children_.find(folder)) {
      tried += paths->size();
      for (const std::string_view path : *paths) {
        if (matches_wildcard(file_name(path), part)) matches.push_back(path);
      }
    }
  }
  return matches;
}

std::vector<std::string_view> FolderIndex::glob(std::string_view pattern, bool recurses,
                                                size_t& tried) const {
  std::vector<std::string_view> folders = {""};
  for (const std::string_view part : split(parent_folder(pattern), '/')) {
    if (!part.empty()) folders = match_in(folders, std::string(part), tried);
  }
  const std::string name(file_name(pattern));
  std::vector<std::string_view> matches;
  if (recurses) {
    for (const std::string_view folder : folders) {
      for (const File& file : files_under(folder)) {
        ++tried;
        if (matches_wildcard(file_name(file.path), name)) matches.push_back(file.path);
      }
    }
  } else {
    matches = match_in(folders, name, tried);
  }
  std::ranges::sort(matches);
  return matches;
}

}  // namespace assay::resolve
