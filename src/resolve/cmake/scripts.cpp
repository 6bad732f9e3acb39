#include <algorithm>

#include "model/text_facts.h"
#include "resolve/cmake/evaluator.h"
#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

bool has_include_guard(std::span<const CMakeCommand> script) {
  return std::ranges::count(script.first(std::min<size_t>(script.size(), 3)), "include_guard",
                            &CMakeCommand::name) > 0;
}

}  // namespace

std::optional<FileId> Evaluator::find_script(std::string_view word) const {
  const auto path = state_.tree_path(word);
  const auto file = path ? state_.folders.find(*path) : std::nullopt;
  return file && state_.folders.tree().files[*file].facts.cmake ? file : std::nullopt;
}

std::optional<FileId> Evaluator::find_module(const std::string& name) {
  for (const Alternative& folders : state_.read("CMAKE_MODULE_PATH")) {
    for (const std::string& folder : list_items(folders.text)) {
      state_.work.spend(1);
      if (const auto file = find_script(folder + "/" + name + ".cmake")) return file;
    }
  }
  return std::nullopt;
}

void Evaluator::include(const std::string& word) {
  auto file = word.ends_with(".cmake") ? std::nullopt : find_module(word);
  if (!file) file = find_script(word);
  if (!file) return;
  const Script script = state_.folders.tree().files[*file].facts.cmake->commands;
  // An include guard is honoured only where the first run is known to be in scope still.
  const std::string mark = "included " + std::to_string(*file);
  if (has_include_guard(script)) {
    const Alternatives marks = state_.read(mark);
    if (marks.size() == 1 && is_known(marks.front().text)) return;
    state_.variables.assign(mark, {{.text = "TRUE"}}, state_.path);
  }
  run_script(*file, script);
}

void Evaluator::run_script(FileId file, Script script) {
  if (std::ranges::count(open_files_, file) > 0) return;
  if (reach_of_files_[file] < state_.reach) {
    reach_of_files_[file] = state_.reach;
    last_discovery_ = state_.work.spent();
  }
  const Override current(state_.file, file);
  const Override path(state_.path, state_.path);
  const Override arguments(state_.macro_arguments, nullptr);
  const Override calls(state_.calls,
                       templates_.contains(file) ? state_.calls : std::vector<Call>());
  const Override loops(loop_depth_, 0);
  Variables& variables = state_.variables;
  Alternatives outer_file = state_.read("CMAKE_CURRENT_LIST_FILE");
  Alternatives outer_folder = state_.read("CMAKE_CURRENT_LIST_DIR");
  const std::string absolute = source_path(state_.folders.tree().files[file].path);
  variables.define("CMAKE_CURRENT_LIST_FILE", absolute);
  variables.define("CMAKE_CURRENT_LIST_DIR", parent_folder(absolute));
  open_files_.push_back(file);
  run_block(script, 0, script.size());
  open_files_.pop_back();
  variables.define("CMAKE_CURRENT_LIST_FILE", std::move(outer_file));
  variables.define("CMAKE_CURRENT_LIST_DIR", std::move(outer_folder));
}

/// Runs a file in the current scope as the CMakeLists.txt of `folder`.
void Evaluator::run_folder(FileId file, std::string_view folder) {
  const Override source(state_.source_folder, source_path(folder));
  const Override build(state_.build_folder, absolute_path(kBuildRoot, folder));
  state_.variables.define("CMAKE_CURRENT_SOURCE_DIR", state_.source_folder);
  state_.variables.define("CMAKE_CURRENT_BINARY_DIR", state_.build_folder);
  run_script(file, state_.folders.tree().files[file].facts.cmake->commands);
}

void Evaluator::add_folder(const std::string& word) {
  const auto id = find_script(word + "/CMakeLists.txt");
  if (!id) return;
  const File& file = state_.folders.tree().files[*id];
  if (state_.folders.is_foreign(file)) return;
  state_.variables.open_scope(state_.path);
  run_folder(*id, parent_folder(file.path));
  state_.variables.close_scope();
}

/// To download while configuring, projects fill in a small CMakeLists.txt and build that.
void Evaluator::run_template(const std::string& word) {
  const auto path = state_.tree_path(word);
  const auto file = path ? state_.folders.find(*path) : std::nullopt;
  if (!file || !contains(to_lower(file_name(*path)), "cmake")) return;
  const TextFacts* facts = state_.folders.tree().files[*file].facts.text.get();
  if (facts == nullptr) return;
  templates_.insert(*file);
  if (!facts->template_problem.empty())
    problems_.emplace(state_.file, *path + ": " + facts->template_problem);
  if (facts->template_commands.empty()) return;
  state_.variables.open_scope(state_.path);
  run_script(*file, facts->template_commands);
  state_.variables.close_scope();
}

void Evaluator::start_project(const Words& words) {
  Variables& variables = state_.variables;
  const std::string& name = words.front();
  const std::string_view version = word_after(words, "VERSION");
  variables.define("PROJECT_NAME", name);
  for (const std::string& prefix : {std::string("PROJECT"), name}) {
    variables.define(prefix + "_SOURCE_DIR", state_.source_folder);
    variables.define(prefix + "_BINARY_DIR", state_.build_folder);
    if (!version.empty()) variables.define(prefix + "_VERSION", version);
  }
  if (open_files_.size() == 1) variables.define("CMAKE_PROJECT_NAME", name);
}

void Evaluator::find_package(const std::string& name) {
  for (const std::string& found : {name + "_FOUND", to_upper(name) + "_FOUND"}) {
    if (state_.variables.find(found) != nullptr) state_.forget(found);
  }
  // What a find module sets says little about what it will find, so that is dropped.
  const auto module = find_module("Find" + name);
  if (!module || reach_of_files_[*module] >= state_.reach) return;
  state_.variables.open_scope(state_.path);
  run_script(*module, state_.folders.tree().files[*module].facts.cmake->commands);
  state_.variables.close_scope();
}

bool Evaluator::run_file_command(const CMakeCommand& command) {
  const std::string_view name = command.name;
  if (!is_one_of(name,
                 {"include", "add_subdirectory", "find_package", "configure_file", "project"})) {
    return false;
  }
  for (const Variant& variant : expand(state_, command.arguments)) {
    if (variant.words.empty()) continue;
    const Override path(state_.path, state_.guards.both(state_.path, variant.guard));
    const std::string& first = variant.words.front();
    if (name == "include") include(first);
    if (name == "add_subdirectory") add_folder(first);
    if (name == "find_package") find_package(first);
    if (name == "configure_file") run_template(first);
    if (name == "project") start_project(variant.words);
  }
  return true;
}

}  // namespace assay::resolve::cmake
