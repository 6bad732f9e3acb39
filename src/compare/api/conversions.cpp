#include "compare/api/conversions.h"

#include <algorithm>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::compare {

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

bool converts_to(std::string from, std::string to) {
  static const RE2 const_reference("^const (.*) &$");
  RE2::Replace(&from, const_reference, R"(\1)");
  RE2::Replace(&to, const_reference, R"(\1)");
  return to == "optional < " + from + " >" || (from == "string" && to == "string_view") ||
         (from == "const char *" && is_one_of(to, {"string", "string_view"}));
}

std::string with_defaults(const Declared& where, const std::string& type) {
  static const RE2 defaulted(R"((\w+) = ([\w: ]+)[,>])");
  static const RE2 word(R"((\W*)(\w*))");
  const Declaration* owner = where.surface.find_type(where.declaration.scope(), "");
  const std::string heads = where.declaration.signature.template_head +
                            (owner != nullptr ? owner->signature.template_head : "");
  StringMap<std::string> defaults;
  re2::StringPiece rest = heads;
  for (std::string name, value; RE2::FindAndConsume(&rest, defaulted, &name, &value);)
    defaults.emplace(name, value);
  std::string result;
  rest = type;
  for (std::string signs, name; !rest.empty() && RE2::Consume(&rest, word, &signs, &name);) {
    if (signs.empty() && name.empty()) break;
    const auto found = defaults.find(name);
    result.append(signs).append(found == defaults.end() ? name : found->second);
  }
  return result;
}

}  // namespace assay::compare
