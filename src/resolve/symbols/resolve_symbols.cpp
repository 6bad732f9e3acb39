#include <algorithm>

#include "resolve/passes.h"
#include "resolve/symbols/evaluator.h"
#include "resolve/symbols/steps.h"

namespace assay::resolve {
namespace symbols {
namespace {

struct Placement {
  EntityId id = 0;
  EntityId scope = 0;
  EntityId first = 0;
};

/// Finds the scope and the first declaration of those that `is_wanted` picks.
std::vector<Placement> place(const Context& context, const Entities& entities, auto&& is_wanted) {
  std::vector<std::vector<Placement>> by_file(context.tree.files.size());
  context.workers.for_each(by_file.size(), [&](size_t index) {
    const auto file = static_cast<FileId>(index);
    std::optional<Evaluator> evaluator;
    for (EntityId id = entities.of(file, 0); id < entities.end_of(file); ++id) {
      const Entity& entity = entities[id];
      if (entity.term == nullptr || !is_wanted(entity)) continue;
      if (!evaluator) evaluator.emplace(context, entities, file);
      const std::optional<EntityId> scope =
          entity.is_qualified() ? evaluator->owner_of(id) : entity.scope;
      if (!scope) continue;
      by_file[file].push_back(
          {id, *scope, entity.names_scope() ? id : evaluator->first_declaration(id, *scope)});
    }
  });
  std::vector<Placement> all;
  for (const auto& some : by_file) all.insert(all.end(), some.begin(), some.end());
  return all;
}

bool lies_within(const Entities& entities, EntityId inner, EntityId outer) {
  for (; inner != kGlobalScope; inner = entities[inner].scope) {
    if (inner == outer) return true;
  }
  return false;
}

/// Ties what is defined outside its class, or declared more than once, to its first declaration.
void link_declarations(const Context& context, Entities& entities) {
  const auto is_nested_type = [](const Entity& one) {
    return one.names_scope() && one.is_qualified();
  };
  for (const Placement& placed : place(context, entities, is_nested_type)) {
    if (lies_within(entities, placed.scope, placed.id)) continue;
    Entity& entity = entities[placed.id];
    entity.scope = placed.scope;
    entities.list(placed.scope, entity.name | (entity.is_specialisation ? kSpecialised : 0),
                  placed.id);
  }
  const std::vector<Placement> values = place(context, entities, [](const Entity& one) {
    return (one.is_callable() || one.kind == SymbolKind::kVariable ||
            one.kind == SymbolKind::kField) &&
           !one.has(Symbol::kMacroHead) &&
           (one.is_qualified() || (!one.is_member && !one.is_specialisation));
  });
  for (const Placement& placed : values) {
    if (lies_within(entities, placed.scope, placed.id)) continue;
    Entity& entity = entities[placed.id];
    entity.first = placed.first;
    if (!entity.is_qualified()) continue;
    entity.scope = placed.scope;
    entity.is_member = entities[placed.scope].is_record();
    // A macro may have declared it.
    const bool has_namesake = entities.has_member(placed.scope, entity.name);
    if (placed.first == placed.id && !has_namesake)
      entities.list(placed.scope, entity.name, placed.id);
  }
  for (const Placement& placed : values) {
    Entity& entity = entities[placed.id];
    while (entities[entity.first].first != entity.first)
      entity.first = entities[entity.first].first;
    Entity& first = entities[entity.first];
    first.required = std::min(first.required, entity.required);
  }
}

void put_in_order(FileReferences& file) {
  // Two numbers compare faster than six fields.
  const auto place_of = [](const Reference& one) {
    return std::pair(uint64_t{one.target.file} << 32 | static_cast<uint32_t>(one.target.symbol),
                     uint64_t{one.is_exact} << 32 | static_cast<uint32_t>(one.line));
  };
  std::ranges::sort(file.references, [&](const Reference& a, const Reference& b) {
    return place_of(a) != place_of(b) ? place_of(a) < place_of(b)
                                      : std::tie(a.use, a.user) < std::tie(b.use, b.user);
  });
  file.references.erase(std::ranges::unique(file.references, {}, place_of).begin(),
                        file.references.end());
  file.references.shrink_to_fit();
  const auto key = [](const OpenUse& one) {
    return std::tuple(one.name, one.reason, one.line, one.user);
  };
  std::ranges::sort(file.open_uses, {}, key);
  file.open_uses.erase(std::ranges::unique(file.open_uses, {}, key).begin(), file.open_uses.end());
  std::ranges::sort(file.trace);
  file.trace.erase(std::ranges::unique(file.trace).begin(), file.trace.end());
}

std::shared_ptr<SymbolGraph> evaluate_files(Context& context, std::span<const FileId> traced,
                                            bool wants_others) {
  const std::vector<File>& files = context.tree.files;
  auto graph = std::make_shared<SymbolGraph>();
  graph->files.resize(files.size());
  const std::shared_ptr<Entities> declarations = std::move(context.declarations);
  Entities& entities = *declarations;
  link_declarations(context, entities);
  context.workers.for_each(files.size(), [&](size_t index) {
    const auto id = static_cast<FileId>(index);
    const bool is_traced = std::ranges::binary_search(traced, id);
    if (files[id].facts.cpp && (is_traced || wants_others))
      graph->files[id] = Evaluator(context, entities, id).run(is_traced);
  });
  graph->names = std::make_shared<NameTable>(std::move(entities).into_name_table());
  return graph;
}

void put_in_order(const Context& context, SymbolGraph& graph) {
  context.workers.for_each(graph.files.size(), [&](size_t id) { put_in_order(graph.files[id]); });
}

}  // namespace
}  // namespace symbols

std::string_view name_of(UseKind use) {
  static constexpr std::array<std::string_view, 6> kNames = {"call",  "address", "type",
                                                             "value", "macro",   "binding"};
  return kNames.at(static_cast<size_t>(use));
}

std::string_view name_of(OpenUse::Reason reason) {
  static constexpr std::array<std::string_view, 6> kNames = {"receiver",  "dependent", "undeclared",
                                                             "arguments", "ambiguous", "limit"};
  return kNames.at(static_cast<size_t>(reason));
}

std::vector<SymbolId> SymbolGraph::lineage(SymbolId id) const {
  constexpr size_t kMostBases = 32;
  std::vector<SymbolId> all = {id};
  for (size_t next = 0; next < all.size(); ++next) {
    const SymbolId one = all[next];
    for (const Derivation& step : std::ranges::equal_range(files[one.file].derivations, one.symbol,
                                                           {}, &Derivation::derived)) {
      if (all.size() > kMostBases) return all;
      if (std::ranges::count(all, step.base) == 0) all.push_back(step.base);
    }
  }
  return all;
}

void list_declarations(Context& context, Rows& /*rows*/) {
  context.declarations = std::make_shared<symbols::Entities>(context);
}

void resolve_symbols(Context& context, std::span<const FileId> traced) {
  auto graph = symbols::evaluate_files(context, traced, /*wants_others=*/true);
  symbols::name_bindings(context.tree, *graph);
  symbols::follow_bindings(context, *graph);
  symbols::put_in_order(context, *graph);
  context.symbols = std::move(graph);
}

void trace_symbols(Context& context, std::span<const FileId> traced) {
  auto graph = symbols::evaluate_files(context, traced, /*wants_others=*/false);
  symbols::put_in_order(context, *graph);
  context.symbols = std::move(graph);
}

void list_references(Context& context, Rows& rows) {
  symbols::add_graph_rows(context.tree, *context.symbols, rows);
}

}  // namespace assay::resolve
