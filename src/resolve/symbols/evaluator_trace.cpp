// What each name means token by token, for the files that ask.

#include "resolve/symbols/evaluator.h"

namespace assay::resolve::symbols {
namespace {

/// Bounds a file whose every use has hundreds of meanings. Later names stay unresolved.
constexpr size_t kMostTraced = 1'000'000;

}  // namespace

void Evaluator::trace(int line, std::string_view name, TracedName::Role role,
                      std::pair<FileId, int> home) {
  if (is_traced_ && frame_.is_own && result_.trace.size() < kMostTraced)
    result_.trace.push_back({line, name, role, home});
}

void Evaluator::trace_entity(int line, EntityId id, TracedName::Role role) {
  if (!is_traced_) return;
  const Entity& first = entities_[entities_[id].first];
  if (first.symbol != nullptr)
    trace(line, first.symbol->name, role, {first.file, first.symbol->line});
}

void Evaluator::trace_macros(const Term& part) {
  if (!is_traced_ || !frame_.is_own || result_.trace.size() >= kMostTraced) return;
  entities_.for_each_member(kMacroScope, part.name, [&](EntityId id) {
    if (sight_.sees(entities_[id].file)) trace_entity(part.line, id, TracedName::Role::kValue);
  });
}

/// A block declares a name twice only in the branches of an #if, and then it is one variable.
void Evaluator::trace_local(Local& local) {
  if (!is_traced_ || local.line == 0) return;
  const int line = local.line;
  if (local.hidden >= static_cast<int>(first_in_block_)) local.line = locals_[local.hidden].line;
  trace(line, entities_.text(local.name), TracedName::Role::kLocalDeclaration,
        {sight_.file(), local.line});
}

}  // namespace assay::resolve::symbols
