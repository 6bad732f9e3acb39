// The graph as rows. queries/schema/55_references.sql gives the reasons for their shape.

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/compile.h>

#include "resolve/symbols/steps.h"
#include "support/string_map.h"
#include "support/text.h"
#include "tables/references.h"

namespace assay::resolve::symbols {
namespace {

constexpr size_t kMostCandidatesListed = 20;
constexpr int kNoRow = -1;

/// {"line": user, ...}
std::string places_of(const auto& uses) {
  std::string json;
  for (const auto& use : uses) {
    std::array<char, 32> text{};
    json.append(text.data(),
                fmt::format_to(text.data(), FMT_COMPILE(",\"{}\":{}"), use.line, use.user));
  }
  json.front() = '{';
  return json += '}';
}

/// Calls `visit` with each run of neighbours that have the same key.
template <typename T>
void for_each_run(const std::vector<T>& items, auto&& key, auto&& visit) {
  for (auto first = items.begin(); first != items.end();) {
    const auto last =
        std::find_if(first, items.end(), [&](const T& one) { return key(one) != key(*first); });
    visit(std::span(first, last));
    first = last;
  }
}

/// After `using namespace`, `class Outer::Inner {` and its members lack that namespace in their
/// names. The declaration inside `Outer` has it.
class FullNames {
 public:
  explicit FullNames(const Tree& tree) : tree_(tree) {
    for (const File& file : tree.files) {
      if (!file.facts.cpp) continue;
      for (const Symbol& symbol : file.facts.cpp->symbols) {
        if (symbol.is_record() && !symbol.has(Symbol::kDefinition) && symbol.parent >= 0 &&
            file.facts.cpp->symbols[symbol.parent].is_record())
          add(symbol.qualified_name);
      }
    }
  }

  std::string_view of(SymbolId id) {
    const Symbol& symbol = id.in(tree_);
    while (id.in(tree_).parent >= 0) id.symbol = id.in(tree_).parent;
    const Symbol& outermost = id.in(tree_);
    const auto found =
        outermost.is_record() ? namespaces_.find(outermost.qualified_name) : namespaces_.end();
    if (found == namespaces_.end() || found->second.empty() ||
        !symbol.qualified_name.starts_with(outermost.qualified_name))
      return symbol.qualified_name;
    return *names_.insert(std::string(found->second) + symbol.qualified_name).first;
  }

 private:
  void add(std::string_view name) {
    for (std::string_view rest = name; contains(rest, "::");
         rest.remove_prefix(rest.find("::") + 2)) {
      const std::string_view before = name.substr(0, name.size() - rest.size());
      const auto entry = namespaces_.try_emplace(rest, before).first;
      if (entry->second != before) entry->second = {};
    }
  }

  const Tree& tree_;
  /// By the end of a nested class's name: what stands before it, or "" if that varies.
  std::unordered_map<std::string_view, std::string_view> namespaces_;
  std::set<std::string> names_;
};

class GraphWriter {
 public:
  GraphWriter(const Tree& tree, const SymbolGraph& graph, Rows& rows)
      : tree_(tree), graph_(graph), rows_(rows), referents_(tree.files.size()), names_(tree) {}

  void write() {
    mark_referents();
    for (FileId file = 0; file < referents_.size(); ++file) add_referents(file);
    for (FileId file = 0; file < referents_.size(); ++file) {
      add_uses(file);
      add_relations(file);
    }
    add_namesakes();
  }

 private:
  /// Each symbol has a row for itself, and one for a use that may mean any of its overloads.
  int& referent(SymbolId id, bool is_exact = true) {
    return referents_[id.file][static_cast<size_t>(id.symbol) * 2 + (is_exact ? 0 : 1)];
  }

  void mark_referents() {
    for (FileId file = 0; file < referents_.size(); ++file) {
      referents_[file].resize(graph_.files[file].first_declarations.size() * 2, kNoRow);
    }
    for (const FileReferences& file : graph_.files) {
      for (const Reference& used : file.references) referent(used.target, used.is_exact) = 0;
      for (const Overriding& one : file.overrides) referent(one.overridden) = 0;
      for (const Binding& binding : file.bindings) {
        for (const Reference& used : binding.targets) referent(used.target, used.is_exact) = 0;
      }
    }
  }

  void add_referents(FileId file) {
    ViewMap<int> earlier(referents_[file].size());
    for (SymbolId id = {file, 0}; id.symbol * 2 < static_cast<int>(referents_[file].size());
         ++id.symbol) {
      const Symbol& symbol = id.in(tree_);
      const int overload =
          symbol.is_callable() || symbol.is_record() ? earlier[symbol.qualified_name]++ : 0;
      for (const bool is_exact : {true, false}) {
        int& row = referent(id, is_exact);
        if (row == kNoRow) continue;
        row = static_cast<int>(
            rows_.add(table::Referent{.qualified_name = names_.of(id),
                                      .kind = name_of(symbol.kind),
                                      .overload = is_exact ? Value(overload) : Value(),
                                      .file = file}));
        rows_.add(table::ReferentLine{.referent = row, .line = symbol.line});
      }
      const std::string_view first = names_.of(graph_.first_declaration(id));
      if (symbol.kind != SymbolKind::kNamespace && first != symbol.qualified_name) {
        rows_.add(table::Requalified{.file = file, .symbol = id.symbol, .qualified_name = first});
      }
    }
  }

  void add_uses(FileId file) {
    std::vector<Reference> references = graph_.files[file].references;
    const auto target_of = [](const Reference& one) {
      return std::tuple(one.target, one.is_exact, one.use);
    };
    std::ranges::sort(references, {},
                      [&](const Reference& one) { return std::pair(target_of(one), one.line); });
    for_each_run(references, target_of, [&](std::span<const Reference> run) {
      rows_.add(table::Usage{.file = file,
                             .referent = referent(run[0].target, run[0].is_exact),
                             .how = static_cast<int>(run[0].use),
                             .places = places_of(run)});
    });
    const auto name_of_use = [](const OpenUse& one) { return std::pair(one.name, one.reason); };
    for_each_run(graph_.files[file].open_uses, name_of_use, [&](std::span<const OpenUse> run) {
      namesakes_.try_emplace(run[0].name);
      rows_.add(table::OpenUsage{.file = file,
                                 .name = run[0].name,
                                 .reason = name_of(run[0].reason),
                                 .places = places_of(run)});
    });
  }

  void add_relations(FileId file) {
    for (const Overriding& one : graph_.files[file].overrides) {
      rows_.add(table::Overriding{
          .file = file, .symbol = one.method, .referent = referent(one.overridden)});
    }
    for (const Binding& binding : graph_.files[file].bindings) {
      std::set<int> targets;
      for (const Reference& used : binding.targets)
        targets.insert(referent(used.target, used.is_exact));
      if (targets.empty()) targets.insert(kNoRow);
      const std::string parameters = python_parameters(tree_, file, binding);
      for (const int target : targets) {
        rows_.add(table::PythonBinding{.line = binding.line,
                                       .kind = binding.kind,
                                       .owner = binding.owner,
                                       .name = binding.name,
                                       .file = file,
                                       .referent = target == kNoRow ? Value() : Value(target),
                                       .module = binding.module,
                                       .full_name = binding.full_name,
                                       .parameters = parameters});
      }
    }
  }

  void add_namesakes() {
    for (FileId file = 0; file < referents_.size(); ++file) {
      for (const SymbolId first : graph_.files[file].first_declarations) {
        const Symbol& symbol = first.in(tree_);
        const auto entry = symbol.is_callable() ? namesakes_.find(symbol.name) : namesakes_.end();
        if (entry != namesakes_.end()) entry->second.insert(names_.of(first));
      }
    }
    const std::map sorted(namesakes_.begin(), namesakes_.end());
    for (const auto& [name, all] : sorted) {
      const std::vector<std::string> listed(
          all.begin(), std::next(all.begin(), std::min(all.size(), kMostCandidatesListed)));
      rows_.add(
          table::Namesake{.name = name, .count = all.size(), .candidates = json_array(listed)});
    }
  }

  const Tree& tree_;
  const SymbolGraph& graph_;
  Rows& rows_;
  std::vector<std::vector<int>> referents_;
  FullNames names_;
  std::unordered_map<std::string_view, std::set<std::string_view>> namesakes_;
};

}  // namespace

void add_graph_rows(const Tree& tree, const SymbolGraph& graph, Rows& rows) {
  GraphWriter(tree, graph, rows).write();
}

}  // namespace assay::resolve::symbols
