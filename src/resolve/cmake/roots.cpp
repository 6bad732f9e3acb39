#include <algorithm>

#include "resolve/cmake/evaluator.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

/// Shared by all evaluations. One may use half of what is left, and never less than the least.
constexpr uint64_t kMaxWork = 10'000'000;
constexpr uint64_t kLeastWork = 2'000;

bool is_list_file(const File& file) { return to_lower(file_name(file.path)) == "cmakelists.txt"; }

bool starts_project(const File& file) {
  return is_list_file(file) && std::ranges::any_of(file.facts.cmake->commands, [](auto& command) {
           return command.name == "project" || command.name == "cmake_minimum_required";
         });
}

/// What the arguments of all scripts say of the modules that they may load.
class ModuleMentions {
 public:
  void add(const CMakeCommand& command) {
    const bool loads = contains(command.name, "include") && !contains(command.name, "director");
    for (const CMakeArgument& argument : command.arguments) {
      std::string_view name = file_name(argument.text);
      if (name.ends_with(".cmake")) {
        name.remove_suffix(extension(name).size());
      } else if (&argument != command.arguments.data() ||
                 (!loads && !contains(command.name, "find_"))) {
        continue;
      }
      const std::string pattern = as_pattern(to_lower(name));
      if (!contains(pattern, "*")) {
        names_.insert(loads || argument.text.ends_with(".cmake") ? pattern : "find" + pattern);
      } else if (command.name == "include" && patterns_.size() < kMaxPatterns) {
        patterns_.insert("*" + as_pattern(to_lower(file_name(parent_folder(argument.text)))) + "/" +
                         pattern + ".cmake");
      }
    }
  }

  bool may_load(const File& file) const {
    const std::string path = "/" + to_lower(file.path);
    const std::string_view name = file_name(path);
    // A toolchain file or an initial cache is named on the command line.
    return names_.contains(name.substr(0, name.size() - extension(name).size())) ||
           contains(path, "toolchain") || std::ranges::any_of(patterns_, [&](auto& pattern) {
             return matches_wildcard(path, pattern);
           });
  }

 private:
  static constexpr size_t kMaxPatterns = 200;

  StringSet names_;
  std::set<std::string> patterns_;
};

}  // namespace

void Evaluator::run_root(FileId file, Reach reach, const std::function<void()>& run) {
  Work& work = state_.work;
  work.allow(std::max(kLeastWork, (kMaxWork - std::min(kMaxWork, work.spent())) / 2));
  state_.path = kAlways;
  state_.reach = reach;
  const size_t depth = state_.variables.depth();
  try {
    run();
  } catch (const LimitReached& limit) {
    problems_.emplace(file, limit.what());
    state_.calls.clear();
    open_files_.clear();
  }
  while (state_.variables.depth() > depth) state_.variables.close_scope();
}

void Evaluator::run_project(FileId file) {
  const std::string_view folder = parent_folder(state_.folders.tree().files[file].path);
  run_root(file, Reach::kYes, [&] {
    state_.variables.define("CMAKE_SOURCE_DIR", source_path(folder));
    state_.variables.define("CMAKE_BINARY_DIR", absolute_path(kBuildRoot, folder));
    run_folder(file, folder);
  });
}

/// Runs a file with the variables that the main project ended with.
void Evaluator::run_leftover(FileId id, Reach reach) {
  const File& file = state_.folders.tree().files[id];
  run_root(id, reach, [&] {
    state_.variables.open_scope(kAlways);
    state_.variables.open_scope(kAlways);
    run_folder(id, is_list_file(file) ? parent_folder(file.path) : main_folder_);
  });
}

void Evaluator::run_uncalled_functions() {
  const Override source(state_.source_folder, source_path(main_folder_));
  const Override build(state_.build_folder, absolute_path(kBuildRoot, main_folder_));
  const size_t count = definitions_.size();
  for (size_t at = 0; at < count; ++at) {
    Function& function = definitions_[at];
    const CMakeCommand& head = function.script[function.position];
    const auto is_replaced = [&](auto* o) {
      return o->takes_over(to_lower(head.arguments[0].text));
    };
    if (function.was_called || std::ranges::any_of(observers_, is_replaced)) continue;
    Variant arguments;
    for (const std::string& parameter : function.parameters)
      arguments.words.push_back(unknown(parameter));
    arguments.words.push_back(unknown("ARGN"));
    run_root(function.file, Reach::kNo, [&] {
      state_.variables.open_scope(kAlways);
      run_body(function, {"", {function.file, head.line}, {arguments}});
    });
  }
}

void Evaluator::evaluate_tree() {
  const Tree& tree = state_.folders.tree();
  std::vector<FileId> scripts;
  ModuleMentions mentions;
  for (const File& file : tree.files) {
    if (!file.facts.cmake || state_.folders.is_foreign(file)) continue;
    // A file that is not named as CMake runs only where it is included.
    if (file.language == Language::kCMake) scripts.push_back(state_.folders.id_of(file));
    for (const CMakeCommand& command : file.facts.cmake->commands) mentions.add(command);
  }
  std::ranges::sort(scripts, {}, [&](FileId id) {
    return std::tuple(!is_list_file(tree.files[id]), std::ranges::count(tree.files[id].path, '/'),
                      id);
  });
  for (const FileId id : scripts) {
    const File& file = tree.files[id];
    if (reach_of_files_[id] || !is_list_file(file)) continue;
    if (id == scripts.front()) {
      main_folder_ = parent_folder(file.path);
      run_project(id);
    } else if (is_one_of(file_name(parent_folder(parent_folder(file.path))),
                         {"patch", "patches"})) {
      run_leftover(id, Reach::kNo);
    } else if (starts_project(file)) {
      const Override variables(state_.variables, Variables(state_.guards, state_.work));
      run_project(id);
    } else {
      run_leftover(id, Reach::kPossibly);
    }
  }
  // The modules that nothing names go first, since they may include the others.
  for (const bool takes_named : {false, true}) {
    for (const FileId id : scripts) {
      if (reach_of_files_[id]) continue;
      const bool is_named = !tree.subfolder.empty() || !is_list_file(tree.files[scripts.front()]) ||
                            mentions.may_load(tree.files[id]);
      if (is_named == takes_named) run_leftover(id, is_named ? Reach::kPossibly : Reach::kNo);
    }
  }
  run_uncalled_functions();
  state_.work.allow(kMaxWork);
}

}  // namespace assay::resolve::cmake
