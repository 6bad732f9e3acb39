#include "resolve/bazel/packages.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/format.h"
#include "model/starlark.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::bazel {
namespace {

bool is_in_inner_package(const FolderIndex& folders, std::string_view package,
                         std::string_view path) {
  for (path = parent_folder(path); path.size() > package.size(); path = parent_folder(path)) {
    if (folders.find(path_in(path, "BUILD")) || folders.find(path_in(path, "BUILD.bazel")))
      return true;
  }
  return false;
}

std::vector<std::string> patterns_at(const Value& arguments, size_t position,
                                     std::string_view keyword) {
  const Value::Entries& given = *arguments.entries;
  const Value* list = position < given.size() && given[position].first.empty()
                          ? &given[position].second
                          : arguments.find(keyword);
  return list == nullptr ? std::vector<std::string>() : list->strings();
}

std::string written_argument(const StarlarkNode& call, std::string_view keyword) {
  const auto found = std::ranges::find(call.children, keyword, &StarlarkNode::keyword);
  return found == call.children.end() ? "" : found->text;
}

}  // namespace

bool is_package_file(const File& file) {
  return file.facts.starlark && format_of(file.path) == Format::kBazelPackage;
}

Value glob_in_package(const FolderIndex& folders, std::string_view package, const Value& arguments,
                      size_t& tried) {
  const std::vector<std::string> excluded = patterns_at(arguments, 1, "exclude");
  std::set<std::string_view> matches;
  for (const std::string& pattern : patterns_at(arguments, 0, "include")) {
    const size_t any_folders = pattern.find("**");
    const bool recurses = any_folders != std::string::npos;
    const std::string wider = recurses ? pattern.substr(0, any_folders) + "*" : pattern;
    for (const std::string_view path : folders.glob(path_in(package, wider), recurses, tried)) {
      const std::string_view inner = path.substr(package.empty() ? 0 : package.size() + 1);
      const auto covers = [&](const std::string& glob) { return matches_glob(inner, glob); };
      tried += excluded.size();
      if (covers(pattern) && std::ranges::none_of(excluded, covers) && folders.find(path) &&
          !is_in_inner_package(folders, package, path))
        matches.insert(inner);
    }
  }
  Value::Entries entries;
  for (const std::string_view path : matches) entries.emplace_back("", Value{std::string(path)});
  return container(std::move(entries));
}

Labels::Labels(const FolderIndex& folders, std::string_view package) : package_(package) {
  std::vector<const StarlarkFile*> roots;
  for (workspace_ = package;; workspace_ = parent_folder(workspace_)) {
    for (const char* name : {"MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"}) {
      const auto file = folders.find(path_in(workspace_, name));
      if (file && folders.tree().files[*file].facts.starlark)
        roots.push_back(folders.tree().files[*file].facts.starlark.get());
    }
    if (!roots.empty() || workspace_.empty()) break;
  }
  modules_[""] = "";
  for (const StarlarkFile* root : roots) {
    for (const StarlarkNode& call : root->statements) {
      if (call.kind != StarlarkNode::Kind::kCall) continue;
      const std::string& rule = call.children.front().text;
      if (!is_one_of(rule, {"module", "workspace", "bazel_dep"})) continue;
      const std::string module = rule == "bazel_dep" ? written_argument(call, "name") : "";
      for (const char* keyword : {"name", "repo_name"})
        modules_.emplace(written_argument(call, keyword), module);
    }
  }
}

std::string Labels::in_full(std::string_view label) const {
  if (!label.starts_with('@') && !label.starts_with("//"))
    return fmt::format("//{}:{}", package_, label.substr(label.starts_with(':') ? 1 : 0));
  label.remove_prefix(std::min(label.size(), label.find_first_not_of('@')));
  const size_t slashes = std::min(label.size(), label.find("//"));
  const std::string_view repository = label.substr(0, slashes);
  const std::string_view place = label.substr(std::min(label.size(), slashes + 2));
  const std::string_view folder = place.substr(0, place.find(':'));
  const std::string_view name = contains(place, ":") ? place.substr(folder.size() + 1)
                                : place.empty()      ? repository
                                                     : file_name(place);
  const auto known = modules_.find(repository);
  const std::string_view module = known == modules_.end() ? repository : known->second;
  if (!module.empty()) return fmt::format("@{}//{}:{}", module, folder, name);
  return fmt::format("//{}:{}",
                     folder.empty() ? std::string(workspace_) : path_in(workspace_, folder), name);
}

}  // namespace assay::resolve::bazel
