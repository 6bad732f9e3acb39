#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "resolve/cmake/state.h"
#include "support/override.h"

namespace assay::resolve::cmake {

/// Collects facts from the commands that evaluation passes.
class Observer {
 public:
  virtual ~Observer() = default;
  /// Called before the command runs. True if it told something new.
  virtual bool see(State& state, const CMakeCommand& command) = 0;
  /// Whether it reads a package manager's command itself, so that a copy of that manager's script
  /// in the tree is not run.
  virtual bool takes_over(std::string_view /*command*/) const { return false; }
};

/// Follows a project's CMake code without running any of it. Both sides of an undecided condition
/// are taken, each under its guard.
class Evaluator {
 public:
  Evaluator(State& state, std::vector<Observer*> observers);

  /// Evaluates each project, then each file and function that none of them got to.
  void evaluate_tree();

  /// By FileId; only CMake files that were evaluated have one.
  const std::vector<std::optional<Reach>>& reach_of_files() const { return reach_of_files_; }
  /// Why the evaluation that started at a file was cut short.
  const std::map<FileId, std::string>& problems() const { return problems_; }

 private:
  using Script = std::span<const CMakeCommand>;
  struct Function {
    Script script;
    size_t position = 0;  ///< Of its function() or macro() command.
    FileId file = 0;
    Words parameters;
    uint64_t idle_work = 0;  ///< Spent on calls since the last that told something new.
    int open_calls = 0;
    bool was_called = false;
  };
  /// What the innermost loop's body has done.
  struct Jumps {
    bool continued = false;
    bool broke = false;
  };

  // evaluator.cpp: the flow within a file.
  void run_block(Script script, size_t first, size_t end);
  void run_command(const CMakeCommand& command);
  size_t run_if(Script script, size_t at);
  void run_dead_branch(Script script, size_t at);
  bool run_iteration(Script script, size_t at, Guard guard, Guard& after);
  void run_foreach(Script script, size_t at);
  void run_while(Script script, size_t at);
  void run_scoped_block(Script script, size_t at);
  void propagate(std::span<const CMakeArgument> arguments, Variables::Place place);
  void forget_counters(Script body);
  void forget_outputs(const CMakeCommand& command);
  bool is_idle_since(uint64_t start) const;

  // calls.cpp: functions and macros.
  void define_function(Script script, size_t at);
  bool call(Function& function, const CMakeCommand& command);
  void run_body(Function& function, Call call);

  // scripts.cpp: the flow between files.
  bool run_file_command(const CMakeCommand& command);
  std::optional<FileId> find_script(std::string_view word) const;
  std::optional<FileId> find_module(const std::string& name);
  void include(const std::string& word);
  void run_script(FileId file, Script script);
  void run_folder(FileId file, std::string_view folder);
  void add_folder(const std::string& word);
  void find_package(const std::string& name);
  void run_template(const std::string& word);
  void start_project(const Words& words);

  // roots.cpp: where evaluation starts.
  void run_root(FileId file, Reach reach, const std::function<void()>& run);
  void run_project(FileId file);
  void run_leftover(FileId id, Reach reach);
  void run_uncalled_functions();

  State& state_;
  std::vector<Observer*> observers_;
  StringMap<Function*> functions_;
  std::deque<Function> definitions_;
  std::set<FileId> templates_;
  std::vector<std::optional<Reach>> reach_of_files_;
  std::vector<FileId> open_files_;
  std::set<const CMakeCommand*> entered_branches_;
  std::map<FileId, std::string> problems_;
  std::string main_folder_;      ///< Of the first project.
  uint64_t last_discovery_ = 0;  ///< The work spent when a command last told something new.
  uint64_t call_start_ = 0;      ///< The work spent when the outermost open call began.
  int depth_ = 0;
  int loop_depth_ = 0;
  Jumps jumps_;
};

}  // namespace assay::resolve::cmake
