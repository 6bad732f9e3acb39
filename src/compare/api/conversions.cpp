#include "compare/api/conversions.h"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::compare {
namespace {

std::string with_words_replaced(const std::string& text, const StringMap<std::string>& others) {
  static const RE2 word(R"((\W*)(\w*))");
  std::string result;
  re2::StringPiece rest = text;
  for (std::string signs, name; !rest.empty() && RE2::Consume(&rest, word, &signs, &name);) {
    if (signs.empty() && name.empty()) break;
    const auto found = others.find(name);
    result.append(signs).append(found == others.end() ? name : found->second);
  }
  return result;
}

/// With `wide` for the standard aliases that have 64 bits on 64-bit platforms.
std::string with_wide_integers(std::string type, const std::string& wide) {
  static const RE2 without_sign(R"(\b(size|uint(64|ptr|max))_t\b)");
  static const RE2 with_sign(
      R"(\b(ssize|ptrdiff|off|time|int(64|ptr|max))_t\b|\bstream(size|off)\b)");
  RE2::GlobalReplace(&type, without_sign, "unsigned " + wide);
  RE2::GlobalReplace(&type, with_sign, wide);
  return type;
}

}  // namespace

bool deduces(std::string_view pattern, std::string_view type) {
  const size_t at = pattern.find('$');
  if (at == std::string_view::npos || contains(type, "$")) return false;
  const std::string_view tail = pattern.substr(std::min(pattern.find(' ', at), pattern.size()));
  if (pattern.starts_with("const $") && tail == " &")
    return !type.ends_with('&') || type.starts_with("const ");
  if (at == 0 && tail == " &&") return true;
  return type.starts_with(pattern.substr(0, at)) && type.ends_with(tail);
}

bool generalizes(std::string wide, const std::string& type) {
  static const RE2 last_parameter(R"( , (?:\$\d+|[A-Z]\w*) >)");
  while (wide.size() > type.size() && RE2::Replace(&wide, last_parameter, " >")) {
    if (wide == type) return true;
  }
  return false;
}

std::string value_type(std::string type) {
  if (!type.ends_with('&')) return type;
  type.resize(std::min(type.size(), type.rfind(' ')));
  if (type.ends_with("* const")) return type.substr(0, type.rfind(' '));
  return type.starts_with("const ") && !type.ends_with('*') ? type.substr(type.find(' ') + 1)
                                                            : type;
}

bool may_be_one_type(const std::string& a, const std::string& b) {
  static const RE2 integer(R"((?:(?:unsigned|signed|short|int|long) ?)+)");
  static const RE2 foreign_alias(R"(\w+_t)");
  static const RE2 distinct(R"((wchar|char\d+|nullptr)_t)");
  const auto may_name = [](const std::string& alias, const std::string& type) {
    return RE2::FullMatch(alias, foreign_alias) && !RE2::FullMatch(alias, distinct) &&
           RE2::FullMatch(type, integer);
  };
  return std::ranges::any_of(std::array{"long", "long long"}, [&](const char* wide) {
    const std::string first = with_wide_integers(a, wide);
    const std::string second = with_wide_integers(b, wide);
    return first == second || may_name(first, second) || may_name(second, first);
  });
}

bool converts_to(const std::string& from, const std::string& to) {
  return to == "optional < " + from + " >" || (from == "string" && to == "string_view") ||
         (from == "const char *" && is_one_of(to, {"string", "string_view"}));
}

std::string with_defaults(const Declared& where, const std::string& type) {
  static const RE2 defaulted(R"((\w+) = ([\w: ]+)[,>])");
  const Declaration* owner = where.surface.find_type(where.declaration.scope(), "");
  const std::string heads = where.declaration.signature.template_head +
                            (owner != nullptr ? owner->signature.template_head : "");
  StringMap<std::string> defaults;
  re2::StringPiece rest = heads;
  for (std::string name, value; RE2::FindAndConsume(&rest, defaulted, &name, &value);)
    defaults.emplace(name, value);
  return with_words_replaced(type, defaults);
}

Declaration with_renamed_parameters(const Declared& before, const Declared& after) {
  const auto names = [](const Declared& member) {
    const Declaration* owner = member.surface.find_type(member.declaration.scope(), "");
    return template_names(owner == nullptr ? "" : owner->signature.template_head);
  };
  Declaration one = before.declaration;
  if (one.qualified_name != after.declaration.qualified_name) return one;
  const std::vector<std::string> were = names(before);
  const std::vector<std::string> are = names(after);
  StringMap<std::string> renamed;
  for (size_t at = 0; at < std::min(were.size(), are.size()); ++at) {
    if (std::ranges::count(are, were[at]) == 0) renamed.emplace(were[at], are[at]);
  }
  if (renamed.empty()) return one;
  one.signature.type = with_words_replaced(one.signature.type, renamed);
  for (Signature::Parameter& parameter : one.signature.parameters) {
    parameter.type = with_words_replaced(parameter.type, renamed);
    parameter.default_value = with_words_replaced(parameter.default_value, renamed);
  }
  return one;
}

}  // namespace assay::compare
