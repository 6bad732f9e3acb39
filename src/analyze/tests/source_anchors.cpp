#include "analyze/tests/source_anchors.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "analyze/registrations/registrations.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/tests.h"

namespace assay::analyze::tests {
namespace {

/// A function or method that more files than this declare is no sign for any of them.
constexpr int kMostFilesOfName = 4;
constexpr int kMostGenerations = 4;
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
  SourceAnchors(const Linker& linker, TestedWords& words)
      : linker_(linker), words_(words), signs_(linker.tree.files.size()) {
    for (FileId id = 0; id < signs_.size(); ++id) {
      const File& file = linker.tree.files[id];
      stems_.push_back(stem(file.path));
      // A shader is loaded at run time, so no name or include could lead a test to it.
      if (file.role == Role::kSource && file.facts.cpp && !is_device_language(file.language)) {
        sources_.push_back(id);
        by_subject_[linker.subjects[id]].push_back(id);
      }
    }
  }

  void run(Anchors& anchors, Rows& rows) {
    for (FileId id = 0; id < signs_.size(); ++id) {
      if (linker_.tree.files[id].role == Role::kTest) read_test(id);
    }
    for (size_t i = 0; const Registration& registration : linker_.context.registrations->all) {
      const Anchor& anchor = anchors[linker_.targets.of_registration(i++)];
      if (!anchor.kind) continue;
      offer(registration.file, Sign::kRegistration, anchor.witness.file);
      tested_registrars_.emplace(registration.file, anchor.witness.file);
    }
    match_names();
    match_companions();
    std::vector<FileId> files = sources_;
    for (int i = 0; i < kMostGenerations; ++i) files = match_bases(files);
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
  }

  void match_names() {
    std::vector<std::pair<FileId, const TestedWord*>> matches;
    for (const FileId id : sources_) {
      for (const Symbol& symbol : symbols_of(id)) {
        TestedWord* found = can_be_named(symbol) ? words_.find(symbol.name) : nullptr;
        if (found == nullptr) continue;
        TestedWord& word = *found;
        if (symbol.is_record() && symbol.access == Access::kNone) offer(id, Sign::kName, word.test);
        if (std::exchange(word.last_source, id) == id) continue;
        ++word.sources;
        matches.emplace_back(id, &word);
      }
    }
    for (const auto& [id, word] : matches) {
      if (word->sources <= kMostFilesOfName) offer(id, Sign::kName, word->test);
    }
  }

  /// A test of a class runs the code of its bases. Returns the files that were still without a
  /// sign.
  std::vector<FileId> match_bases(const std::vector<FileId>& files) {
    std::unordered_map<std::string_view, FileId> bases;
    for (const FileId id : files) {
      if (signs_[id].sign == Sign::kNone) continue;
      for (const Symbol& symbol : symbols_of(id)) {
        for (const BaseClass& base : symbol.bases) {
          bases.try_emplace(bare_name(base.name), signs_[id].test);
        }
      }
    }
    std::vector<FileId> rest = files;
    std::erase_if(rest, [&](FileId id) { return signs_[id].sign != Sign::kNone; });
    for (const FileId id : rest) {
      for (const Symbol& symbol : symbols_of(id)) {
        const auto found =
            symbol.is_record() && can_be_named(symbol) ? bases.find(symbol.name) : bases.end();
        if (found != bases.end()) offer(id, Sign::kBase, found->second);
      }
    }
    return rest;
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
    NameMap<std::vector<FileId>> definers;
    std::vector<FileId> queue;
    const auto reach = [&](FileId id) {
      if (!std::exchange(signs_[id].is_reached, true)) queue.push_back(id);
    };
    for (const FileId id : sources_) {
      if (signs_[id].sign != Sign::kNone || serves_tested_operator(id, anchors)) reach(id);
      if (signs_[id].is_reached || is_header(linker_.tree.files[id].path)) continue;
      for (const Symbol& symbol : symbols_of(id)) {
        if (symbol.is_callable() && symbol.has(Symbol::kDefinition) && can_be_named(symbol)) {
          definers[symbol.qualified_name].push_back(id);
        }
      }
    }
    while (!queue.empty()) {
      const FileId id = queue.back();
      queue.pop_back();
      for (const resolve::IncludeEdge& edge : linker_.context.includes->includes[id])
        reach(edge.target);
      if (!linker_.tree.files[id].facts.cpp) continue;
      for (const Symbol& symbol : symbols_of(id)) {
        if (!symbol.is_callable() || symbol.has(Symbol::kDefinition)) continue;
        if (std::vector<FileId>* found = definers.find(symbol.qualified_name)) {
          for (const FileId definer : std::exchange(*found, {})) reach(definer);
        }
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
  TestedWords& words_;
  std::vector<Found> signs_;             ///< By file.
  std::vector<std::string_view> stems_;  ///< By file.
  std::vector<FileId> sources_;
  StringMap<std::vector<FileId>> by_subject_;   ///< Until a test is named so.
  std::map<FileId, FileId> tested_registrars_;  ///< Each with a test.
};

}  // namespace

void add_tested_words(const Tree& tree, FileId test, std::span<const Word> words,
                      TestedWords& tested) {
  // A Python test reaches C++ through bindings, whose one-word names are anybody's.
  const bool is_cpp = tree.files[test].facts.cpp != nullptr;
  for (const auto& [text, line] : words) {
    if (text.size() < 2 || !(is_cpp || is_upper(text[0]) || is_compound(text))) continue;
    if (const auto [word, is_new] = tested.insert(text); is_new) word.test = test;
  }
}

void write_source_anchors(const Linker& linker, TestedWords& words, Anchors& anchors, Rows& rows) {
  SourceAnchors(linker, words).run(anchors, rows);
}

}  // namespace assay::analyze::tests
