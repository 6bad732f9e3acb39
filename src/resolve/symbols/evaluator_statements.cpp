// The walk over one file's declarations and bodies.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

constexpr size_t kMostLocalNominations = 32;

}  // namespace

FileReferences Evaluator::run(bool is_traced) {
  is_traced_ = is_traced;
  const FileId file = sight_.file();
  for (EntityId id = entities_.of(file, 0); id < entities_.end_of(file); ++id) {
    const int symbol = entities_.symbol_of(id).symbol;
    result_.first_declarations.push_back(entities_.symbol_of(entities_[id].first));
    if (is_traced) {
      enter(symbol);
      trace_entity(entities_[id].symbol->line, id, TracedName::Role::kDeclaration);
    }
    if (entities_[id].term == nullptr || entities_[id].term->size == 1) {
      if (entities_[id].is_callable()) add_overrides(id);
      continue;
    }
    enter(symbol);
    read_declaration(entities_[id]);
    if (entities_[id].is_callable()) add_overrides(id);
  }
  const std::vector<Term> bodies = entities_.bodies(file);
  for (const Term& root : Term::Children(bodies)) {
    enter(root.line);
    const Entity& owner = entities_[entities_.of(file, root.line)];
    if (owner.is_callable() && owner.term != nullptr) {
      // Read again for the parameters' sake; a use counts once for each line.
      const size_t bindings = result_.bindings.size();
      read_declaration(owner);
      result_.bindings.resize(bindings);
    }
    frame_.is_in_body = true;
    for (const Term& term : root.children()) {
      const bool constructs = term.kind == Kind::kCall && owner.type != nullptr;
      constructs ? void(construct(type_of(*owner.type), arguments_of(term), term.line))
                 : statement(term);
    }
  }
  return std::move(result_);
}

void Evaluator::enter(int symbol) {
  forget_locals(0);
  local_nominations_.clear();
  fixture_.reset();
  const FileId file = sight_.file();
  const EntityId id = entities_.of(file, symbol);
  const Entity& entity = entities_[id];
  const bool is_namespace = entity.kind == SymbolKind::kNamespace;
  frame_ = {.scope = is_namespace ? entity.first : id, .is_own = true};
  user_ = is_namespace ? -1 : symbol;
  is_in_macro_ = entity.kind == SymbolKind::kMacro;
}

void Evaluator::read_declaration(const Entity& entity) {
  int position = 0;
  for (const Term& part : entity.term->children()) {
    if (part.kind == Kind::kVariable) {
      variable(part);
      if (part.name != 0) receive_scope(entity, position);
      ++position;
    } else if (part.kind == Kind::kBase) {
      frame_.scope |= kInHead;
      add_derivation(type_of(*part.first()));
      frame_.scope &= ~kInHead;
    } else if (part.kind == Kind::kType || part.kind == Kind::kSignature) {
      const Type type = type_of(part);
      if (entity.kind == SymbolKind::kTypeAlias) add_derivation(type);
    } else if (part.kind == Kind::kDeclarator) {
      template_arguments(part.first()->last_part());
    } else if (part.kind == Kind::kTemplateHead) {
      for (const Term& parameter : part.children()) template_arguments(parameter);
    } else if (part.kind == Kind::kCall) {
      read_macro_head(entity, part);
    }
  }
}

void Evaluator::statement(const Term& term) {
  if (!frame_.is_own) return;
  switch (term.kind) {
    case Kind::kVariable:
      variable(term);
      break;
    case Kind::kBindings:
      bindings(term);
      break;
    case Kind::kInitializer:
      initializer(term);
      break;
    case Kind::kReturn:
      if (const Type type = value_of(*term.first()); !returned_) returned_ = type;
      break;
    case Kind::kAlias: {
      const Term& target = *term.first();
      const Meaning meant = target.is_name() ? meaning_of(target, true) : Meaning{};
      const Type outside = {.form = Form::kOutside, .id = term.name};
      const Type type = !target.is_name()                ? type_of(target)
                        : meant.is == Meaning::Is::kType ? meant.type
                                                         : outside;
      declare({.name = term.name, .is_type = true, .type = type});
      break;
    }
    case Kind::kUsing:
    case Kind::kUsingNamespace:
      using_statement(term);
      break;
    case Kind::kTemplateHead:
      break;
    default:
      value_of(term);
  }
}

void Evaluator::using_statement(const Term& term) {
  const Term& name = *term.first();
  const bool is_local = user_ >= 0 && !entities_[frame_.scope].is_record();
  if (term.kind == Kind::kUsingNamespace) {
    const Meaning meant = meaning_of(name, true);
    if (is_local && meant.is == Meaning::Is::kType && meant.type.is(Form::kNamespace) &&
        local_nominations_.size() < kMostLocalNominations) {
      local_nominations_.push_back(meant.type.id);
    }
  } else if (is_local && name.kind == Kind::kPath) {
    declare({.name = name.last_part().name,
             .is_type = true,
             .type = qualifier_of(name),
             .used = &name});
  }
}

void Evaluator::block(const Term& term) {
  const size_t locals = locals_.size();
  const size_t outer = std::exchange(first_in_block_, locals);
  for (const Term& child : term.children()) statement(child);
  first_in_block_ = outer;
  forget_locals(locals);
}

Type Evaluator::variable(const Term& term) {
  Term::Children parts = term.children();
  const Term& written = *parts.take();
  const Term* start = parts.take();
  Type type = type_of(written);
  const bool is_auto = written.size == 2 && written.first()->kind == Kind::kAuto;
  if (start != nullptr && start->kind == Kind::kCall) {
    const Arguments arguments = arguments_of(*start);
    if (is_auto && !arguments.types.empty()) type = arguments.types[0];
    if (!is_auto && !written.has(Term::kReference)) construct(type, arguments, term.line);
    type = bind_class(type, *start, arguments.types);
  } else if (start != nullptr) {
    const Type value = value_of(*start);
    if (is_auto) type = term.has(Term::kElement) ? element_of(value) : value;
    type.python_scope = value.python_scope;
  } else if (frame_.is_in_body && written.flags == 0 && !term.has(Term::kUnwrapped)) {
    construct(type, {}, term.line);
  }
  if (is_auto && type.pointers == 0 && !written.has(Term::kReference) &&
      !written.has(Term::kMovable)) {
    type.is_const = false;
  }
  if (is_auto && written.has(Term::kConst) &&
      (type.pointers == 0 || written.has(Term::kPointers))) {
    type.is_const = true;
  }
  type.is_temporary = type.is_zero = type.is_array = false;
  declare({.name = term.name, .line = term.line, .type = type});
  return type;
}

void Evaluator::bindings(const Term& term) {
  Term::Children parts = term.children();
  Type whole = value_of(*parts.take());
  if (term.has(Term::kElement)) whole = element_of(whole);
  const bool is_tuple = library_.family_of(whole) == Library::Family::kTuple;
  size_t position = 0;
  for (const Term& name : parts) {
    declare({.name = name.name,
             .line = name.line,
             .type = is_tuple ? whole.argument(position++).within(whole) : Type{}});
  }
}

void Evaluator::initializer(const Term& term) {
  Term::Children parts = term.children();
  const Term* name = parts.take();
  const Term* values = parts.take();
  if (values == nullptr) return;
  const Arguments arguments = arguments_of(*values);
  // A parameter of the same name does not hide the member here.
  const EntityId owner = entities_[frame_.scope].scope;
  const bool is_member = name->kind == Kind::kName && entities_[owner].is_record() &&
                         !in_class(class_around(owner), name->name).empty();
  const Meaning meant =
      is_member ? part_of(class_around(owner), *name, false) : meaning_of(*name, true);
  const bool is_reference = !meant.functions.empty() &&
                            entities_[meant.functions[0].id].type != nullptr &&
                            entities_[meant.functions[0].id].type->has(Term::kReference);
  if (!is_reference && (meant.is == Meaning::Is::kType || meant.is == Meaning::Is::kValue)) {
    construct(meant.type, arguments, name->line);
  }
}

void Evaluator::declare(Local local) {
  if (local.name == 0 || !frame_.is_own) return;
  int& position = local_positions_.try_emplace(local.name, -1).first.value();
  local.hidden = std::exchange(position, static_cast<int>(locals_.size()));
  trace_local(local);
  locals_.push_back(local);
}

void Evaluator::forget_locals(size_t count) {
  for (; locals_.size() > count; locals_.pop_back()) {
    local_positions_[locals_.back().name] = locals_.back().hidden;
  }
}

const Evaluator::Local* Evaluator::local_named(NameId name) const {
  if (!frame_.is_own) return nullptr;
  const auto found = local_positions_.find(name);
  return found == local_positions_.end() || found->second < 0 ? nullptr : &locals_[found->second];
}

void Evaluator::record(EntityId id, int line, UseKind use, bool is_exact) {
  if (!frame_.is_own) return;
  result_.references.push_back({line, user_, entities_.symbol_of(id), use, is_exact});
  if (use != UseKind::kValue && use != UseKind::kMacro)
    trace_entity(line, id, TracedName::Role::kOther);
}

void Evaluator::leave_open(const Term& part, OpenUse::Reason reason) {
  if (!frame_.is_own || !entities_.names_function(part.name)) return;
  if (is_exhausted_) reason = OpenUse::Reason::kLimit;
  result_.open_uses.push_back({part.line, user_, entities_.text(part.name), reason});
}

}  // namespace assay::resolve::symbols
