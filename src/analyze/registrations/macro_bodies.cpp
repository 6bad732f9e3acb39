#include "analyze/registrations/macro_bodies.h"

#include <algorithm>

#include <re2/re2.h>

#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr int kMostMeasuredDepth = 32;

bool starts_declaration(const MacroToken& token) {
  return is_one_of(token.text, {"class", "struct", "enum", "template", "typedef", "using", "extern",
                                "friend", "static_assert"});
}

bool is_function(resolve::TokenSpan body) {
  return body.size() > 2 && body.back().is("}") && resolve::is_word(body[0]) &&
         resolve::is_word(body[1]) && !is_one_of(body[0].text, {"case", "else", "do", "namespace"});
}

/// The statement at `at`, which is moved to its last token.
bool is_object(resolve::TokenSpan body, size_t& at) {
  const MacroToken& first = body[at];
  const bool is_type = first.is("class") || first.is("struct");
  const bool may_be = !starts_declaration(first) && !is_one_of(first.text, {"do", "if", "for"});
  bool is_marked = false;
  int words = 0;
  for (; at < body.size() && !body[at].is(";"); ++at) {
    const MacroToken& token = body[at];
    words += static_cast<int>(resolve::is_word(token) && (at == 0 || !body[at - 1].is("##")));
    is_marked =
        is_marked || token.is("static") || (token.is("=") && words > 1) ||
        (words > 0 && mentions_registering(token.text) && !resolve::opens_at(body, at + 1, "("));
    if (!token.is("(") && !token.is("{")) continue;
    const bool opens_function = token.is("{") && at > 0 && body[at - 1].is(")");
    const resolve::TokenSpan content = resolve::inside(body, at);
    at += content.size() + 1;
    if (std::ranges::count(content, "constructor", &MacroToken::text) > 0) return true;
    if (is_type && token.is("{")) return at + 1 < body.size() && resolve::is_word(body[at + 1]);
    if (opens_function && !resolve::opens_at(body, at + 1, "(")) return false;
  }
  // One word alone only spells a name.
  return may_be && is_marked && words > 1;
}

bool defines_object(resolve::TokenSpan body) {
  for (size_t at = 0; at < body.size(); ++at) {
    if (body[at].is("namespace")) {
      while (at < body.size() && !body[at].is("{")) ++at;
    } else if (!body[at].is("}") && is_object(body, at)) {
      return true;
    }
  }
  return false;
}

bool makes_named(const resolve::PlacedMacro& macro) {
  const auto allocates = [](const MacroToken& token) {
    return is_one_of(token.text, {"new", "make_unique", "make_shared"});
  };
  return std::ranges::count(macro.body, "#", &MacroToken::text) > 0 &&
         std::ranges::any_of(macro.body, allocates);
}

}  // namespace

void MacroBodies::add_word(std::string_view word, BodyTraits& traits) const {
  static const RE2 kTelling("(?i)regist|factory|creat|add|insert|emplace|push_back|^new$");
  if (word == "register" || !RE2::PartialMatch(word, kTelling)) return;
  const Words words = name_words(word);
  const bool is_registry = std::ranges::any_of(
      words, [](std::string_view part) { return is_register_word(part) || part == "factory"; });
  if (is_registry && vocabulary_.is_about_tooling(words)) traits.is_excluded = true;
  const bool may_be_hardware = std::ranges::count(words, "register") > 0 &&
                               vocabulary_.is_about_hardware(words) &&
                               vocabulary_.kind(words).empty();
  if (is_registry && !may_be_hardware) traits.names_registry = true;
  traits.adds =
      traits.adds || std::ranges::any_of(words, [](std::string_view part) {
        return is_one_of(part, {"add", "insert", "emplace", "push", "creator", "create", "new"});
      });
}

void MacroBodies::add(const resolve::PlacedMacro& macro, BodyTraits& result, int depth) {
  const resolve::MacroTokens& body = macro.body;
  if (body.empty()) return;
  result.only_declares = result.only_declares && (starts_declaration(body[0]) || is_function(body));
  result.defines_object = result.defines_object || defines_object(body);
  result.is_excluded = result.is_excluded || body[0].is("extern");
  result.makes_named = result.makes_named || makes_named(macro);
  int braces = 0;
  for (const MacroToken& token : body) {
    braces += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    if (!resolve::is_word(token) || macro.parameter(token.text) >= 0) continue;
    if (table_.named(token.text).empty()) {
      add_word(token.text, result);
    } else if (!is_diagnostic_name(token.text)) {
      const BodyTraits inner = traits(token.text, depth + 1);
      result.names_registry = result.names_registry || inner.names_registry;
      result.adds = result.adds || inner.adds;
      result.defines_object = result.defines_object || (braces == 0 && inner.defines_object);
      result.is_excluded = result.is_excluded || inner.is_excluded;
    }
  }
}

BodyTraits MacroBodies::traits(std::string_view name, int depth) {
  if (depth > kMostMeasuredDepth) return {};
  // The entry stands in for the result while a macro that uses itself is read.
  if (const auto [entry, is_new] = known_.try_emplace(name); !is_new) return entry->second;
  BodyTraits result;
  for (const resolve::PlacedMacro* macro : table_.named(name)) add(*macro, result, depth);
  return known_[name] = result;
}

}  // namespace assay::analyze
