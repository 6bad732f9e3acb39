#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "resolve/cmake/expansion.h"
#include "resolve/cmake/operations.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Place = Variables::Place;
/// The new values of the variables that one command sets.
using Changes = std::map<std::string, Alternatives>;

/// No variable of CMake's can have this name.
constexpr std::string_view kKeepsNormalVariables = "policy CMP0126";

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
      const bool is_union = variant.is_union || subject.is_union;
      for (auto& [name, text] : operation.results) {
        // A length, or one item, depends on what the list really holds.
        const bool is_list = has_items(text) || (has_subject && name == variant.words[1]);
        changes[name].push_back({.guard = guard,
                                 .text = is_union && !is_list ? uncomputed(name) : std::move(text),
                                 .is_open = variant.is_open || subject.is_open,
                                 .is_union = is_union && is_list});
      }
    }
  }
  commit(state, changes, has_subject ? Place::kGrown : Place::kCurrent);
}

/// Without FORCE the value is a default, and yields to any that the variable has.
Alternatives where_unset(State& state, const std::string& name, const Binding* old,
                         Alternatives value) {
  Guard unset = old == nullptr ? kAlways : kNever;
  for (const Alternative& alternative : old == nullptr ? Alternatives() : old->alternatives) {
    if (alternative.is_unset || alternative.text == unknown(name))
      unset = state.guards.either(unset, alternative.guard);
  }
  for (Alternative& alternative : value)
    alternative.guard = state.guards.both(alternative.guard, unset);
  return value;
}

/// A variable that was unset, or set under some condition only, holds a copy of the cache entry's
/// value. Once the entry changes, a value equal to its old one can no longer be trusted.
void doubt_copies(State& state, const std::string& name) {
  const Binding* cached = state.variables.find_cached(name);
  if (cached == nullptr || !state.variables.is_local(name)) return;
  Alternatives copies = state.read(name);
  std::erase_if(copies, [&](const Alternative& own) {
    return std::ranges::count(cached->alternatives, own.text, &Alternative::text) == 0;
  });
  for (Alternative& copy : copies) copy = {copy.guard, unknown(name)};
  if (!copies.empty()) state.variables.assign(name, std::move(copies), state.path);
}

void set_cached(State& state, const std::string& name, Alternatives value, bool is_forced) {
  Variables& variables = state.variables;
  if (!is_forced) {
    for (Alternative& alternative : value) alternative.is_open = true;
  }
  const bool is_hidden = variables.is_local(name);
  if (state.reach != Reach::kNo) {
    if (is_forced) doubt_copies(state, name);
    variables.assign(
        name, is_forced ? value : where_unset(state, name, variables.find_cached(name), value),
        state.path, Place::kCache);
    if (!is_hidden) return;
  }
  // Under the policy CMP0126 a normal variable goes on hiding the entry.
  const bool replaces = is_forced && state.read(kKeepsNormalVariables).back().text != "NEW";
  variables.assign(name, replaces ? value : where_unset(state, name, variables.find(name), value),
                   state.path);
}

/// Unsetting a variable shows the cache entry that it hid.
void reveal_cached(State& state, Changes& changes) {
  for (auto& [name, value] : changes) {
    const Binding* cached = state.variables.find_cached(name);
    if (cached == nullptr) continue;
    Alternatives shown;
    for (const Alternative& alternative : value) {
      if (!alternative.is_unset) shown.push_back(alternative);
      for (Alternative entry : alternative.is_unset ? cached->alternatives : Alternatives()) {
        entry.guard = state.guards.both(entry.guard, alternative.guard);
        shown.push_back(std::move(entry));
      }
    }
    value = std::move(shown);
  }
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
                                      variant.is_open, words.size() == 1, variant.is_union});
  }
  if (cache != arguments.end() && command.name == "set") {
    const bool is_forced = std::any_of(cache, arguments.end(), [](const CMakeArgument& argument) {
      return argument.is("FORCE") || argument.is("INTERNAL");
    });
    for (auto& [name, value] : changes) {
      for (Alternative& alternative : value) alternative.is_unset = false;
      set_cached(state, name, std::move(value), is_forced);
    }
  } else if (cache != arguments.end()) {
    for (auto& [name, value] : changes) {
      if (state.reach == Reach::kNo || state.variables.find_cached(name) == nullptr) continue;
      doubt_copies(state, name);
      state.variables.assign(name, std::move(value), state.path, Place::kCache);
    }
  } else {
    reveal_cached(state, changes);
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
    value.is_union = variant.is_union && has_items(value.text);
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
      // This form also splits a quoted list.
      Words items = list_items(join(Words(words.begin() + kSignatureWords, words.end()), ";"));
      std::erase(items, "");
      parse_arguments(words.first(kSignatureWords), items, variant, changes);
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

void run_policy(State& state, const CMakeCommand& command) {
  static const RE2 newest(R"((\d{1,4})\.(\d{1,4})(?:\.\d+)*$)");
  constexpr std::pair kFirstVersion(3, 21);
  const Words words = expand(state, command.arguments).front().words;
  std::string setting(word_after(words, "CMP0126"));
  std::pair version(0, 0);
  if (RE2::PartialMatch(word_after(words, "VERSION"), newest, &version.first, &version.second))
    setting = version >= kFirstVersion ? "NEW" : "OLD";
  if (setting == "NEW" || setting == "OLD") state.variables.define(kKeepsNormalVariables, setting);
}

/// set_property(CACHE NAME PROPERTY VALUE ...) is another way to force an entry.
void run_cache_property(State& state, const CMakeCommand& command) {
  for (const Variant& variant : expand(state, command.arguments)) {
    const Words& words = variant.words;
    if (words.size() < 4 || word_after(words, "PROPERTY") != "VALUE" || state.reach == Reach::kNo)
      continue;
    const bool is_plain = words[2] == "PROPERTY";
    state.variables.assign(
        words[1],
        {{variant.guard, is_plain ? join_list(std::span(words).subspan(4)) : uncomputed(words[1])}},
        state.path, Place::kCache);
  }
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
  } else if (name == "cmake_minimum_required" || name == "cmake_policy") {
    run_policy(state, command);
  } else if (name == "set_property" && mode == "CACHE") {
    run_cache_property(state, command);
  } else if (name == "cmake_parse_arguments") {
    run_parse_arguments(state, command);
  } else {
    return false;
  }
  return true;
}

}  // namespace assay::resolve::cmake
