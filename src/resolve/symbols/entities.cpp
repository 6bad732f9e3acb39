#include "resolve/symbols/entities.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "resolve/macros/macro_table.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

using Kind = Term::Kind;

constexpr std::string_view kOwnNames =
    "() [] -> * ~ operator begin iterator pair string unique_ptr shared_ptr bool char short int "
    "long unsigned float double void";
constexpr std::array<std::string_view, 3> kOwnLongNames = {"unsigned long", "unsigned char",
                                                           "unsigned short"};
/// More of a template's or a function's parameters than this are not looked at.
constexpr int kMostParameters = 256;

void mix(uint32_t& digest, uint32_t value) { digest = (digest ^ value) * 16777619U + 1; }

/// One declaration may spell a type with more qualifiers than another.
void mix_type(uint32_t& digest, const Term& term, const Term* head) {
  const Term& part = term.last_part();
  const int position = term.kind == Kind::kName ? position_in_head(head, term.name) : -1;
  mix(digest, position >= 0 ? kSpecialised : part.name);
  if (part.kind == Kind::kType) {
    const bool is_copy = (part.flags & (Term::kPointers | Term::kReference | Term::kMovable)) == 0;
    mix(digest, is_copy ? part.flags & ~Term::kConst : part.flags);
  }
  for (const Term& child : part.children()) mix_type(digest, child, head);
}

void describe_parameters(Entity& function) {
  for (const Term& parameter : function.term->children()) {
    if (parameter.kind != Kind::kVariable || function.parameters == kMostParameters) continue;
    const Term& type = *parameter.first();
    mix_type(function.shape, type, function.head);
    if (type.has(Term::kPack)) {
      function.is_variadic = true;
      continue;
    }
    ++function.parameters;
    if (type.size + 1 == parameter.size) function.required = function.parameters;
  }
  mix(function.shape, function.has(Symbol::kConst) ? 1 : 0);
  // Templates may differ in their constraints alone.
  if (function.head != nullptr && !function.is_qualified() && function.type != nullptr) {
    mix_type(function.shape, *function.type, function.head);
  }
}

void describe(Entity& entity, const Term& term) {
  entity.term = &term;
  for (const Term& child : term.children()) {
    if (child.kind == Kind::kTemplateHead) entity.head = &child;
    if (child.kind == Kind::kType || child.kind == Kind::kSignature) entity.type = &child;
  }
  const Term* name = entity.declarator();
  entity.is_specialisation =
      (name != nullptr && name->last_part().has(Term::kHasAngles)) ||
      (entity.head != nullptr && entity.head->size == 1 && !entity.is_qualified());
  if (entity.is_callable()) describe_parameters(entity);
}

}  // namespace

int position_in_head(const Term* head, NameId name) {
  if (head == nullptr) return -1;
  int position = 0;
  for (const Term& parameter : head->children()) {
    if (parameter.name == name) return position;
    if (++position == kMostParameters) break;
  }
  return -1;
}

const Term* Entity::declarator() const {
  const Term* found =
      symbol != nullptr && term != nullptr ? term->find(Kind::kDeclarator) : nullptr;
  return found != nullptr ? found->first() : nullptr;
}

Entities::Entities(const Context& context)
    : tree_(context.tree), files_(context.tree.files.size()), is_header_(files_.size()) {
  number("");
  for (const std::string_view own : split(kOwnNames, ' ')) number(own);
  for (const std::string_view own : kOwnLongNames) number(own);
  constructor_ = number("(constructor)");
  EntityId count = kMacroScope + 1;
  std::vector<FileId> parsed;
  for (FileId id = 0; id < files_.size(); ++id) {
    const SyntaxFacts& facts = tree_.files[id].facts;
    if (!facts.cpp) continue;
    parsed.push_back(id);
    files_[id].first_entity = count;
    is_header_[id] = assay::is_header(tree_.files[id].path);
    count += static_cast<EntityId>(facts.cpp->symbols.size());
    files_[id].end_entity = count;
    for (const std::string_view name : split_lines(facts.terms->names)) {
      files_[id].names.push_back(number(name));
    }
  }
  all_.reserve(count + count / 4);
  all_.resize(count);
  members_.reserve(count);
  context.workers.for_each(parsed.size(), [&](size_t index) { describe_file(parsed[index]); });
  for (EntityId id = kMacroScope + 1; id < count; ++id) list_symbol(id);
  for (const Kind kind : {Kind::kAlias, Kind::kUsingNamespace, Kind::kUsing}) {
    for (const FileId id : parsed) list_directives(id, kind);
  }
}

NameId Entities::number(std::string_view text) {
  const auto [entry, is_new] = numbers_.try_emplace(text, texts_.size());
  if (is_new) {
    texts_.push_back(text);
    traits_.push_back(0);
    last_scopes_.push_back(0);
    scope_bits_.push_back(0);
  }
  return entry->second;
}

NameId Entities::name_of_symbol(const Symbol& symbol) {
  return symbol.has(Symbol::kConstructor) ? constructor_ : number(NameTable::key_of(symbol.name));
}

NameTable Entities::into_name_table() && {
  std::vector<std::pair<NameId, SymbolId>> named;
  for (EntityId id = 0; id < all_.size(); ++id) {
    const Entity& one = all_[id];
    if (one.symbol == nullptr) continue;
    named.emplace_back(one.name == constructor_ ? number(one.symbol->name) : one.name,
                       symbol_of(id));
  }
  std::vector<uint32_t> starts(texts_.size() + 1);
  for (const auto& one : named) ++starts[one.first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<SymbolId> symbols(named.size());
  for (const auto& [name, id] : std::views::reverse(named)) symbols[--starts[name]] = id;
  return {std::move(numbers_), std::move(starts), std::move(symbols)};
}

void Entities::describe_file(FileId file) {
  const SyntaxFacts& facts = tree_.files[file].facts;
  FileEntities& own = files_[file];
  std::vector<uint8_t> demands(facts.cpp->guards.size());
  std::ranges::transform(facts.cpp->guards, demands.begin(), count_demands);
  for (int symbol = 0; symbol < static_cast<int>(facts.cpp->symbols.size()); ++symbol) {
    const Symbol& source = facts.cpp->symbols[symbol];
    const EntityId id = of(file, symbol);
    all_[id] = {.symbol = &source, .kind = source.kind, .file = file, .first = id};
    if (source.guard != 0) all_[id].demands = demands[source.guard];
  }
  own.declarations = unpack_terms(facts.terms->declarations, own.names);
  own.directives = unpack_terms(facts.terms->directives, own.names);
  for (const Term& root : Term::Children(own.declarations))
    describe(all_[of(file, root.line)], root);
}

std::vector<Term> Entities::bodies(FileId file) const {
  return unpack_terms(tree_.files[file].facts.terms->bodies, files_[file].names);
}

void Entities::list(EntityId scope, NameId name, EntityId id) {
  uint32_t& head = members_[key(scope, name)];
  const bool is_namespace = all_[id].kind == SymbolKind::kNamespace && all_[id].symbol != nullptr;
  links_.push_back({id, head, is_namespace ? kEveryFile : all_[id].file});
  head = static_cast<uint32_t>(links_.size() - 1);
  name &= ~kSpecialised;
  if (is_declared(name) && last_scopes_[name] != scope) traits_[name] |= kSeveral;
  last_scopes_[name] = scope;
  scope_bits_[name] |= bit_of(scope);
  traits_[name] |=
      kDeclared | (all_[id].is_callable() ? kFunction : 0) | (scope == kMacroScope ? kMacro : 0);
}

void Entities::list_symbol(EntityId id) {
  Entity& entity = all_[id];
  const Symbol& symbol = *entity.symbol;
  entity.name = name_of_symbol(symbol);
  entity.scope = all_[of(entity.file, symbol.parent)].first;
  const Entity& parent = all_[entity.scope];
  entity.is_member = parent.is_record() && symbol.kind != SymbolKind::kFunction;
  if (symbol.kind == SymbolKind::kMacro) {
    list(kMacroScope, entity.name, id);
  } else if (symbol.kind == SymbolKind::kNamespace) {
    for_each_member(entity.scope, entity.name, [&](EntityId other) {
      if (all_[other].kind == SymbolKind::kNamespace) entity.first = other;
    });
    if (entity.first == id) list(entity.scope, entity.name, id);
    if (entity.term != nullptr && entity.term->has(Term::kOpen)) {
      files_[entity.file].nominations.push_back({entity.scope, entity.first});
    }
  } else if (entity.term == nullptr || entity.is_qualified() || symbol.has(Symbol::kMacroHead)) {
    // What is declared elsewhere is listed once its qualifier has been looked up.
  } else if (entity.is_specialisation) {
    if (symbol.is_record()) list(entity.scope, entity.name | kSpecialised, id);
  } else if (symbol.kind == SymbolKind::kFunction) {
    EntityId home = entity.scope;
    while (all_[home].is_record()) home = all_[home].scope;  // A friend.
    list(home, entity.name, id);
  } else if (symbol.kind != SymbolKind::kField || parent.is_record()) {
    list(entity.scope, entity.name, id);
    if (parent.kind == SymbolKind::kEnum && parent.term->has(Term::kOpen)) {
      list(parent.scope, entity.name, id);
    }
  }
}

std::optional<EntityId> Entities::inner_namespace(EntityId scope, NameId name, FileId file) const {
  std::optional<EntityId> found;
  for_each_member(scope, name, [&](EntityId id) {
    const Entity& entity = all_[id];
    const bool may_be_seen =
        entity.symbol != nullptr || entity.file == file || is_header(entity.file);
    if (entity.kind == SymbolKind::kNamespace && may_be_seen && (!found || entity.file == file)) {
      found = entity.first;
    }
  });
  return found;
}

std::optional<EntityId> Entities::find_namespace(const Term& name, EntityId scope,
                                                 FileId file) const {
  if (!name.is_name()) return std::nullopt;
  Term::Children parts =
      name.kind == Kind::kPath ? name.children() : Term::Children({&name, name.size});
  const NameId root = parts.take()->name;
  if (name.kind == Kind::kPath && name.has(Term::kGlobal)) scope = kGlobalScope;
  std::optional<EntityId> found = inner_namespace(scope, root, file);
  while (!found && scope != kGlobalScope) {
    scope = all_[scope].scope;
    found = inner_namespace(scope, root, file);
  }
  for (const Nomination& earlier :
       nominations(file).first(std::min<size_t>(nominations(file).size(), 64))) {
    if (!found) found = inner_namespace(earlier.nominated, root, file);
  }
  while (found && !parts.empty()) found = inner_namespace(*found, parts.take()->name, file);
  return found;
}

void Entities::list_directives(FileId file, Kind kind) {
  for (const Term& root : Term::Children(files_[file].directives)) {
    const Term& directive = *root.first();
    if (directive.kind != kind) continue;
    const Term& target = *directive.first();
    Entity entity = {.term = &directive,
                     .kind = SymbolKind::kTypeAlias,
                     .name = kind == Kind::kUsing ? target.last_part().name : directive.name,
                     .file = file,
                     .scope = all_[of(file, root.line)].first,
                     .first = static_cast<EntityId>(all_.size())};
    if (kind != Kind::kUsing) {
      const std::optional<EntityId> meant = find_namespace(target, entity.scope, file);
      if (!meant) continue;
      if (kind == Kind::kUsingNamespace) {
        files_[file].nominations.push_back({entity.scope, *meant});
        continue;
      }
      entity.kind = SymbolKind::kNamespace;
      entity.first = *meant;
    } else if (all_[entity.scope].is_record() && target.kind == Kind::kPath) {
      // `using Base::Base` inherits constructors.
      const auto names_it = [&](const Term& part) { return part.name == entity.name; };
      int repeats = 0;
      for (const Term& part : target.children()) repeats += names_it(part) ? 1 : 0;
      if (repeats > 1) entity.name = constructor_;
    }
    all_.push_back(entity);
    list(entity.scope, entity.name, static_cast<EntityId>(all_.size() - 1));
  }
}

}  // namespace assay::resolve::symbols
