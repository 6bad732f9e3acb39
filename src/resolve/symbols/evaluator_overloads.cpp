// Which overload a call means. An argument of unknown type never decides.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

// What a conversion costs. A step to a base class costs one more than the step before it.
constexpr int kUnknownCost = -1;
constexpr int kExact = 0;
constexpr int kAddsConst = 1;
constexpr int kPromotion = 2;
constexpr int kToBase = 4;
constexpr int kConversion = 40;
constexpr int kByUser = 50;
constexpr int kThroughEllipsis = 60;
constexpr int kUnlikely = 70;  ///< The language forbids it, by a property that is easily misread.
constexpr int kNever = 100;

/// A call with more candidates than this is left among them all.
constexpr size_t kMostRanked = 64;

bool mentions(const Term& term, NameId name) {
  return std::any_of(&term, &term + term.size, [&](const Term& inner) {
    return inner.kind == Term::Kind::kName && inner.name == name;
  });
}

bool is_deducible(const Entity& function, const Term& parameter) {
  if (parameter.first() != nullptr || parameter.has(Term::kPack)) return true;
  for (const Term& declared : function.term->children()) {
    if (declared.kind != Term::Kind::kVariable) continue;
    // An array's length and a function pointer's parameters are not kept.
    const Term& type = *declared.first();
    const bool is_partial =
        type.has(Term::kArray) || (type.size > 1 && type.first()->kind == Term::Kind::kOther);
    if (is_partial || mentions(declared, parameter.name)) return true;
  }
  return false;
}

/// Whether the parameter is one of the template's own, with no pointer or template around it.
bool takes_anything(const Term& type, const Term* head) {
  if (type.has(Term::kPack)) return true;
  if (type.size != 2 || (type.flags & Term::kPointers) != 0) return false;
  return type.first()->kind == Term::Kind::kAuto || position_in_head(head, type.first()->name) >= 0;
}

int binding_cost(const Type& argument, const Term& type, bool is_generic) {
  if (type.has(Term::kMovable)) return argument.is_temporary || is_generic ? kExact : kUnlikely;
  if (!type.has(Term::kReference) || argument.pointers > 0) return kExact;
  if (type.has(Term::kConst))
    return argument.is_const && !argument.is_temporary ? kExact : kAddsConst;
  return argument.is_temporary || (argument.is_const && !is_generic) ? kUnlikely : kExact;
}

int arithmetic_cost(std::string_view from, std::string_view to) {
  if (from == to) return kExact;
  const bool is_small = from == "bool" || from.ends_with("char") || from.ends_with("short");
  return (is_small && to == "int") || (from == "float" && to == "double") ? kPromotion
                                                                          : kConversion;
}

}  // namespace

int Evaluator::distance_to_base(const Type& derived, EntityId base) {
  if (derived.id == base) return 0;
  const Excursion excursion(*this, derived.id, nullptr);
  for (const Type& direct : excursion ? bases_of(derived) : Types()) {
    const int distance = direct.is(Form::kRecord) ? distance_to_base(direct, base) : -1;
    if (distance >= 0) return distance + 1;
  }
  return -1;
}

int Evaluator::pointer_cost(const Type& argument, const Type& parameter) {
  if (argument.pointers == 0) {
    if (argument.is_zero || argument.is(Form::kNull)) return kConversion;
    const bool may_convert = argument.is(Form::kRecord)
                                 ? !in_class(argument, entities_.name("operator")).empty()
                                 : !argument.is(Form::kBuiltin) && !argument.is(Form::kEnum) &&
                                       library_.family_of(argument) == Library::Family::kOther;
    return may_convert ? kUnknownCost : kNever;
  }
  if (!argument.is_known() || !parameter.is_known()) return kUnknownCost;
  if (argument.is_const && !parameter.is_const) return kUnlikely;
  const int adds_const = parameter.is_const && !argument.is_const ? kAddsConst : kExact;
  const Likeness likeness = compare(argument, parameter);
  if (likeness == Likeness::kSame) return adds_const;
  if (parameter.is(Form::kBuiltin) && entities_.text(parameter.id) == "void") {
    return kConversion + adds_const;
  }
  if (argument.is(Form::kRecord) && parameter.is(Form::kRecord) && argument.id != parameter.id) {
    const int distance = distance_to_base(argument, parameter.id);
    if (distance > 0) return kToBase + 2 * distance + adds_const;
    return has_unknown_base(argument) && !parameter.arguments.empty() ? kUnknownCost : kNever;
  }
  if (argument.is(Form::kOutside) != parameter.is(Form::kOutside) || argument.id != parameter.id) {
    const Type& outside = argument.is(Form::kOutside) ? argument : parameter;
    if (library_.family_of(outside) != Library::Family::kOther) return kNever;
  }
  return likeness == Likeness::kDifferent ? kNever : kUnknownCost;
}

/// To a type that the tree does not declare.
int Evaluator::outside_cost(const Type& argument, const Type& parameter) {
  using enum Library::Family;
  const Library::Family wanted = library_.family_of(parameter);
  const Library::Family given = library_.family_of(argument);
  if (argument.is(Form::kOutside) && argument.id == parameter.id && argument.pointers == 0) {
    const Likeness likeness = compare(argument, parameter);
    if (likeness == Likeness::kSame) return kExact;
    return likeness == Likeness::kDifferent && wanted == kSequence ? kNever : kUnknownCost;
  }
  if (argument.is(Form::kNull) && entities_.text(parameter.id) == "nullptr_t") return kExact;
  if (wanted == kOther || wanted == kOptional) return kUnknownCost;
  if (wanted == kFunction && argument.is(Form::kCallable)) return kUnknownCost;
  if (argument.pointers > 0) {
    const bool is_text = argument.is(Form::kBuiltin) && entities_.text(argument.id) == "char";
    if (wanted == kString && is_text && argument.pointers == 1) return kByUser;
    return wanted == kString && !argument.is_known() ? kUnknownCost : kNever;
  }
  if (argument.is(Form::kNull))
    return wanted == kPointer || wanted == kFunction ? kByUser : kUnlikely;
  if (argument.is(Form::kRecord)) {
    const bool may_convert = wanted == kFunction || has_unknown_base(argument) ||
                             !in_class(argument, entities_.name("operator")).empty();
    return may_convert ? kUnknownCost : kNever;
  }
  if (!argument.is(Form::kOutside)) return kNever;
  if (given == wanted) return wanted == kString ? kByUser : kUnknownCost;
  return given == kOther || given == kOptional ? kUnknownCost : kNever;
}

int Evaluator::construction_cost(const Type& argument, const Type& record) {
  int best = entities_[record.id].has(Symbol::kDefinition) ? kNever : kUnknownCost;
  for (const Member& constructor : in_class(record, entities_.constructor_name())) {
    const Entity& entity = entities_[constructor.id];
    const Term* first = entity.is_callable() ? entity.term->find(Kind::kVariable) : nullptr;
    if (first == nullptr || entity.required > 1 || entity.term->has(Term::kExplicit)) continue;
    const Excursion excursion(*this, constructor.id, constructor.owner);
    const int inner = excursion ? cost(argument, type_of(*first->first()), false) : kUnknownCost;
    if (inner == kUnknownCost) best = kUnknownCost;
    if (inner != kUnknownCost && inner < kByUser) return kByUser;
  }
  return best;
}

int Evaluator::cost(const Type& argument, const Type& parameter, bool may_construct) {
  if (!argument.is_known() && argument.pointers == 0) {
    return compare(argument, parameter) == Likeness::kSame ? kExact : kUnknownCost;
  }
  if (parameter.pointers > 0) return pointer_cost(argument, parameter);
  if (!parameter.is_known()) return kUnknownCost;
  if (parameter.is(Form::kOutside)) return outside_cost(argument, parameter);
  if (argument.is_object() && parameter.is(Form::kRecord)) {
    const Likeness likeness = compare(argument, parameter);
    if (likeness != Likeness::kDifferent)
      return likeness == Likeness::kSame ? kExact : kUnknownCost;
    const int distance = distance_to_base(argument, parameter.id);
    if (distance > 0) return kToBase + 2 * distance;
    const bool may_be_same = entities_[argument.id].name == entities_[parameter.id].name;
    if (may_be_same && argument.id != parameter.id) return kUnknownCost;
  }
  const bool may_convert =
      argument.is_object()
          ? may_construct && !in_class(argument, entities_.name("operator")).empty()
          : argument.is(Form::kOutside) && argument.pointers == 0 &&
                library_.family_of(argument) == Library::Family::kOther;
  if (parameter.is(Form::kRecord) && may_construct) {
    const int built = construction_cost(argument, parameter);
    if (built != kNever) return built;
  }
  if (may_convert || parameter.is(Form::kCallable)) return kUnknownCost;
  if (parameter.is(Form::kEnum))
    return compare(argument, parameter) == Likeness::kSame ? kExact : kNever;
  if (!parameter.is(Form::kBuiltin)) return kNever;
  const std::string_view wanted = entities_.text(parameter.id);
  if (argument.pointers > 0) return wanted == "bool" ? kConversion + 2 : kNever;
  if (argument.is(Form::kEnum) && entities_[argument.id].term->has(Term::kOpen)) {
    return wanted == "int" ? kPromotion : kConversion;
  }
  if (library_.family_of(argument) == Library::Family::kOptional) return kUnknownCost;
  return argument.is(Form::kBuiltin) ? arithmetic_cost(entities_.text(argument.id), wanted)
                                     : kNever;
}

bool Evaluator::may_take(const Entity& function, const Meaning& callee,
                         const Arguments& arguments) const {
  if (!function.is_callable() || function.term->has(Term::kDeleted)) return false;
  const size_t count = arguments.types.size();
  if (!arguments.is_open_ended &&
      (count < function.required || (count > function.parameters && !function.is_variadic))) {
    return false;
  }
  const bool has_angles = callee.part != nullptr && callee.part->has(Term::kHasAngles);
  if (function.head == nullptr) return !has_angles;
  if (callee.functions.size() == 1) return true;
  size_t position = 0;
  bool has_pack = false;
  for (const Term& parameter : function.head->children()) {
    has_pack |= parameter.has(Term::kPack);
    if (position++ >= callee.template_arguments.size() && !is_deducible(function, parameter))
      return false;
  }
  return has_pack || position >= callee.template_arguments.size();
}

void Evaluator::bind(Candidate& candidate, Types given, Types arguments) {
  const Entity& function = entities_[candidate.member.id];
  candidate.bindings = candidate.member.owner;
  if (function.head == nullptr) return;
  size_t count = 0;
  for (Term::Children rest = function.head->children(); rest.take() != nullptr;) ++count;
  const std::span<Type> bound = arena_.make<Type>(count);
  std::copy_n(given.begin(), std::min(count, given.size()), bound.begin());
  size_t position = 0;
  for (const Term& parameter : function.term->children()) {
    if (parameter.kind != Kind::kVariable || position == arguments.size()) continue;
    const std::vector<Type> before(bound.begin(), bound.begin() + std::min(count, given.size()));
    deduce(*parameter.first(), arguments[position++], function.head, bound);
    std::ranges::copy(before, bound.begin());
  }
  candidate.bindings = arena_.keep(Type{.form = Form::kBindings,
                                        .id = candidate.member.id,
                                        .arguments = bound,
                                        .outer = candidate.member.owner});
}

void Evaluator::rank(Candidate& candidate, const Meaning& callee, Types arguments) {
  const Entity& function = entities_[candidate.member.id];
  const Excursion excursion(*this, candidate.member.id, candidate.bindings);
  candidate.generality = function.head != nullptr ? 1 : 0;
  candidate.costs.reserve(arguments.size() + 1);
  candidate.parameters.reserve(arguments.size());
  Term::Children rest = function.term->children();
  const Term* type = nullptr;
  for (const Type& argument : arguments) {
    while (!rest.empty() && rest.peek()->kind != Kind::kVariable) rest.take();
    if (!rest.empty()) type = rest.take()->first();
    if (type == nullptr) break;
    const bool is_generic = takes_anything(*type, function.head) && type->size > 1 &&
                            position_in_head(function.head, type->first()->name) + 1 >
                                static_cast<int>(callee.template_arguments.size());
    const Type parameter = excursion && !is_generic ? type_of(*type) : Type{};
    int price = is_generic        ? kExact
                : type->size == 1 ? kThroughEllipsis
                                  : cost(argument, parameter, true);
    if (!argument.is_known() && is_generic) price = kUnknownCost;
    if (type->has(Term::kArray) && !argument.is_array && price < kUnlikely) price = kUnknownCost;
    const bool is_direct = price == kExact || (price >= kToBase && price < kConversion);
    if (is_direct) price += binding_cost(argument, *type, is_generic);
    const bool binds_variable = type->has(Term::kReference) && !type->has(Term::kConst);
    if (!is_direct && binds_variable && price > kAddsConst) price = std::max(price, kUnlikely);
    candidate.generality += is_generic ? (type->has(Term::kPack) ? 3 : 2) : 0;
    candidate.costs.push_back(std::min(price, kNever));
    candidate.parameters.push_back(is_generic ? Type{.form = Form::kNull} : parameter);
  }
  candidate.costs.resize(arguments.size(), kUnknownCost);
  candidate.parameters.resize(arguments.size());
  const bool is_const = function.has(Symbol::kConst);
  const bool has_receiver = function.is_member && !function.has(Symbol::kStatic);
  candidate.costs.push_back(!has_receiver || is_const == callee.type.is_const ? kExact
                            : is_const                                        ? kAddsConst
                                                                              : kUnlikely);
}

std::vector<Evaluator::Candidate> Evaluator::best_overloads(const Meaning& callee,
                                                            const Arguments& arguments,
                                                            bool needs_proof) {
  std::vector<Candidate> all;
  all.reserve(callee.functions.size());
  for (const Member& member : callee.functions) {
    if (!may_take(entities_[member.id], callee, arguments)) continue;
    bind(all.emplace_back(Candidate{.member = member}), callee.template_arguments, arguments.types);
  }
  std::ranges::sort(all, {}, [](const Candidate& one) { return one.member.id; });
  if (all.size() > kMostRanked || arguments.is_open_ended)
    return needs_proof ? decltype(all)() : all;
  if (all.size() <= 1 && !needs_proof) return all;

  for (Candidate& candidate : all) rank(candidate, callee, arguments.types);
  const auto has_cost = [](const Candidate& one, int least, int most) {
    return std::ranges::any_of(one.costs,
                               [&](int price) { return price >= least && price <= most; });
  };
  // If nothing seems to fit, the types were misread, and the names are all that is known.
  for (const int limit : {kUnlikely, kNever}) {
    const auto fails = [&](const Candidate& one) { return has_cost(one, limit, kNever); };
    if (!needs_proof && std::ranges::all_of(all, fails)) continue;
    std::erase_if(all, fails);
  }
  if (needs_proof) {
    const auto is_unproven = [&](const Candidate& one) {
      return has_cost(one, kUnknownCost, kUnknownCost);
    };
    const auto fits_exactly = [&](const Candidate& one) {
      return one.generality == 0 && !is_unproven(one) && !has_cost(one, kPromotion, kNever);
    };
    // One whose cost is unknown may be better than a template, or one that needs a conversion.
    if (std::ranges::all_of(all, is_unproven) || std::ranges::any_of(all, fits_exactly))
      std::erase_if(all, is_unproven);
  }
  const auto beats = [&](const Candidate& one, const Candidate& other) {
    bool is_better = false;
    bool is_unsure = false;
    for (size_t at = 0; at < one.costs.size(); ++at) {
      if (one.costs[at] != kUnknownCost && other.costs[at] != kUnknownCost) {
        if (one.costs[at] > other.costs[at]) return false;
        is_better |= one.costs[at] < other.costs[at];
      } else if (one.costs[at] == kExact || one.costs[at] == kAddsConst) {
        is_better |= one.generality == 0 && other.generality == 0;
      } else if (entities_[one.member.id].parameters <= at ||
                 compare(one.parameters[at], other.parameters[at]) != Likeness::kSame) {
        is_unsure = true;
      }
    }
    return !is_unsure && (is_better || one.generality < other.generality);
  };
  std::vector<Candidate> best;
  for (const Candidate& candidate : all) {
    if (std::ranges::none_of(all,
                             [&](const Candidate& other) { return beats(other, candidate); })) {
      best.push_back(candidate);
    }
  }
  return best.empty() ? all : best;
}

}  // namespace assay::resolve::symbols
