#include "resolve/build/cmake_targets.h"

#include <algorithm>

#include <re2/re2.h>

#include "resolve/cmake/expansion.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// Not a keyword, a flag, a path or a generator expression.
bool names_linked_library(const std::string& word) {
  static const RE2 name(R"(\w[\w.+-]*(::[\w.+-]+)*)");
  return !is_one_of(word, {"PUBLIC", "PRIVATE", "INTERFACE", "LINK_PUBLIC", "LINK_PRIVATE",
                           "LINK_INTERFACE_LIBRARIES", "debug", "optimized", "general"}) &&
         RE2::FullMatch(word, name);
}

}  // namespace

bool CmakeTargets::define(cmake::State& state, const CMakeCommand& command,
                          const std::string& name) {
  const auto& arguments = command.arguments;
  if (std::ranges::any_of(arguments, [](auto& word) { return word.is("IMPORTED"); })) return false;
  if (arguments.size() > 2 && arguments[1].is("ALIAS")) {
    aliases_.emplace(name, expand_text(state, arguments[2]).front().text);
    return false;
  }
  const std::string_view kind = command.name.ends_with("library") ? "library" : "program";
  return targets_.try_emplace(name, BuildTarget{state.cite(command.line, {name}), kind, "cmake"})
      .second;
}

bool CmakeTargets::see(cmake::State& state, const CMakeCommand& command) {
  const bool defines = is_one_of(
      command.name, {"add_library", "add_executable", "cuda_add_library", "cuda_add_executable"});
  const bool links = command.name == "target_link_libraries";
  if ((!defines && !links && command.name != "target_sources") || command.arguments.empty() ||
      state.reach == Reach::kNo)
    return false;
  bool is_new = false;
  for (const cmake::Alternative& name : expand_text(state, command.arguments.front())) {
    if (name.text.empty() || !cmake::is_known(name.text)) continue;
    const Override path(state.path, state.guards.both(state.path, name.guard));
    if (defines) is_new |= define(state, command, name.text);
    const auto target = targets_.find(name.text);
    if (target == targets_.end()) continue;
    for (const std::string& word :
         expand_flat(state, std::span(command.arguments).subspan(1), links ? "" : ".")) {
      if (links) {
        if (!target->second.links.contains(word) && names_linked_library(word))
          target->second.links.insert(word);
      } else if (const auto source = state.tree_path(word)) {
        const auto file = state.folders.find(*source);
        if (file && is_c_family(state.folders.tree().files[*file].language))
          target->second.sources.insert(*file);
      }
    }
  }
  return is_new;
}

BuildTargets CmakeTargets::take() {
  for (auto& [name, target] : targets_) {
    std::set<std::string> links;
    for (const std::string& link : target.links) {
      const auto alias = aliases_.find(link);
      links.insert(alias != aliases_.end() && targets_.contains(alias->second) ? alias->second
                                                                               : link);
    }
    target.links = std::move(links);
  }
  return std::move(targets_);
}

}  // namespace assay::resolve
