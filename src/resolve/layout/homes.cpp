#include "resolve/layout/homes.h"

#include <array>

#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr std::array kSourceFolders = {"src", "lib", "source"};

std::string_view first_part(std::string_view path) { return path.substr(0, path.find('/')); }

std::string_view after_first_part(std::string_view path) {
  return path.substr(std::min(first_part(path).size() + 1, path.size()));
}

std::string joined(std::string_view folder, std::string_view rest) {
  return rest.empty() ? std::string(folder) : path_in(folder, rest);
}

}  // namespace

Homes::Homes(const Tree& tree) {
  for (const File& file : tree.files) {
    if (file.role != Role::kSource || !is_c_family(file.language)) continue;
    const bool is_unit = !is_header(file.path);
    for (std::string_view path = file.path; !path.empty(); path = parent_folder(path)) {
      const auto [entry, is_new] = only_child_.try_emplace(std::string(parent_folder(path)), path);
      if (entry->second != path || path == file.path) entry->second = {};
      if (is_unit) with_units_.insert(entry->first);
    }
  }
  for (const File& file : tree.files) {
    const auto [entry, is_new] = homes_.try_emplace(std::string(parent_folder(file.path)));
    if (!is_new) continue;
    entry->second = find_home(entry->first);
    if (!is_under(entry->second, tree.subfolder)) entry->second = entry->first;
  }
}

/// The path below `include`, less the folders that only give every header the same prefix.
std::string_view Homes::without_wrappers(std::string_view include, std::string_view folder) const {
  for (auto found = only_child_.find(include);
       found != only_child_.end() && !found->second.empty() && is_under(folder, found->second);
       found = only_child_.find(include))
    include = found->second;
  return folder.substr(std::min(include.size() + 1, folder.size()));
}

std::string Homes::find_home(std::string_view folder) const {
  std::string_view include = folder;
  while (!include.empty() && !is_one_of(file_name(include), {"include", "inc"}))
    include = parent_folder(include);
  if (include.empty()) return std::string(folder);
  const std::string_view base = parent_folder(include);
  const std::string_view below = folder.substr(std::min(include.size() + 1, folder.size()));
  const std::string_view bare = without_wrappers(include, folder);
  for (const std::string_view rest : {below, after_first_part(below), bare}) {
    if (rest.empty()) continue;
    for (const char* sources : kSourceFolders) {
      const std::string root = path_in(base, sources);
      if (with_units_.contains(path_in(root, first_part(rest)))) return path_in(root, rest);
    }
    const std::string beside = path_in(base, first_part(rest));
    if (beside == include || !with_units_.contains(beside)) continue;
    // include/net/internal does not mirror an internal/ whose sources all lie in internal/net.
    const auto wrapped = only_child_.find(beside);
    if (rest == below || wrapped->second.empty() || is_under(path_in(base, rest), wrapped->second))
      return path_in(base, rest);
  }
  for (const char* sources : kSourceFolders) {
    const std::string root = path_in(base, sources);
    if (with_units_.contains(root)) return joined(root, bare);
  }
  return base.empty() ? std::string(folder) : joined(base, bare);
}

}  // namespace assay::resolve
