#include "compare/api/template_arity.h"

#include <algorithm>
#include <cstdint>

namespace assay::compare {
namespace {

Arity arity_of(std::string_view head) {
  Arity arity;
  bool is_optional = false;
  bool has_pack = false;
  int angles = 0;
  int brackets = 0;
  for (const char c : head) {
    brackets += (c == '(' || c == '{' ? 1 : 0) - (c == ')' || c == '}' ? 1 : 0);
    if (brackets > 0) continue;
    angles += (c == '<' ? 1 : 0) - (c == '>' ? 1 : 0);
    has_pack |= angles == 1 && !is_optional && c == '.';
    is_optional |= angles == 1 && (c == '=' || c == '.');
    if ((c != ',' || angles != 1) && (c != '>' || angles != 0)) continue;
    ++arity.most;
    arity.least += is_optional ? 0 : 1;
    is_optional = false;
  }
  if (has_pack) arity.most = SIZE_MAX;
  return arity;
}

}  // namespace

std::optional<Arity> class_arity(const Declared& one) {
  const std::vector<Declaration>& all = one.surface.named(one.declaration.qualified_name);
  if (std::ranges::count_if(all, [](auto& each) { return each.has(Symbol::kDefinition); }) != 1)
    return std::nullopt;
  Arity arity = arity_of(one.declaration.signature.template_head);
  for (const Declaration& other : all) {
    const Arity declared = arity_of(other.signature.template_head);
    if (declared.most == arity.most) arity.least = std::min(arity.least, declared.least);
  }
  return arity;
}

}  // namespace assay::compare
