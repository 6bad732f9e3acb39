#include "analyze/registrations/discovery.h"

#include <algorithm>

#include "analyze/registrations/chains.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

bool is_called_macro(const resolve::PlacedMacro& macro, size_t at) {
  const std::string_view name = macro.body[at].text;
  const bool is_pasted = at > 0 && macro.body[at - 1].is("##");
  return resolve::opens_at(macro.body, at + 1, "(") && is_macro_case(name) && !is_pasted &&
         macro.parameter(name) < 0;
}

/// A macro in the middle of a statement only spells a part of it, such as a variable's name.
bool starts_statement(resolve::TokenSpan body, size_t at) {
  return at == 0 || is_one_of(body[at - 1].text, {";", "{", "}", ")", "else"}) ||
         is_macro_case(body[at - 1].text);
}

bool is_whole_argument(resolve::TokenSpan body, size_t at) {
  return at > 0 && at + 1 < body.size() && is_one_of(body[at - 1].text, {"(", ","}) &&
         is_one_of(body[at + 1].text, {")", ","});
}

/// Whether a definition makes up the name that it hands on, as in `name##_grad` or `"fixed"`.
bool makes_name(const resolve::PlacedMacro& macro, size_t at) {
  const std::vector<resolve::TokenSpan> arguments = resolve::read_call(macro.body, at).arguments;
  if (arguments.empty()) return false;
  return std::ranges::any_of(arguments[0], [](const MacroToken& t) { return t.is("##"); }) ||
         std::ranges::any_of(
             arguments, [](resolve::TokenSpan a) { return !resolve::first_literal(a).empty(); });
}

}  // namespace

Discovery::Discovery(const Context& context, const resolve::MacroTable& table,
                     const Vocabulary& vocabulary, const resolve::NameSet& known,
                     const resolve::NameSet& by_structure)
    : table_(table),
      vocabulary_(vocabulary),
      bodies_(table, vocabulary),
      is_enabled_(context.config["discovery"]["enabled"].boolean_or(true)) {
  if (!is_enabled_) return;
  resolve::NameSet seen = known;
  const auto consider = [&](std::string_view name) {
    if (!seen.insert(name).second) return;
    const Places places = judge(name);
    if (places.namespaces || places.registering_functions) places_[name] = places;
  };
  for (const std::string_view name : by_structure) {
    if (seen.insert(name).second)
      places_[name] = {.namespaces = true, .registering_functions = true};
  }
  for (const File& file : context.tree.files) {
    if (!file.facts.macros) continue;
    for (const MacroUse& use : file.facts.macros->uses) {
      written_.insert(use.name);
      consider(use.name);
    }
  }
  for (const resolve::PlacedMacro& macro : table.all()) {
    if (macro.definition->takes_arguments()) consider(macro.definition->name);
    for (size_t at = 0; at < macro.body.size(); ++at) {
      if (is_called_macro(macro, at)) consider(macro.body[at].text);
    }
  }
  for (const resolve::PlacedMacro& macro : table.all()) {
    if (!places_.contains(macro.definition->name)) continue;
    if (is_namesake(macro) || is_wrapper(macro, context.tree)) expanded_.insert(&macro);
  }
}

Discovery::Places Discovery::judge(std::string_view name) {
  const bool is_defined = !table_.named(name).empty();
  if (!is_defined && (name.starts_with('_') || name.ends_with('_'))) return {};
  if (!is_defined && !mentions_registering(name) && !is_macro_case(name)) return {};
  const Words words = name_words(name);
  if (vocabulary_.is_excluded(words)) return {};
  const bool has_noun = !vocabulary_.kind(words).empty();
  const bool says_register = std::ranges::any_of(words, [&](std::string_view word) {
    return word == "reg" || is_registry_noun(word) ? has_noun : is_register_word(word);
  });
  const Candidate candidate{name, words, bodies_.traits(name), is_defined, has_noun};
  return says_register ? judge_registering_name(candidate) : judge_other_name(candidate);
}

Discovery::Places Discovery::judge_other_name(const Candidate& candidate) const {
  const auto& [name, words, body, is_defined, has_noun] = candidate;
  const bool adds =
      !is_defined && has_noun && words.size() == 2 && std::ranges::count(words, "add") > 0;
  // It names a kernel and hands out a way to make one, for a list elsewhere to collect.
  const bool describes = is_defined && vocabulary_.kind(words) == "kernel" && body.makes_named;
  const bool makes =
      adds || describes ||
      (vocabulary_.defines_creator(words) && (!is_defined || body.adds || !body.only_declares));
  const bool uses_registry = body.names_registry && !body.is_excluded && !is_diagnostic_name(name);
  return {.namespaces = makes || (uses_registry && body.defines_object),
          .registering_functions = uses_registry,
          .rests_on_body = !makes};
}

Discovery::Places Discovery::judge_registering_name(const Candidate& candidate) const {
  const auto& [name, words, body, is_defined, has_noun] = candidate;
  const bool acts = body.names_registry || body.adds || body.defines_object;
  if (is_defined && !acts && (body.only_declares || !has_noun)) return {};
  if (!body.names_registry && !has_noun && vocabulary_.is_about_hardware(words)) return {};
  // In mixed case it could be a function, unless the tree says otherwise.
  const bool is_macro = is_defined || is_macro_case(name);
  const bool is_sure = is_macro && (has_noun || body.names_registry);
  return {.namespaces = is_macro || has_noun,
          .classes = is_sure,
          .registering_functions = is_macro,
          .functions = is_sure};
}

bool Discovery::is_namesake(const resolve::PlacedMacro& macro) {
  if (!places_.at(macro.definition->name).rests_on_body) return false;
  BodyTraits own;
  bodies_.add(macro, own);
  return !own.names_registry;
}

bool Discovery::is_public(std::string_view name) const {
  const auto found = places_.find(name);
  if (found == places_.end() || !found->second.namespaces) return false;
  if (!is_macro_case(name) && table_.named(name).empty()) return false;
  return written_.contains(name) ||
         (!name.starts_with('_') && !vocabulary_.is_internal(name_words(name)));
}

/// A header's macro that only hands its name on is the framework's own way to register. One that a
/// source file defines, that makes names up or that adds a backend, is a shorthand for the macro
/// below it.
bool Discovery::is_wrapper(const resolve::PlacedMacro& macro, const Tree& tree) const {
  const std::string_view name = macro.definition->name;
  if (!macro.definition->takes_arguments()) return macro.body.size() > 1;
  const bool is_shorthand = !is_header(tree.files[macro.file].path) || !mentions_registering(name);
  const resolve::MacroTokens& body = macro.body;
  resolve::NameSet called;
  for (size_t at = 0; at < body.size(); ++at) {
    const std::string_view inner = body[at].text;
    if (inner == name || macro.parameter(inner) >= 0 || !places_.contains(inner)) continue;
    if (!resolve::opens_at(body, at + 1, "(")) {
      if (is_whole_argument(body, at) && is_public(inner)) return true;
      continue;
    }
    if (is_public(inner) && starts_statement(body, at) &&
        (is_shorthand || !called.insert(inner).second || makes_name(macro, at) ||
         !read_chain(resolve::read_call(body, at), vocabulary_).backends.empty())) {
      return true;
    }
    at += resolve::inside(body, at + 1).size();
  }
  return false;
}

resolve::NameSet Discovery::names() const {
  resolve::NameSet names;
  for (const auto& [name, places] : places_) names.insert(name);
  return names;
}

bool Discovery::stops_at(std::string_view name, const resolve::PlacedMacro* definition) const {
  const auto found = places_.find(name);
  if (found == places_.end()) return false;
  return definition == nullptr ? !found->second.rests_on_body : !expanded_.contains(definition);
}

bool Discovery::accepts(std::string_view name, const MacroUse& use, const Place& place) const {
  const auto found = places_.find(name);
  if (found == places_.end()) return false;
  if (name != use.name && vocabulary_.is_excluded(name_words(use.name))) return false;
  const Places& places = found->second;
  if (place.scope == MacroUse::Scope::kNamespace) return places.namespaces;
  if (place.scope == MacroUse::Scope::kClass) return places.classes;
  return places.functions || (places.registering_functions && mentions_registering(place.function));
}

}  // namespace assay::analyze
