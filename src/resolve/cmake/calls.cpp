#include <algorithm>

#include "resolve/cmake/evaluator.h"
#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr int kMaxRecursion = 8;
/// Most calls in a large project go to a few helpers that define targets and tell nothing more. A
/// function is no longer followed once it has used this much work in vain.
constexpr uint64_t kMaxIdleWork = 10'000;
constexpr size_t kNumberedArguments = 10;

StringMap<Alternatives> bind_arguments(const Words& parameters,
                                       const std::vector<Variant>& variants) {
  StringMap<Alternatives> bound;
  for (const Variant& variant : variants) {
    const std::span<const std::string> words = variant.words;
    const auto bind = [&](const std::string& name, std::string text, bool is_unset = false) {
      const bool is_union = variant.is_union && has_items(text);
      bound[name].push_back({variant.guard, std::move(text), variant.is_open, is_unset, is_union});
    };
    for (size_t at = 0; at < parameters.size(); ++at) {
      bind(parameters[at], at < words.size() ? words[at] : unknown(parameters[at]));
    }
    // Two past the last are bound as unset, since optional arguments are tested that way.
    for (size_t at = 0; at < std::min(words.size() + 2, kNumberedArguments); ++at) {
      bind("ARGV" + std::to_string(at), at < words.size() ? words[at] : "", at >= words.size());
    }
    bind("ARGC", std::to_string(words.size()));
    bind("ARGV", join_list(words));
    bind("ARGN", join_list(words.subspan(std::min(parameters.size(), words.size()))));
  }
  return bound;
}

}  // namespace

void Evaluator::define_function(Script script, size_t at) {
  Words words = expand(state_, script[at].arguments).front().words;
  if (words.empty()) return;
  Function*& current = functions_[to_lower(words.front())];
  if (current != nullptr &&
      (state_.reach == Reach::kNo || &current->script[current->position] == &script[at])) {
    return;
  }
  words.erase(words.begin());
  current = &definitions_.emplace_back(Function{script, at, state_.file, std::move(words)});
}

/// False if the call is not followed.
bool Evaluator::call(Function& function, const CMakeCommand& command) {
  if (function.open_calls >= kMaxRecursion || function.idle_work > kMaxIdleWork) return false;
  const uint64_t spent = state_.work.spent();
  if (state_.calls.empty()) call_start_ = spent;
  if (is_idle_since(call_start_)) return false;
  run_body(function,
           {command.name, {state_.file, command.line}, expand(state_, command.arguments)});
  function.idle_work =
      last_discovery_ > spent ? 0 : function.idle_work + state_.work.spent() - spent;
  return true;
}

void Evaluator::run_body(Function& function, Call call) {
  const CMakeCommand& head = function.script[function.position];
  const Override open_calls(function.open_calls, function.open_calls + 1);
  const Override file(state_.file, function.file);
  function.was_called = true;
  state_.work.spend(call.variants.size() * (function.parameters.size() + 4));
  StringMap<Alternatives> arguments = bind_arguments(function.parameters, call.variants);
  state_.calls.push_back(std::move(call));
  if (head.name == "macro") {
    const Override bound(state_.macro_arguments, &arguments);
    run_block(function.script, function.position + 1, head.end);
  } else {
    const Override bound(state_.macro_arguments, nullptr);
    const Override path(state_.path, state_.path);
    Variables& variables = state_.variables;
    variables.open_scope(state_.path);
    for (auto& [name, value] : arguments) variables.define(name, std::move(value));
    const std::string& defining_file = state_.folders.tree().files[function.file].path;
    variables.define("CMAKE_CURRENT_FUNCTION_LIST_DIR", source_path(parent_folder(defining_file)));
    run_block(function.script, function.position + 1, head.end);
    variables.close_scope();
  }
  state_.calls.pop_back();
}

}  // namespace assay::resolve::cmake
