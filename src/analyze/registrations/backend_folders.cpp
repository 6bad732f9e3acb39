#include "analyze/registrations/backend_folders.h"

#include <algorithm>
#include <set>

#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

using Children = std::map<std::string_view, FileId>;

/// As `nova-` in nova-cpu and nova-cuda.
std::string_view shared_prefix(const Children& children, const Vocabulary& vocabulary) {
  std::map<std::string_view, size_t> counts;
  for (const auto& [path, unused] : children) {
    const std::string_view name = file_name(path);
    const size_t cut = name.find_first_of("-_");
    if (cut == std::string_view::npos || vocabulary.is_backend(to_lower(name.substr(0, cut))))
      continue;
    const size_t count = ++counts[name.substr(0, cut + 1)];
    if (count > 1 && 2 * count > children.size()) return name.substr(0, cut + 1);
  }
  return {};
}

}  // namespace

BackendFolders::BackendFolders(const Tree& tree, const Vocabulary& vocabulary) {
  std::map<std::string_view, Children> children;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!is_frameworks_own(file) || !(file.facts.cpp || file.facts.python)) continue;
    std::string_view folder = parent_folder(file.path);
    while (!folder.empty() && children[parent_folder(folder)].emplace(folder, id).second) {
      folder = parent_folder(folder);
    }
  }
  for (const auto& [parent, below] : children) add_children(parent, below, vocabulary);
  for (const File& file : tree.files) of_file_.push_back(find(file.path));
}

void BackendFolders::add_children(std::string_view parent, const Children& children,
                                  const Vocabulary& vocabulary) {
  const std::string_view prefix = shared_prefix(children, vocabulary);
  std::vector<Folder> found;
  for (const auto& [path, first_file] : children) {
    std::string_view name = file_name(path);
    if (name.starts_with(prefix) && name.size() > prefix.size()) name.remove_prefix(prefix.size());
    const std::string lower = to_lower(name);
    if (vocabulary.is("shared_folders", lower)) continue;
    const bool is_device = !vocabulary.backend_among(name_words(name)).empty() ||
                           vocabulary.is("portable_words", lower);
    found.push_back({path, std::string(name), is_device, first_file});
  }
  const bool has_devices = std::ranges::count(found, true, &Folder::is_sure) > 1;
  const bool is_named =
      found.size() > 1 && vocabulary.is("backend_parents", to_lower(file_name(parent)));
  for (Folder& folder : found) {
    folder.is_sure = folder.is_sure || is_named;
    if (folder.is_sure || has_devices) folders_.emplace(folder.path, folder);
  }
}

/// The outermost sure folder, else the innermost.
const BackendFolders::Folder* BackendFolders::find(std::string_view path) const {
  const Folder* best = nullptr;
  for (path = parent_folder(path); !path.empty(); path = parent_folder(path)) {
    const auto found = folders_.find(path);
    if (found != folders_.end() && (best == nullptr || found->second.is_sure))
      best = &found->second;
  }
  return best;
}

std::vector<const BackendFolders::Folder*> BackendFolders::siblings(const Folder& folder) const {
  const std::string_view parent = parent_folder(folder.path);
  std::vector<const Folder*> found;
  for (auto at = folders_.lower_bound(parent);
       at != folders_.end() && at->first.starts_with(parent); ++at) {
    if (parent_folder(at->first) == parent) found.push_back(&at->second);
  }
  return found;
}

bool BackendFolders::Spread::has(const Folder* folder) const {
  return std::ranges::binary_search(backends, folder == nullptr ? "" : folder->path, {},
                                    &Folder::path);
}

BackendFolders::Spread BackendFolders::spread(std::span<Registration* const> table) const {
  using Key = std::pair<std::string_view, std::string_view>;
  std::map<std::string_view, std::set<std::string_view>> names;
  std::map<Key, int> homes;  // By parent folder and name.
  for (const Registration* row : table) {
    const Folder* folder = of(row->file);
    if (folder != nullptr && names[folder->path].insert(row->name).second)
      ++homes[{parent_folder(folder->path), row->name}];
  }
  Spread result;
  for (const auto& [path, own] : names) {
    const std::string_view parent = parent_folder(path);
    const auto recurs = [&](std::string_view name) { return homes[{parent, name}] > 1; };
    const Folder& folder = folders_.at(path);
    if (!folder.is_sure && 2 * std::ranges::count_if(own, recurs) < std::ssize(own)) continue;
    result.backends.push_back(&folder);
    result.cells += own.size();
  }
  for (const Registration* row : table) result.placed += result.has(of(row->file)) ? 1 : 0;
  for (const auto& [key, count] : homes) result.recurring += count > 1 ? 1 : 0;
  return result;
}

void BackendFolders::assign(std::span<Registration* const> table) const {
  const Spread found = spread(table);
  if (2 * found.placed <= table.size()) return;
  for (Registration* row : table) {
    if (row->backend.empty() && found.has(of(row->file))) row->backend = of(row->file)->name;
  }
}

}  // namespace assay::analyze
