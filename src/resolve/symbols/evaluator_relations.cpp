// Bases, methods that override, and macros that head a body.

#include "model/macro_facts.h"
#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {

bool Evaluator::has_same_parameters(const Member& base, EntityId method) {
  const Entity& own = entities_[method];
  const Entity& other = entities_[base.id];
  if (!other.is_callable() || other.head != nullptr || other.parameters != own.parameters ||
      other.has(Symbol::kConst) != own.has(Symbol::kConst)) {
    return false;
  }
  if (other.shape == own.shape) return true;
  const auto types_of = [&](EntityId id, const Type* owner) {
    const Excursion excursion(*this, id, owner);
    std::vector<Type> types;
    for (const Term& part : entities_[id].term->children()) {
      if (part.kind == Kind::kVariable)
        types.push_back(excursion ? type_of(*part.first()) : Type{});
    }
    return types;
  };
  // Where the method says that it overrides, a type that is not known need not stand in the way.
  const Likeness least = own.has(Symbol::kOverride) ? Likeness::kUnknown : Likeness::kSame;
  return std::ranges::equal(
      types_of(method, nullptr), types_of(base.id, base.owner),
      [&](const Type& left, const Type& right) { return compare(left, right) >= least; });
}

void Evaluator::find_overridden(const Type& record, EntityId method, std::vector<EntityId>& found) {
  const Excursion excursion(*this, record.id, nullptr);
  for (const Type& base : excursion ? bases_of(record) : Types()) {
    if (!base.is(Form::kRecord)) continue;
    const Type* owner = arena_.keep(base);
    std::vector<EntityId> alike;
    entities_.for_each_member(base.id, entities_[method].name, [&](EntityId id) {
      if (has_same_parameters({id, owner}, method)) alike.push_back(id);
    });
    if (alike.size() > 1) {
      std::erase_if(alike,
                    [&](EntityId id) { return entities_[id].shape != entities_[method].shape; });
    }
    std::vector<EntityId> further;
    if (alike.empty() || !entities_[alike.back()].has(Symbol::kVirtual)) {
      find_overridden(base, method, further);
    }
    // A method that overrides is virtual without saying so.
    if (!alike.empty() && (entities_[alike.back()].has(Symbol::kVirtual) || !further.empty())) {
      further = {alike.back()};
    }
    found.insert(found.end(), further.begin(), further.end());
  }
}

void Evaluator::add_overrides(EntityId method) {
  const Entity& entity = entities_[method];
  if (!entity.is_member || entity.term == nullptr || entity.is_qualified() ||
      entity.head != nullptr || entity.has(Symbol::kConstructor) || entity.has(Symbol::kStatic) ||
      entities_[entity.scope].symbol->bases.empty()) {
    return;
  }
  std::vector<EntityId> found;
  find_overridden({.form = Form::kRecord, .id = entity.scope}, method, found);
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  for (const EntityId overridden : found) {
    if (overridden == method) continue;
    result_.overrides.push_back(
        {entities_.symbol_of(method).symbol, entities_.symbol_of(overridden)});
  }
}

void Evaluator::add_derivation(const Type& base) {
  if (base.is_object()) result_.derivations.push_back({user_, entities_.symbol_of(base.id)});
}

void Evaluator::read_macro_head(const Entity& head, const Term& arguments) {
  const Symbol& symbol = *head.symbol;
  if (const auto macro = macro_named(head.name)) record(*macro, symbol.line, UseKind::kMacro);
  Term::Children rest = arguments.children();
  if (const Term* name = rest.take(); name != nullptr && name->is_name()) {
    const Meaning first = meaning_of(*name, true);
    if (first.is == Meaning::Is::kType && first.type.is_object()) fixture_ = first.type;
    if (name->kind == Kind::kPath && first.is == Meaning::Is::kOutside) value_of(*name);
    if (is_one_of(symbol.name, {"PYBIND11_MODULE", "PYBIND11_EMBEDDED_MODULE", "NB_MODULE"}))
      bind_module(*name, rest.peek());
  }
  // A plain name here is more often a new one, such as a test's, than a use.
  const bool registers = mentions_registering(symbol.name);
  for (const Term& argument : rest) {
    if (argument.kind != Kind::kVariable && (registers || argument.size > 1)) value_of(argument);
  }
}

}  // namespace assay::resolve::symbols
