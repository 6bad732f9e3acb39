#include <algorithm>
#include <map>

#include "resolve/cmake/expansion.h"
#include "resolve/cmake/operations.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Place = Variables::Place;
/// The new values of the variables that one command sets.
using Changes = std::map<std::string, Alternatives>;

void commit(State& state, Changes& changes, Place place) {
  for (auto& [name, value] : changes)
    state.variables.assign(name, std::move(value), state.path, place);
}

void run_operation(State& state, const CMakeCommand& command, void (*apply)(Operation&),
                   bool has_subject) {
  Changes changes;
  for (const Variant& variant : expand(state, command.arguments)) {
    if (variant.words.size() < 2) continue;
    for (const Alternative& subject :
         has_subject ? state.read(variant.words[1]) : Alternatives(1)) {
      const Guard guard = state.guards.both(variant.guard, subject.guard);
      if (!state.allows(guard)) continue;
      state.work.spend(1);
      Operation operation{state, variant.words, subject.text};
      apply(operation);
      for (auto& [name, text] : operation.results) {
        changes[name].push_back({guard, std::move(text), variant.is_open || subject.is_open});
      }
    }
  }
  commit(state, changes, has_subject ? Place::kGrown : Place::kCurrent);
}

/// Without FORCE the value is a default, and yields to any that the variable has.
void set_cached(State& state, const std::string& name, Alternatives value, bool is_forced) {
  if (!is_forced) {
    if (const Binding* old = state.variables.find(name)) {
      Guard unset = kNever;
      for (const Alternative& alternative : old->alternatives) {
        if (alternative.is_unset || alternative.text == unknown(name)) {
          unset = state.guards.either(unset, alternative.guard);
        }
      }
      for (Alternative& alternative : value)
        alternative.guard = state.guards.both(alternative.guard, unset);
    }
    for (Alternative& alternative : value) alternative.is_open = true;
  }
  const bool is_global = state.reach != Reach::kNo && !state.variables.is_local(name);
  state.variables.assign(name, std::move(value), state.path,
                         is_global ? Place::kCache : Place::kCurrent);
}

void run_set(State& state, const CMakeCommand& command) {
  const auto& arguments = command.arguments;
  const auto cache = std::ranges::find_if(arguments, [](auto& a) { return a.is("CACHE"); });
  const bool is_parent = arguments.back().is("PARENT_SCOPE");
  Changes changes;
  for (Variant& variant : expand(
           state, {arguments.begin(), is_parent && cache == arguments.end() ? cache - 1 : cache})) {
    if (variant.words.empty()) continue;
    Words& words = variant.words;
    if (words.size() > 2) std::erase(words, unknown(words.front()));
    if (words.empty()) continue;
    changes[words.front()].push_back({variant.guard, join_list(std::span(words).subspan(1)),
                                      variant.is_open, words.size() == 1});
  }
  if (cache != arguments.end() && command.name == "set") {
    const bool is_forced = std::any_of(cache, arguments.end(), [](const CMakeArgument& argument) {
      return argument.is("FORCE") || argument.is("INTERNAL");
    });
    for (auto& [name, value] : changes) set_cached(state, name, std::move(value), is_forced);
  } else if (cache == arguments.end()) {
    const std::string itself = unknown(arguments.front().text);
    const bool grows =
        std::ranges::any_of(arguments, [&](auto& a) { return contains(a.text, itself); });
    commit(state, changes, is_parent ? Place::kParent : grows ? Place::kGrown : Place::kCurrent);
  }
}

struct Keyword {
  enum class Kind : uint8_t { kOption, kOneValue, kManyValues };

  Kind kind;
  std::vector<std::string_view> values;
};

/// `signature` is the prefix, then the lists of options, one-value and many-value keywords.
void parse_arguments(std::span<const std::string> signature, std::span<const std::string> words,
                     const Variant& variant, Changes& changes) {
  using enum Keyword::Kind;
  std::map<std::string, Keyword, ShorterFirst> keywords;
  for (const Keyword::Kind kind : {kOption, kOneValue, kManyValues}) {
    for (std::string& name : list_items(signature[1 + static_cast<size_t>(kind)])) {
      keywords.emplace(std::move(name), Keyword{kind});
    }
  }
  Keyword* const unparsed =
      &keywords.emplace("UNPARSED_ARGUMENTS", Keyword{kManyValues}).first->second;
  Keyword* current = unparsed;
  for (const std::string& word : words) {
    if (const auto found = keywords.find(word); found != keywords.end()) {
      current = &found->second;
      if (current->kind != kOption) continue;
    }
    current->values.push_back(word);
    if (current->kind != kManyValues) current = unparsed;
  }
  const bool may_hold_more = std::ranges::any_of(
      unparsed->values, [](std::string_view word) { return word.starts_with("${ARG"); });
  for (const auto& [suffix, keyword] : keywords) {
    const std::string name = signature.front() + "_" + suffix;
    const bool is_absent = keyword.values.empty();
    Alternative value{variant.guard, join_list(keyword.values), variant.is_open, is_absent};
    if (keyword.kind == kOption)
      value = {variant.guard, is_absent ? "FALSE" : "TRUE", variant.is_open};
    if (is_absent && may_hold_more) value = {variant.guard, unknown(name)};
    changes[name].push_back(std::move(value));
  }
}

void run_parse_arguments(State& state, const CMakeCommand& command) {
  constexpr size_t kSignatureWords = 4;
  Changes changes;
  const bool reads_call = command.arguments.front().is("PARSE_ARGV");
  for (const Variant& variant : expand(state, command.arguments)) {
    const std::span<const std::string> words = variant.words;
    if (words.size() < kSignatureWords + (reads_call ? 2 : 0)) continue;
    state.work.spend(words.size());
    if (!reads_call) {
      parse_arguments(words.first(kSignatureWords), words.subspan(kSignatureWords), variant,
                      changes);
    } else if (!state.calls.empty()) {
      const auto skipped = static_cast<size_t>(to_integer(words[1]).value_or(0));
      for (const Variant& call : state.calls.back().variants) {
        const auto given = std::span(call.words).subspan(std::min(skipped, call.words.size()));
        parse_arguments(words.subspan(2, kSignatureWords), given, call, changes);
      }
      break;
    }
  }
  commit(state, changes, Place::kCurrent);
}

bool sets_variable(std::string_view file_mode) {
  return file_mode.starts_with("GLOB") || file_mode.ends_with("_PATH") ||
         file_mode.starts_with("SHA") ||
         is_one_of(file_mode, {"READ", "STRINGS", "MD5", "SIZE", "TIMESTAMP"});
}

}  // namespace

const std::string& Operation::word(size_t at) const {
  static const std::string none;
  return at < words.size() ? words[at] : none;
}

bool run_assignment(State& state, const CMakeCommand& command) {
  if (command.arguments.empty()) return false;
  const std::string_view name = command.name;
  const std::string_view mode = command.arguments.front().text;
  if (name == "set" || name == "unset") {
    run_set(state, command);
  } else if (name == "list") {
    run_operation(state, command, apply_list, true);
  } else if (name == "string") {
    run_operation(state, command, apply_string, mode == "APPEND" || mode == "PREPEND");
  } else if (name == "file" && sets_variable(mode)) {
    run_operation(state, command, apply_file, false);
  } else if (name == "get_filename_component") {
    run_operation(state, command, apply_filename_component, false);
  } else if (name == "math") {
    run_operation(state, command, apply_math, false);
  } else if (name == "cmake_parse_arguments") {
    run_parse_arguments(state, command);
  } else {
    return false;
  }
  return true;
}

}  // namespace assay::resolve::cmake
