#include "compare/api/stand_ins.h"

#include <algorithm>

#include "compare/api/type_match.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostScopesSearched = 64;
constexpr size_t kMostOverloadsTried = 64;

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

/// Outside its enum, an enumerator is used as a constant or a macro is.
Declarations constants_like(const Declaration& old, const Surface& surface) {
  Declarations found;
  if (old.is_type() || old.is_callable()) return found;
  const std::string& name = old.bare_name.empty() ? old.qualified_name : old.bare_name;
  for (const auto* all : {&surface.enumerators(name), &surface.named(name)}) {
    for (const Declaration& one : *all) {
      if (one.is_listed && one.qualified_name != old.qualified_name) found.push_back(&one);
    }
  }
  return found;
}

const std::vector<Declaration>& targets_of(const Surface& surface, const Declaration& link) {
  const std::string& target = link.signature.type;
  return surface.find(target.substr(0, target.find('<')), link.scope());
}

bool is_abstract_with_factory(const Surface& surface, const Declaration& record) {
  const std::string prefix = record.qualified_name + "::";
  bool is_abstract = false;
  bool has_factory = false;
  for (auto named = surface.declarations().lower_bound(prefix);
       named != surface.declarations().end() && named->first.starts_with(prefix); ++named) {
    for (const Declaration& one : named->second) {
      if (one.kind != "method" || one.scope() != record.qualified_name) continue;
      is_abstract |= one.has(Symbol::kPure);
      if (!one.has(Symbol::kStatic) || !one.is_listed) continue;
      const std::string result = canonical_type({surface, one}, one.signature.type, true);
      has_factory |= std::ranges::count(split(result, ' '), record.qualified_name) != 0;
    }
  }
  return is_abstract && has_factory;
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
  if (found.empty()) found = constants_like(old.declaration, surface);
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

bool derives_from(const Surface& surface, const Declaration& record, std::string_view base,
                  const Declaration* parent) {
  Declarations open = {&record};
  for (size_t next = 0; next < open.size() && next < kMostScopesSearched; ++next) {
    const Declaration& one = *open[next];
    for (const std::string& name : one.bases) {
      const Declaration* found = surface.find_type(name, one.scope());
      if (parent != nullptr ? found == parent : last_name_part(name) == last_name_part(base))
        return true;
      if (found != nullptr) open.push_back(found);
    }
  }
  return false;
}

size_t least_arguments(const Declaration& function) {
  const auto& all = function.signature.parameters;
  const auto is_optional = [](const Signature::Parameter& one) {
    return !one.default_value.empty() || contains(one.type, "...");
  };
  return static_cast<size_t>(std::ranges::find_if(all, is_optional) - all.begin());
}

bool has_shorter_overload(const Declared& before, const Declared& after, size_t count) {
  const std::vector<Declaration>& all = after.surface.named(after.declaration.qualified_name);
  const Signature& was = before.declaration.signature;
  const auto serves = [&](const Declaration& one) {
    const Signature& is = one.signature;
    const TypeMatch types(before, {after.surface, one});
    if (!one.is_listed || !one.is_callable() || least_arguments(one) > count ||
        is.parameters.size() < count || !types.is_same(was.type, is.type))
      return false;
    for (size_t at = 0; at < count; ++at) {
      if (types.for_argument(was.parameters[at].type, is.parameters[at].type) != Breaks::kNo)
        return false;
    }
    return true;
  };
  return all.size() <= kMostOverloadsTried && std::ranges::any_of(all, serves);
}

Breaks for_overrides(const Surface& surface, const Declaration& record) {
  const auto [known, is_new] = surface.factories().try_emplace(record.qualified_name);
  if (is_new) known->second = is_abstract_with_factory(surface, record);
  return known->second ? Breaks::kUnknown : Breaks::kYes;
}

}  // namespace assay::compare
