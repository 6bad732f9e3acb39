#include "link/includes/resolver.h"

#include <algorithm>
#include <array>

#include "link/build/build_facts.h"
#include "link/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::link {
namespace {

size_t shared_folders(std::string_view a, std::string_view b) {
  const auto difference = std::ranges::mismatch(a, b).in1;
  return std::count(a.begin(), difference, '/');
}

/// Those that share the most folders with the includer.
std::vector<std::string_view> nearest(std::vector<std::string_view> paths,
                                      std::string_view includer) {
  size_t most = 0;
  for (const std::string_view path : paths) most = std::max(most, shared_folders(path, includer));
  std::erase_if(paths,
                [&](std::string_view path) { return shared_folders(path, includer) < most; });
  return paths;
}

ResolvedInclude choose(std::vector<std::string_view> candidates, std::string_view includer) {
  const std::vector<std::string_view> near = nearest(candidates, includer);
  if (near.size() == 1) return {Resolution::kHeuristic, std::string(near.front())};
  return {.resolution = Resolution::kAmbiguous, .candidates = std::move(candidates)};
}

}  // namespace

std::string_view name_of(Resolution resolution) {
  constexpr std::array kNames = {"exact",     "heuristic", "ambiguous",
                                 "generated", "external",  "unresolved"};
  return kNames.at(static_cast<size_t>(resolution));
}

IncludeResolver::IncludeResolver(const Context& context)
    : tree_(context.tree),
      build_(context.build.get()),
      system_headers_(name_set(context.config["layout"]["system_headers"])) {
  if (build_ != nullptr)
    include_folders_.insert(build_->include_folders.begin(), build_->include_folders.end());
  for (const File& file : tree_.files)
    by_file_name_[std::string(file_name(file.path))].push_back(file.path);
  for (const std::string& path : tree_.outside_paths)
    by_file_name_[std::string(file_name(path))].push_back(path);
}

std::vector<std::string_view> IncludeResolver::ending_with(std::string_view suffix) const {
  std::vector<std::string_view> found;
  const auto named = by_file_name_.find(file_name(suffix));
  if (named == by_file_name_.end()) return found;
  for (const std::string_view path : named->second) {
    if (path.ends_with(suffix) &&
        (path.size() == suffix.size() || path[path.size() - suffix.size() - 1] == '/')) {
      found.push_back(path);
    }
  }
  return found;
}

bool IncludeResolver::is_on_include_path(std::string_view path, std::string_view spelling) const {
  const std::string_view folder =
      path.substr(0, std::max(path.size() - spelling.size(), size_t{1}) - 1);
  return folder.empty() || folder == "include" || include_folders_.contains(folder);
}

ResolvedInclude IncludeResolver::resolve(std::string_view includer, const Include& include) const {
  const std::string written = replace_all(include.spelling, "\\", "/");
  if (written.starts_with('/')) return {Resolution::kExternal};
  if (!include.angled) {
    const auto beside = resolve_path(parent_folder(includer), written);
    if (beside && *beside != includer && tree_.has_file(*beside))
      return {Resolution::kExact, *beside};
  }
  // "../x.h" that is not beside the includer is relative to some include folder: match its tail.
  std::string_view tail = written;
  while (tail.starts_with("../") || tail.starts_with("./")) tail.remove_prefix(tail.find('/') + 1);
  const std::string spelling = resolve_path("", tail).value_or("");
  const bool is_bare = !contains(spelling, "/");
  if (is_bare && (extension(spelling).empty() || system_headers_.contains(to_lower(spelling))) &&
      (include.angled || !tree_.has_file("include/" + spelling))) {
    return {Resolution::kExternal};
  }

  std::vector<std::string_view> candidates = ending_with(spelling);
  std::erase(candidates, includer);
  if (!is_bare && !written.starts_with("../") && std::ranges::count(candidates, spelling) != 0) {
    return {Resolution::kExact, spelling};
  }
  std::vector<std::string_view> on_path = candidates;
  std::erase_if(on_path,
                [&](std::string_view path) { return !is_on_include_path(path, spelling); });
  // The build's include folders are known for the project, not for each target, so a nearer file
  // of that name may be the one meant.
  if (on_path.size() == 1 &&
      std::ranges::count(nearest(candidates, includer), on_path.front()) != 0) {
    return {written.starts_with("../") ? Resolution::kHeuristic : Resolution::kExact,
            std::string(on_path.front())};
  }
  if (on_path.empty() && (candidates.empty() || !is_bare) && build_ != nullptr &&
      build_->generates(spelling)) {
    return {Resolution::kGenerated};
  }
  if (is_bare && include.angled && on_path.empty()) {
    std::erase_if(candidates, [](std::string_view path) {
      return file_name(parent_folder(path)) != "include";
    });
  }
  if (!candidates.empty()) return choose(std::move(candidates), includer);

  const std::string top = spelling.substr(0, spelling.find('/'));
  const bool claims_tree = tree_.folders.contains(top) || tree_.folders.contains("include/" + top);
  const bool is_own = is_bare ? !include.angled : claims_tree || written.starts_with('.');
  return {is_own ? Resolution::kUnresolved : Resolution::kExternal};
}

}  // namespace assay::link
