#include "compare/api/removal.h"

#include <algorithm>

#include "compare/api/conversions.h"
#include "compare/api/stand_ins.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostOperatorsTried = 1024;

/// Whether the compiler declares what the class no longer does.
bool is_implicit(const Declared& member, const Surface& head) {
  const Declaration& old = member.declaration;
  if (old.has(Symbol::kDestructor)) return true;
  const auto& parameters = old.signature.parameters;
  if (!old.has(Symbol::kConstructor) && old.name != "operator=") return false;
  if (parameters.empty()) return head.named(old.qualified_name).empty();
  const std::string type = canonical_type(member, parameters.front().type, false);
  return parameters.size() == 1 &&
         (type == "const " + old.scope() + " &" || type == old.scope() + " &&");
}

std::vector<std::string> operands_of(const Declared& one) {
  std::vector<std::string> operands;
  if (one.declaration.kind == "method") operands.push_back(one.declaration.scope());
  for (const Signature::Parameter& parameter : one.declaration.signature.parameters)
    operands.push_back(value_type(canonical_type(one, parameter.type, true)));
  return operands;
}

/// Whether an operator of that name takes the same operands: a member of the first, or a function
/// around it.
bool has_operator(const Declared& old, const Surface& head, const std::string& name) {
  const std::vector<std::string> operands = operands_of(old);
  if (operands.empty()) return false;
  for (std::string scope = operands.front();;) {
    const std::vector<Declaration>& all = head.named(scope.empty() ? name : scope + "::" + name);
    const auto serves = [&](const Declaration& one) {
      return one.is_listed &&
             (one.name != old.declaration.name || one.kind != old.declaration.kind) &&
             operands_of({head, one}) == operands;
    };
    if (all.size() <= kMostOperatorsTried && std::ranges::any_of(all, serves)) return true;
    if (scope.empty()) return false;
    const size_t cut = scope.rfind("::");
    scope.resize(cut == std::string::npos ? 0 : cut);
  }
}

/// Whether the class of an operand has a friend of its name. Its parameters are not known.
bool may_be_friend(const Declared& old, const Surface& head) {
  const Declaration& one = old.declaration;
  if (!one.is_callable() || (one.kind == "method" && is_identifier(one.name))) return false;
  return std::ranges::any_of(operands_of(old), [&](const std::string& type) {
    return head.has_friend(type.substr(0, type.find(' ')), one.name);
  });
}

Breaks for_operator(const Declared& old, const Surface& head) {
  const std::string& name = old.declaration.name;
  if (!name.starts_with("operator") || is_identifier(name)) return Breaks::kYes;
  if (has_operator(old, head, name)) return Breaks::kNo;
  // From C++20 on, the compiler rewrites these.
  const bool is_order = is_one_of(name, {"operator<", "operator>", "operator<=", "operator>="});
  return (is_order && has_operator(old, head, "operator<=>")) ||
                 (name == "operator!=" && has_operator(old, head, "operator=="))
             ? Breaks::kUnknown
             : Breaks::kYes;
}

/// Whether a base of another library may declare it: it was an override, or the base is new.
bool may_be_inherited(const Declared& old, const Surface& head, const Declaration& owner) {
  const Declaration* was = old.surface.find_type(old.declaration.scope(), "");
  if (was == nullptr || old.declaration.has(Symbol::kConstructor)) return false;
  return std::ranges::any_of(owner.bases, [&](const std::string& base) {
    if (base.starts_with("std::") && std::ranges::any_of(old.declaration.name, is_upper))
      return false;
    return head.find_type(base, owner.scope()) == nullptr &&
           (old.declaration.has(Symbol::kOverride) ||
            !derives_from(old.surface, *was, base, nullptr));
  });
}

}  // namespace

Verdict judge_removal(const Declared& old, const Surface& head) {
  const Declaration& gone = old.declaration;
  const Declaration* owner = head.find_type(gone.scope(), "");
  const bool is_member = owner != nullptr && owner->is_listed && gone.is_callable();
  Verdict verdict;
  if (is_member && gone.has(Symbol::kDestructor) && gone.has(Symbol::kVirtual) &&
      owner->is_record() && owner->bases.empty()) {
    verdict.add("it is no longer virtual", true);
  } else if (is_member && is_implicit(old, head)) {
    verdict.add("the compiler declares it", false);
  } else if (is_member && may_be_inherited(old, head, *owner)) {
    verdict.add("a base from another library may have it", Breaks::kUnknown);
  } else if (std::ranges::any_of(old.surface.named(gone.qualified_name), &Declaration::is_switch)) {
    verdict.add("it is empty and depends on the build", Breaks::kUnknown);
  } else if (const Breaks breaks = for_operator(old, head); breaks != Breaks::kYes) {
    verdict.add("another operator takes its operands", breaks);
  } else if (may_be_friend(old, head)) {
    verdict.add("the class has a friend of that name", Breaks::kUnknown);
  } else if (owner == nullptr && head.has_in_other_scope(gone)) {
    verdict.add("its header has the name in a scope that is not known", Breaks::kUnknown);
  } else {
    verdict.is_breaking = true;
  }
  return verdict;
}

}  // namespace assay::compare
