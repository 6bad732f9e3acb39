#include "resolve/cmake/evaluator.h"

#include <algorithm>

#include <re2/re2.h>

#include "resolve/cmake/conditions.h"
#include "resolve/cmake/expansion.h"
#include "resolve/cmake/operations.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr int kMaxNesting = 200;
constexpr int64_t kMaxCountedIterations = 1000;
/// A later branch of an elseif chain is guarded by its own test and not by the failure of each one
/// before it, which keeps a long chain linear.
constexpr size_t kMaxChainedTests = 24;
/// A loop or a call that works this long and tells nothing new is only computing text.
constexpr uint64_t kMaxIdleStretch = 20'000;

/// With the empty ones, as IN LISTS gives them.
Words all_items(std::string_view list) {
  Words items;
  const bool ends_empty = list.ends_with(';') && !list.ends_with("\\;");
  while (!list.empty()) items.push_back(replace_all(take_item(list), "\\;", ";"));
  if (ends_empty) items.emplace_back();
  return items;
}

Words range_items(std::span<const std::string> bounds) {
  std::vector<int64_t> numbers;
  for (const std::string& bound : bounds) {
    const auto number = to_integer(bound);
    if (!number || *number < 0 || *number > INT32_MAX) return {unknown("index")};
    numbers.push_back(*number);
  }
  if (numbers.size() == 1) numbers.insert(numbers.begin(), 0);
  numbers.resize(3, 1);
  Words items;
  if (numbers[0] > numbers[1] || numbers[2] == 0) return {unknown("index")};
  for (int64_t at = numbers[0]; at <= numbers[1]; at += numbers[2]) {
    const bool is_cut = std::ssize(items) == kMaxCountedIterations;
    items.push_back(is_cut ? unknown("index") : std::to_string(at));
    if (is_cut) break;
  }
  return items;
}

/// The items of a foreach(), each with the guard under which it is one. An item that several
/// alternatives have in common is run once.
Alternatives loop_items(State& state, const std::vector<Variant>& variants) {
  Alternatives items;
  StringMap<size_t> positions;
  const auto add = [&](const Words& words, Guard guard, bool is_open, bool is_union) {
    state.work.spend(words.size() / 4);
    for (const std::string& word : words) {
      const auto [found, is_new] = positions.emplace(word, items.size());
      if (is_new || state.guards.overlap(items[found->second].guard, guard)) {
        items.push_back({.guard = guard, .text = word, .is_open = is_open, .is_union = is_union});
      } else {
        items[found->second].guard = state.guards.either(items[found->second].guard, guard);
      }
    }
  };
  for (const Variant& variant : variants) {
    if (variant.words.size() < 2) continue;
    const auto words = std::span(variant.words).subspan(1);
    if (words.front() != "IN") {
      add(words.front() == "RANGE" ? range_items(words.subspan(1))
                                   : Words(words.begin(), words.end()),
          variant.guard, variant.is_open, variant.is_union);
      continue;
    }
    if (words.size() > 1 && words[1] == "ZIP_LISTS") {
      add({unknown(variant.words.front())}, variant.guard, variant.is_open, variant.is_union);
      continue;
    }
    bool names_lists = false;
    for (const std::string& word : words.subspan(1)) {
      if (is_one_of(word, {"LISTS", "ITEMS"})) {
        names_lists = word == "LISTS";
        continue;
      }
      for (const Alternative& list : names_lists ? state.read(word) : always(word)) {
        add(names_lists ? all_items(list.text) : Words{word},
            state.guards.both(variant.guard, list.guard), variant.is_open || list.is_open,
            variant.is_union || list.is_union);
      }
    }
  }
  return items;
}

/// Leaving after an error says nothing about the builds that succeed, and would clutter each guard.
/// To leave the top file early is to configure nothing, whatever the message.
bool reports_error(std::span<const CMakeCommand> branch, bool is_top_file) {
  if (branch.size() < 2 || branch.back().name != "return") return false;
  const CMakeCommand& message = branch[branch.size() - 2];
  return message.name == "message" && !message.arguments.empty() &&
         (is_top_file || message.arguments[0].text.ends_with("_ERROR"));
}

/// The commands that are known to set no variable, and are frequent enough to matter.
bool has_no_output(std::string_view name) {
  return name.starts_with("add_") || name.starts_with("target_") || name.starts_with("set_") ||
         name.starts_with("end") ||
         is_one_of(name, {"message", "install", "mark_as_advanced", "configure_file"});
}

}  // namespace

Evaluator::Evaluator(State& state, std::vector<Observer*> observers)
    : state_(state),
      observers_(std::move(observers)),
      reach_of_files_(state.folders.tree().files.size()) {}

bool Evaluator::is_idle_since(uint64_t start) const {
  return state_.work.spent() - std::max(start, last_discovery_) > kMaxIdleStretch;
}

void Evaluator::run_block(Script script, size_t first, size_t end) {
  const Override depth(depth_, depth_ + 1);
  if (depth_ > kMaxNesting) throw LimitReached("its blocks, calls and includes nest too deep");
  for (size_t at = first; at < end && state_.path != kNever; ++at) {
    const CMakeCommand& command = script[at];
    const std::string_view name = command.name;
    state_.work.spend(1);
    if (command.end == 0) {
      run_command(command);
    } else if (name == "if") {
      at = run_if(script, at);
    } else {
      if (name == "block") run_scoped_block(script, at);
      if (name == "foreach") run_foreach(script, at);
      if (name == "while") run_while(script, at);
      if (name == "function" || name == "macro") define_function(script, at);
      at = command.end;
    }
  }
}

void Evaluator::run_command(const CMakeCommand& command) {
  const std::string_view name = command.name;
  if (is_one_of(name, {"return", "break", "continue"})) {
    if (name == "return") propagate(command.arguments, Variables::Place::kCaller);
    jumps_.continued |= name == "continue";
    jumps_.broke |= name == "break";
    state_.path = kNever;
    return;
  }
  bool is_taken_over = false;
  for (Observer* observer : observers_) {
    if (observer->see(state_, command)) last_discovery_ = state_.work.spent();
    is_taken_over |= observer->takes_over(name);
  }
  if (is_taken_over || run_assignment(state_, command) || run_file_command(command)) return;
  if (const auto function = functions_.find(name); function != functions_.end()) {
    if (call(*function->second, command)) return;
  }
  forget_outputs(command);
}

/// Hands the variables named after PROPAGATE to the scope outside.
void Evaluator::propagate(std::span<const CMakeArgument> arguments, Variables::Place place) {
  const auto keyword = std::ranges::find_if(arguments, [](auto& a) { return a.is("PROPAGATE"); });
  if (keyword == arguments.end()) return;
  for (const std::string& name : expand_flat(state_, {keyword + 1, arguments.end()})) {
    if (name == "SCOPE_FOR") break;
    state_.variables.assign(name, state_.read(name), state_.path, place);
  }
}

void Evaluator::run_scoped_block(Script script, size_t at) {
  const Words words = expand_flat(state_, script[at].arguments);
  if (has_word(words, "SCOPE_FOR") && !has_word(words, "VARIABLES"))
    return run_block(script, at + 1, script[at].end);
  const Guard entry = state_.path;
  state_.variables.open_scope(entry, true);
  run_block(script, at + 1, script[at].end);
  {
    const Override path(state_.path, entry);
    propagate(script[at].arguments, Variables::Place::kParent);
  }
  state_.variables.close_scope();
}

/// After a loop whose number of passes is not known, neither is what it counted or gathered.
void Evaluator::forget_counters(Script body) {
  for (const CMakeCommand& command : body) {
    if (command.arguments.size() < 2) continue;
    const std::string& name = command.arguments[1].text;
    if (command.name == "math") {
      state_.variables.assign(name, {{.text = uncomputed(name)}}, state_.path);
    } else if (is_one_of(command.name, {"list", "string"}) && is_known(name) &&
               is_one_of(command.arguments[0].text, {"APPEND", "PREPEND", "INSERT"})) {
      Alternatives grown = state_.read(name);
      if (std::ranges::none_of(grown, is_known, &Alternative::text)) continue;
      for (Alternative& value : grown) {
        if (!is_known(value.text) || value.is_unset) continue;
        value.is_open = value.is_union = true;
        if (command.name == "string" && !has_items(value.text)) value.text = uncomputed(name);
      }
      state_.variables.assign(name, std::move(grown), state_.path);
    }
  }
}

/// A command that is not followed may set any variable that it names.
void Evaluator::forget_outputs(const CMakeCommand& command) {
  if (has_no_output(command.name) || command.arguments.empty()) return;
  if (command.name == "cmake_language" && command.arguments.front().is("EVAL")) {
    static const RE2 word("(\\w+)");
    for (const std::string& code : expand_flat(state_, command.arguments)) {
      re2::StringPiece rest(code);
      for (std::string name; RE2::FindAndConsume(&rest, word, &name);) {
        if (state_.variables.find(name) != nullptr)
          state_.variables.assign(name, {{.text = uncomputed(name)}}, state_.path);
      }
    }
  }
  const bool sets_first = command.name.starts_with("find_") || command.name.ends_with("option");
  const auto outputs =
      std::span(command.arguments).first(sets_first ? 1 : command.arguments.size());
  for (const CMakeArgument& argument : outputs) {
    if (argument.kind != CMakeArgument::Kind::kUnquoted) continue;
    const Alternatives names = expand_text(state_, argument);
    const std::string& name = names.front().text;
    if (is_identifier(name) && state_.variables.find(name) != nullptr) state_.forget(name);
  }
}

size_t Evaluator::run_if(Script script, size_t at) {
  const CMakeCommand& head = script[at];
  Guards& guards = state_.guards;
  Guard remaining = state_.path;
  Guard after = kNever;
  size_t undecided = 0;
  for (; at < script.size() && script[at].end != 0; at = script[at].end) {
    const CMakeCommand& branch = script[at];
    state_.path = remaining;
    const bool is_tested = branch.name != "else" && remaining != kNever;
    const Guard test = is_tested ? evaluate_condition(state_, branch.arguments) : kAlways;
    state_.path = guards.both(remaining, test);
    if (test == kAlways && undecided > kMaxChainedTests) {
      const std::string key = "else " + std::to_string(state_.work.spent());
      state_.path = guards.both(remaining, guards.condition(key, "..."));
    } else if (test == kAlways || test == kNever || ++undecided <= kMaxChainedTests) {
      remaining = guards.without(remaining, test);
    }
    if (state_.path == kNever) {
      run_dead_branch(script, at);
      continue;
    }
    if (state_.calls.empty()) entered_branches_.insert(&branch);
    const Guard entry = state_.path;
    run_block(script, at + 1, branch.end);
    const bool fails = reports_error(
        script.subspan(at + 1, branch.end - at - 1),
        open_files_.size() == 1 && state_.calls.empty() && state_.reach == Reach::kYes);
    // A late branch of a long chain lies within what remains.
    if (undecided <= kMaxChainedTests) after = guards.either(after, fails ? entry : state_.path);
  }
  state_.path = guards.either(after, remaining);
  // if(NOT DEFINED NAME) set(NAME ...) gives a default, as a cache entry does.
  if (std::ranges::any_of(head.arguments, [](auto& a) { return a.is("NOT") || a.is("DEFINED"); })) {
    for (const CMakeArgument& argument : head.arguments) {
      if (argument.kind == CMakeArgument::Kind::kUnquoted)
        state_.variables.prefer_default(argument.text);
    }
  }
  return at;
}

/// What a branch that is never taken declares is still recorded. In a function or a loop, where
/// the branch is meant for other values, it is not.
void Evaluator::run_dead_branch(Script script, size_t at) {
  if (!state_.calls.empty() || loop_depth_ > 0 || !entered_branches_.insert(&script[at]).second)
    return;
  const Override path(state_.path, kAlways);
  const Override reach(state_.reach, Reach::kNo);
  // The outer of the two scopes takes what the branch sets in PARENT_SCOPE.
  state_.variables.open_scope(kAlways);
  state_.variables.open_scope(kAlways);
  run_block(script, at + 1, script[at].end);
  state_.variables.close_scope();
  state_.variables.close_scope();
}

/// False if the loop surely ends here; `after` becomes kNever if that is by return().
bool Evaluator::run_iteration(Script script, size_t at, Guard guard, Guard& after) {
  const Override depth(loop_depth_, loop_depth_ + 1);
  const Override jumps(jumps_, {});
  state_.work.spend(1);
  state_.path = guard;
  run_block(script, at + 1, script[at].end);
  if (state_.path != kNever || jumps_.continued || guard != after) return true;
  if (!jumps_.broke) after = kNever;
  return false;
}

void Evaluator::run_foreach(Script script, size_t at) {
  const std::vector<Variant> variants = expand(state_, script[at].arguments);
  if (variants.front().words.empty()) return;
  const std::string& name = variants.front().words.front();
  const Alternatives outer = state_.read(name);
  Guard after = state_.path;
  const uint64_t start = state_.work.spent();
  const Alternatives items = loop_items(state_, variants);
  for (const Alternative& item : items) {
    const Guard guard = state_.guards.both(after, item.guard);
    if (guard == kNever) continue;
    state_.variables.define(name, {{.text = item.text, .is_open = item.is_open}});
    if (!run_iteration(script, at, guard, after) || is_idle_since(start)) break;
  }
  state_.variables.define(name, outer);
  state_.path = after;
  const bool has_unknown_length = std::ranges::any_of(items, [](const Alternative& item) {
    return item.is_union || (item.text.starts_with("${") && item.text.ends_with('}'));
  });
  if (has_unknown_length && after != kNever)
    forget_counters(script.subspan(at, script[at].end - at));
}

/// A pass whose condition is undecided is the last.
void Evaluator::run_while(Script script, size_t at) {
  Guard after = state_.path;
  const uint64_t start = state_.work.spent();
  for (int64_t count = 0; count < kMaxCountedIterations && !is_idle_since(start); ++count) {
    state_.path = after;
    const Guard guard = state_.guards.both(after, evaluate_condition(state_, script[at].arguments));
    const bool has_ended = guard == kNever || !run_iteration(script, at, guard, after);
    state_.path = after;
    if (has_ended) return;
    if (guard != after) break;
  }
  forget_counters(script.subspan(at, script[at].end - at));
}

}  // namespace assay::resolve::cmake
