#include "analyze/tests/source_anchors.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "analyze/registrations/registrations.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "resolve/symbols/name_table.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/tests.h"

namespace assay::analyze::tests {
namespace {

/// An unresolved name that more files than this declare is no sign for any of them.
constexpr int kMostFilesOfName = 4;
/// A header with more includers than this is no one kernel's part.
constexpr size_t kMostIncludersOfPart = 10;

enum class Sign : uint8_t {
  kSubject,
  kPath,
  kInclude,
  kRegistration,
  kName,
  kBase,
  kCompanion,
  kPart,
  kNone
};
constexpr auto kSignNames = std::to_array<std::string_view>(
    {"subject", "path", "include", "registration", "name", "base", "companion", "part", ""});

bool can_be_named(const Symbol& symbol) {
  return symbol.kind != SymbolKind::kNamespace && symbol.kind != SymbolKind::kField &&
         !symbol.has(Symbol::kInternal) && symbol.access != Access::kPrivate &&
         (!symbol.is_record() || symbol.has(Symbol::kDefinition));
}

std::string_view exposure_of(const Symbol& record, std::string_view path) {
  std::vector<std::string> words = name_words(record.qualified_name);
  for (const std::string_view part : split(path, '/')) {
    for (std::string& word : name_words(stem(part))) words.push_back(std::move(word));
  }
  const auto is_private = [](const std::string& word) {
    return is_one_of(word, {"detail", "details", "internal", "impl", "private"});
  };
  if (!is_header(path) || std::ranges::any_of(words, is_private)) return "internal";
  for (const std::string_view folder : split(parent_folder(path), '/')) {
    if (is_one_of(folder, {"include", "inc"})) return "public";
  }
  return record.bases.empty() ? "shared" : "internal";
}

class SourceAnchors {
 public:
  SourceAnchors(const Linker& linker, const TestedWords& words)
      : linker_(linker), words_(words), signs_(linker.tree.files.size()) {
    for (FileId id = 0; id < signs_.size(); ++id) {
      const File& file = linker.tree.files[id];
      stems_.push_back(stem(file.path));
      // A shader is loaded at run time, so no name or include could lead a test to it.
      if (file.role == Role::kSource && file.facts.cpp && !is_device_language(file.language)) {
        sources_.push_back(id);
        by_subject_[linker.subjects[id]].push_back(id);
        note_definitions(id);
      }
    }
  }

  void run(const Implementations& implementations, Anchors& anchors, Rows& rows) {
    for (FileId id = 0; id < signs_.size(); ++id) {
      if (linker_.tree.files[id].role == Role::kTest) read_test(id);
    }
    for (size_t i = 0; const Registration& registration : linker_.context.registrations->all) {
      const Anchor& anchor = anchors[linker_.targets.of_registration(i++)];
      if (!anchor.kind) continue;
      offer(registration.file, Sign::kRegistration, anchor.witness.file);
      tested_registrars_.emplace(registration.file, anchor.witness.file);
    }
    for (const auto& [target, symbol] : implementations) {
      const Anchor& anchor = anchors[target];
      if (anchor.kind) offer(symbol, Sign::kRegistration, anchor.witness.file);
    }
    match_names();
    match_companions();
    match_bases();
    match_companions();
    match_parts();
    mark_reached(anchors);
    for (const FileId id : sources_) write(id, rows);
  }

 private:
  const std::vector<Symbol>& symbols_of(FileId id) const {
    return linker_.tree.files[id].facts.cpp->symbols;
  }

  void offer(FileId source, Sign sign, FileId test) {
    if (sign < signs_[source].sign) signs_[source] = {sign, test};
  }

  /// To the files that declare and define it.
  void offer(SymbolId symbol, Sign sign, FileId test) {
    offer(symbol.file, sign, test);
    for (const FileId definer : definers_of(symbol)) offer(definer, sign, test);
  }

  void note_definitions(FileId id) {
    for (const Symbol& symbol : symbols_of(id)) {
      if (symbol.kind == SymbolKind::kFunction && symbol.has(Symbol::kDefinition) &&
          !symbol.has(Symbol::kInternal) && linker_.context.includes->includes[id].empty())
        blind_definers_[symbol.qualified_name].push_back(id);
    }
    for (const SymbolId first : graph_.files[id].first_declarations) {
      if (first.file == id || !first.in(linker_.tree).is_callable()) continue;
      std::vector<FileId>& files = definers_[first];
      if (files.empty() || files.back() != id) files.push_back(id);
    }
  }

  std::span<const FileId> definers_of(SymbolId symbol) const {
    const auto found = definers_.find(symbol);
    return found == definers_.end() ? std::span<const FileId>() : found->second;
  }

  void read_test(FileId id) {
    const File& file = linker_.tree.files[id];
    if (!file.facts.cpp && !file.facts.python) return;
    const std::string& subject = linker_.subjects[id];
    if (const auto mirrored = by_subject_.extract(subject)) {
      for (const FileId source : mirrored.mapped()) offer(source, Sign::kPath, id);
    }
    for (const resolve::IncludeEdge& edge : linker_.context.includes->includes[id]) {
      offer(edge.target, subject == linker_.subjects[edge.target] ? Sign::kSubject : Sign::kInclude,
            id);
    }
    const resolve::Reference* last = nullptr;
    for (const resolve::Reference& use : graph_.files[id].references) {
      if (last == nullptr || last->target != use.target) offer(use.target, Sign::kName, id);
      last = &use;
    }
  }

  /// An unresolved name is a sign for its candidates: for any class, and else if they are few.
  void match_names() {
    std::vector<std::tuple<bool, SymbolId, FileId>> matches;
    for (const auto& [word, test] : words_) {
      std::vector<SymbolId> first_in_file;
      for (const SymbolId id : graph_.names->declarations(word)) {
        const Symbol& symbol = id.in(linker_.tree);
        if (!can_be_named(symbol) || !std::ranges::binary_search(sources_, id.file)) continue;
        if (symbol.is_record() && symbol.access == Access::kNone)
          matches.emplace_back(false, id, test);
        if (first_in_file.empty() || first_in_file.back().file != id.file)
          first_in_file.push_back(id);
      }
      if (std::ssize(first_in_file) > kMostFilesOfName) continue;
      for (const SymbolId id : first_in_file) matches.emplace_back(true, id, test);
    }
    std::ranges::sort(matches);
    for (const auto& [is_weak, id, test] : matches) offer(id.file, Sign::kName, test);
  }

  /// A test of a class runs the code of its bases.
  void match_bases() {
    const std::vector<Found> before = signs_;
    for (const FileId id : sources_) {
      if (before[id].sign == Sign::kNone) continue;
      for (const resolve::Derivation& step : graph_.files[id].derivations) {
        if (!symbols_of(id)[step.derived].is_record()) continue;
        for (const SymbolId base : graph_.lineage(step.base))
          offer(base.file, Sign::kBase, before[id].test);
      }
    }
  }

  /// A header and the files of its stem that include it are one unit.
  void match_companions() {
    for (const FileId id : sources_) {
      for (const resolve::IncludeEdge& edge : linker_.context.includes->includes[id]) {
        const std::string_view own = stems_[id];
        const std::string_view other = stems_[edge.target];
        if (!own.starts_with(other) && !other.starts_with(own)) continue;
        for (const auto& [from, to] : {std::pair(id, edge.target), std::pair(edge.target, id)}) {
          if (signs_[from].sign != Sign::kNone) offer(to, Sign::kCompanion, signs_[from].test);
        }
      }
    }
  }

  /// The helper classes of a tested kernel are tested through it.
  void match_parts() {
    const resolve::IncludeGraph& graph = *linker_.context.includes;
    for (const auto& [id, test] : tested_registrars_) {
      for (const resolve::IncludeEdge& edge : graph.includes[id]) {
        if (graph.included_by[edge.target].size() <= kMostIncludersOfPart) {
          offer(edge.target, Sign::kPart, test);
        }
      }
    }
  }

  /// Generated code, which is not in the tree, may be all that calls a file named so.
  bool serves_tested_operator(FileId id, Anchors& anchors) const {
    std::string name;
    for (const std::string& word : name_words(stems_[id])) {
      for (const Link& link : linker_.targets.spelled_like(name += word)) {
        if (anchors[link.target].tests > 0) return true;
      }
    }
    return false;
  }

  /// Follows includes, and goes from a header to the files that define its functions.
  void mark_reached(Anchors& anchors) {
    std::vector<FileId> queue;
    const auto reach = [&](FileId id) {
      if (!std::exchange(signs_[id].is_reached, true)) queue.push_back(id);
    };
    for (const FileId id : sources_) {
      if (signs_[id].sign != Sign::kNone || serves_tested_operator(id, anchors)) reach(id);
    }
    while (!queue.empty()) {
      const FileId id = queue.back();
      queue.pop_back();
      for (const resolve::IncludeEdge& edge : linker_.context.includes->includes[id])
        reach(edge.target);
      for (auto at = definers_.lower_bound({id, 0}); at != definers_.end() && at->first.file == id;
           ++at) {
        std::ranges::for_each(at->second, reach);
      }
      if (!linker_.tree.files[id].facts.cpp) continue;
      for (const Symbol& symbol : symbols_of(id)) {
        if (symbol.kind != SymbolKind::kFunction || symbol.has(Symbol::kDefinition)) continue;
        if (const auto found = blind_definers_.extract(symbol.qualified_name))
          std::ranges::for_each(found.mapped(), reach);
      }
    }
  }

  void write(FileId id, Rows& rows) const {
    const std::vector<Symbol>& symbols = symbols_of(id);
    std::vector<int> methods(symbols.size() + 1);
    for (const Symbol& symbol : symbols) {
      if (symbol.kind == SymbolKind::kMethod && symbol.access == Access::kPublic &&
          !symbol.has(Symbol::kConstructor) && !symbol.has(Symbol::kDestructor) &&
          !symbol.has(Symbol::kDefaulted) && !symbol.has(Symbol::kPure) && symbol.parent >= 0 &&
          symbols[symbol.parent].is_record() && symbols[symbol.parent].access == Access::kNone) {
        ++methods[symbol.parent];
      }
    }
    const auto most = std::ranges::max_element(methods);
    const Symbol* main = *most > 0 ? &symbols[most - methods.begin()] : nullptr;
    const Found& found = signs_[id];
    rows.add(table::SourceAnchor{
        .kind = kSignNames[static_cast<size_t>(found.sign)],
        .class_ = main != nullptr ? Value(main->qualified_name) : Value(),
        .class_line = main != nullptr ? Value(main->line) : Value(),
        .methods = *most,
        .exposure = main != nullptr ? exposure_of(*main, linker_.tree.files[id].path) : "",
        .is_reached = found.is_reached,
        .file = id,
        .test_file = found.sign == Sign::kNone ? Value() : Value(found.test)});
  }

  struct Found {
    Sign sign = Sign::kNone;
    FileId test = 0;
    bool is_reached = false;
  };

  const Linker& linker_;
  const resolve::SymbolGraph& graph_ = *linker_.context.symbols;
  const TestedWords& words_;
  std::map<SymbolId, std::vector<FileId>> definers_;  ///< Of a function, beside its own file.
  std::vector<Found> signs_;                          ///< By file.
  std::vector<std::string_view> stems_;               ///< By file.
  std::vector<FileId> sources_;
  StringMap<std::vector<FileId>> blind_definers_;  ///< By function: files that include no header.
  StringMap<std::vector<FileId>> by_subject_;      ///< Until a test is named so.
  std::map<FileId, FileId> tested_registrars_;     ///< Each with a test.
};

}  // namespace

void add_tested_words(const Context& context, FileId test, std::span<const Word> words,
                      TestedWords& tested) {
  const auto add = [&](std::string_view text) { tested.try_emplace(text, test); };
  for (const resolve::OpenUse& use : context.symbols->files[test].open_uses) add(use.name);
  if (context.tree.files[test].facts.cpp) return;
  // Generated bindings are not in the graph, and their one-word names are anybody's.
  for (const auto& [text, line] : words) {
    if (text.size() > 1 && (is_upper(text[0]) || is_compound(text))) add(text);
  }
}

void write_source_anchors(const Linker& linker, const TestedWords& words,
                          const Implementations& implementations, Anchors& anchors, Rows& rows) {
  SourceAnchors(linker, words).run(implementations, anchors, rows);
}

}  // namespace assay::analyze::tests
