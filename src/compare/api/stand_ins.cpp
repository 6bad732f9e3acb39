#include "compare/api/stand_ins.h"

#include <algorithm>

#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostScopesSearched = 64;

/// The operators of the same name in the namespaces of a free operator's operands.
Declarations found_by_operands(const Declared& old, const Surface& surface) {
  Declarations found;
  const Declaration& function = old.declaration;
  if (function.kind != "function" || is_identifier(function.name)) return found;
  for (const Signature::Parameter& parameter : function.signature.parameters) {
    const std::string type = canonical_type(old, parameter.type, true);
    for (const std::string_view word : split(type, ' ')) {
      const Declaration* operand = surface.find_type(std::string(word), "");
      if (operand == nullptr || operand->scope() == function.scope()) continue;
      for (const Declaration& one : surface.named(operand->scope() + "::" + function.name))
        found.push_back(&one);
    }
  }
  return found;
}

const std::vector<Declaration>& targets_of(const Surface& surface, const Declaration& link) {
  const std::string& target = link.signature.type;
  return surface.find(target.substr(0, target.find('<')), link.scope());
}

}  // namespace

Declarations inherited(const Surface& surface, const Declaration& member) {
  Declarations found;
  Declarations scopes = {surface.find_type(member.scope(), "")};
  if (const std::string owner = member.scope(); scopes[0] == nullptr && contains(owner, "::"))
    scopes =
        inherited(surface, {.name = std::string(last_name_part(owner)), .qualified_name = owner});
  for (size_t next = 0; next < std::min(scopes.size(), kMostScopesSearched); ++next) {
    const Declaration* scope = scopes[next];
    if (scope == nullptr) continue;
    const std::string name = member.has(Symbol::kConstructor)  ? scope->name
                             : member.has(Symbol::kDestructor) ? "~" + scope->name
                                                               : member.name;
    for (const Declaration& one : surface.named(scope->qualified_name + "::" + name)) {
      if (one.qualified_name != member.qualified_name && !one.is_closed()) found.push_back(&one);
    }
    if (!found.empty()) break;
    const std::string& meant = scope->signature.type;
    if (scope->kind == "alias")
      scopes.push_back(surface.find_type(meant.substr(0, meant.find('<')), scope->scope()));
    if (member.has(Symbol::kConstructor) || member.has(Symbol::kDestructor)) continue;
    for (const std::string& base : scope->bases)
      scopes.push_back(surface.find_type(base, scope->scope()));
  }
  return found;
}

Declarations stand_ins(const Declared& old, const Surface& surface) {
  Declarations found = inherited(surface, old.declaration);
  if (const Declaration* link = surface.find_using(old.declaration.qualified_name)) {
    for (const Declaration& one : targets_of(surface, *link)) {
      if (!one.is_closed() && (!one.is_record() || one.has(Symbol::kDefinition)))
        found.push_back(&one);
    }
  }
  return found.empty() ? found_by_operands(old, surface) : found;
}

const Declaration* link_to_outside(const Surface& surface, const Declaration& old) {
  const Declaration* link = surface.find_using(old.qualified_name);
  for (std::string scope = old.scope(); link == nullptr && !scope.empty();) {
    const std::vector<Declaration>& owners = surface.named(scope);
    if (!owners.empty() && owners.front().kind != "alias") return nullptr;
    link = owners.empty() ? surface.find_using(scope) : &owners.front();
    scope.resize(scope.size() - std::min(scope.size(), last_name_part(scope).size() + 2));
  }
  return link != nullptr && targets_of(surface, *link).empty() &&
                 contains(link->signature.type, "::")
             ? link
             : nullptr;
}

}  // namespace assay::compare
