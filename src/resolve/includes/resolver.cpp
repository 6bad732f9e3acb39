#include "resolve/includes/resolver.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/cpp_structure.h"
#include "resolve/build/build_facts.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// Those that share the most folders with the includer.
std::vector<std::string_view> nearest(std::vector<std::string_view> paths,
                                      std::string_view includer) {
  size_t most = 0;
  for (const std::string_view path : paths) most = std::max(most, shared_folders(path, includer));
  std::erase_if(paths,
                [&](std::string_view path) { return shared_folders(path, includer) < most; });
  return paths;
}

bool is_outside_include_folder(std::string_view path) {
  return file_name(parent_folder(path)) != "include";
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

/// An include that is not beside its includer.
struct IncludeResolver::Request {
  std::string_view includer;
  std::string_view written;
  std::string ending;  ///< What the header's path must end with.
  bool is_angled;

  bool is_bare() const { return !contains(ending, "/"); }
  /// "../x.h" is then relative to some include folder.
  bool climbs() const { return written.starts_with("../"); }
};

IncludeResolver::IncludeResolver(const Context& context)
    : tree_(context.tree),
      build_(*context.build),
      system_headers_(name_set(context.config["layout"]["system_headers"])),
      include_folders_(build_.include_folders.begin(), build_.include_folders.end()) {
  for (const File& file : tree_.files) by_file_name_[file_name(file.path)].push_back(file.path);
  for (const std::string& path : tree_.outside_paths)
    by_file_name_[file_name(path)].push_back(path);
  find_staged_prefixes();
}

/// A prefix that no folder has is the project's own if nearly all the names under it are.
void IncludeResolver::find_staged_prefixes() {
  constexpr int kLeastNames = 20;
  std::map<std::string_view, std::set<std::string_view>> names_under;
  for (const File& file : tree_.files) {
    if (!file.facts.cpp || file.role != Role::kSource) continue;
    for (const Include& include : file.facts.cpp->includes)
      names_under[parent_folder(include.spelling)].insert(include.spelling);
  }
  for (const auto& [prefix, names] : names_under) {
    if (prefix.empty() || prefix.starts_with('.') || std::ssize(names) < kLeastNames) continue;
    const auto staged = std::ranges::count_if(names, [&](std::string_view spelling) {
      return !only_own_header(file_name(spelling)).empty() && ending_with(spelling).empty();
    });
    if (4 * staged >= 3 * std::ssize(names)) staged_prefixes_.emplace(prefix);
  }
}

/// The path of the one source file with this name, or "".
std::string_view IncludeResolver::only_own_header(std::string_view name) const {
  const Paths* named = by_file_name_.find(name);
  if (named == nullptr || named->size() != 1) return {};
  const auto id = tree_.find(named->front());
  return id && tree_.files[*id].role == Role::kSource ? named->front() : "";
}

ResolvedInclude IncludeResolver::resolve(std::string_view includer, const Include& include) const {
  const std::string written = replace_all(include.spelling, "\\", "/");
  if (written.starts_with('/')) return {Resolution::kExternal};
  if (!include.angled) {
    const auto beside = resolve_path(parent_folder(includer), written);
    if (beside && *beside != includer && tree_.has_file(*beside))
      return {Resolution::kExact, *beside};
  }
  const Request request{includer, written, resolve_path("", path_ending(written)).value_or(""),
                        include.angled};
  return is_system_header(request) ? ResolvedInclude{Resolution::kExternal} : search(request);
}

bool IncludeResolver::is_system_header(const Request& request) const {
  const std::string& name = request.ending;
  return request.is_bare() &&
         (extension(name).empty() || system_headers_.contains(to_lower(name))) &&
         (request.is_angled || !tree_.has_file("include/" + name));
}

IncludeResolver::Paths IncludeResolver::ending_with(std::string_view ending) const {
  Paths found;
  if (const Paths* named = by_file_name_.find(file_name(ending))) {
    std::ranges::copy_if(*named, std::back_inserter(found),
                         [&](std::string_view path) { return path_ends_with(path, ending); });
  }
  return found;
}

bool IncludeResolver::is_on_include_path(std::string_view path, std::string_view ending) const {
  const std::string_view folder = parent_folder(path.substr(0, path.size() - ending.size()));
  return folder.empty() || folder == "include" || include_folders_.contains(folder);
}

ResolvedInclude IncludeResolver::search(const Request& request) const {
  const std::string& ending = request.ending;
  Paths candidates = ending_with(ending);
  std::erase(candidates, request.includer);
  if (!request.is_bare() && !request.climbs() && std::ranges::count(candidates, ending) != 0) {
    return {Resolution::kExact, ending};
  }
  Paths on_path = candidates;
  std::erase_if(on_path, [&](std::string_view path) { return !is_on_include_path(path, ending); });
  // The build's include folders are known for the project, not for each target, so a nearer file
  // of that name may be the one meant.
  if (on_path.size() == 1 &&
      std::ranges::count(nearest(candidates, request.includer), on_path.front()) != 0) {
    return {request.climbs() ? Resolution::kHeuristic : Resolution::kExact,
            std::string(on_path.front())};
  }
  if (on_path.empty()) {
    if ((candidates.empty() || !request.is_bare()) && build_.generates(ending))
      return {Resolution::kGenerated};
    if (request.is_bare() && request.is_angled)
      std::erase_if(candidates, is_outside_include_folder);
  }
  if (!candidates.empty()) return choose(std::move(candidates), request.includer);
  if (staged_prefixes_.contains(parent_folder(ending))) {
    // A shim of the same name passes on to another library's header.
    const std::string_view staged = only_own_header(file_name(ending));
    if (!staged.empty() && staged != request.includer)
      return {Resolution::kHeuristic, std::string(staged)};
  }
  return {claims_tree(request) ? Resolution::kUnresolved : Resolution::kExternal};
}

/// Whether it is spelled as the project's own headers are.
bool IncludeResolver::claims_tree(const Request& request) const {
  if (request.is_bare()) return !request.is_angled;
  const std::string top = request.ending.substr(0, request.ending.find('/'));
  return request.written.starts_with('.') || tree_.folders.contains(top) ||
         tree_.folders.contains("include/" + top);
}

}  // namespace assay::resolve
