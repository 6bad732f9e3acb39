#include "analyze/tests/plain_cases.h"

#include <algorithm>
#include <set>
#include <utility>

#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

bool is_plain_candidate(const File& file) {
  return file.role == Role::kTest && file.facts.cpp && file.facts.cpp_tests &&
         !is_device_language(file.language);
}

/// The longest, where #if branches hold several; -1 for none.
int main_of(const File& file) {
  const std::vector<Symbol>& symbols = file.facts.cpp->symbols;
  int found = -1;
  for (int i = 0; i < std::ssize(symbols); ++i) {
    if (symbols[i].qualified_name != "main" || symbols[i].complexity == 0) continue;
    if (found < 0 || symbols[i].code_lines > symbols[found].code_lines) found = i;
  }
  return found;
}

/// `test_pop` and `PopTest` are tests; `make_test_graph` helps one.
bool is_named_as_test(std::string_view name) {
  if (!names_test(name)) return false;
  const std::vector<std::string> words = name_words(name);
  return names_test(words.front()) || names_test(words.back()) ||
         (words.size() > 2 && names_test(words[0] + words[1]));
}

bool adds_test(std::string_view callee, const Linker& linker) {
  if (!names_test(callee)) return false;
  return is_macro_case(callee) || !linker.macros.named(callee).empty() ||
         mentions_registering(callee) || std::ranges::count(name_words(callee), "add") > 0;
}

/// The file, and those that a few includes lead to.
std::set<FileId> files_near(const resolve::IncludeGraph& graph, FileId file) {
  constexpr int kDeepestInclude = 4;
  std::set<FileId> seen = {file};
  std::vector<FileId> layer = {file};
  for (int depth = 0; depth < kDeepestInclude; ++depth) {
    for (const FileId includer : std::exchange(layer, {})) {
      for (const resolve::IncludeEdge& edge : graph.includes[includer]) {
        if (seen.insert(edge.target).second) layer.push_back(edge.target);
      }
    }
  }
  return seen;
}

/// Declarations look like calls too, but stand outside functions.
bool is_call_in_body(const Use& use, const std::vector<Symbol>& symbols) {
  return use.kind == Use::Kind::kCall && use.owner >= 0 &&
         (use.owner >= std::ssize(symbols) || !symbols[use.owner].is_record());
}

}  // namespace

class PlainCases::Reader {
 public:
  Reader(PlainCases& owner, FileId file, TestCases& cases)
      : owner_(owner),
        linker_(owner.linker_),
        id_(file),
        file_(linker_.tree.files[file]),
        symbols_(file_.facts.cpp->symbols),
        uses_(*linker_.uses_of(file)),
        cases_(cases),
        main_(main_of(file_)),
        has_framework_(sees_framework()) {
    for (const Use& use : uses_.all) {
      const std::string_view name = last_name(uses_.text(use.name));
      if (use.kind == Use::Kind::kName) named_.insert(name);
      if (use.kind == Use::Kind::kName && use.owner < 0) named_at_top_.insert(name);
      if (!is_call_in_body(use, symbols_)) continue;
      if (use.owner >= std::ssize(symbols_) || symbols_[use.owner].name != name)
        called_.insert(name);
    }
  }

  void run() {
    const size_t before = cases_.all.size();
    std::set<std::string_view> suites;
    for (const Symbol& symbol : symbols_) {
      if (is_test_function(symbol)) suites.insert(class_of(symbol));
    }
    for (int i = 0; i < std::ssize(symbols_); ++i) {
      const Symbol& symbol = symbols_[i];
      if (is_test_function(symbol) || (is_test_class(symbol) && !suites.contains(symbol.name))) {
        add(i, symbol.name, kOwnHarness);
      }
    }
    if (cases_.all.size() == before && is_test_program()) add_program();
  }

 private:
  bool sees_framework() const {
    const std::vector<std::string> headers = linker_.vocabulary["framework_headers"].strings();
    for (const FileId seen : files_near(*linker_.context.includes, id_)) {
      const File& file = linker_.tree.files[seen];
      // The product may include a framework's header only to befriend its tests.
      if (!file.facts.cpp || !serves_tests(file)) continue;
      for (const Include& include : file.facts.cpp->includes) {
        const auto is_in = [&](const std::string& text) {
          return contains(include.spelling, text);
        };
        if (std::ranges::any_of(headers, is_in)) return true;
      }
    }
    return false;
  }

  Usage usage_of(const Symbol& symbol) const {
    const Usage* usage = owner_.usage_.find(symbol.name);
    return usage != nullptr ? *usage : Usage{};
  }

  bool is_test_function(const Symbol& symbol) const {
    if (symbol.complexity == 0 || symbol.has(Symbol::kMacroHead) || is_lifecycle(symbol) ||
        symbol.name == "main" || called_.contains(symbol.name)) {
      return false;
    }
    const bool is_method = symbol.kind == SymbolKind::kMethod;
    const Usage usage = usage_of(symbol);
    if (usage.is_registered && (is_method || named_.contains(symbol.name))) {
      return symbol.parameters.size() <= (has_framework_ ? 0U : 1U);
    }
    if (has_framework_ || main_ >= 0 || is_header(file_.path) || !is_named_as_test(symbol.name)) {
      return false;
    }
    // A harness calls the methods of its subclasses, through its own base class.
    const bool is_derived =
        is_method && symbol.parent >= 0 && !symbols_[symbol.parent].bases.empty();
    if (is_derived) return !is_test_class(symbols_[symbol.parent]);
    return !usage.is_called && (!symbol.has(Symbol::kInternal) || named_.contains(symbol.name));
  }

  bool is_test_class(const Symbol& symbol) const {
    return !has_framework_ && symbol.is_record() && !symbol.bases.empty() &&
           usage_of(symbol).is_registered && named_at_top_.contains(symbol.name);
  }

  /// A program that uses nothing of the project and checks nothing probes the compiler.
  bool is_test_program() const {
    if (main_ < 0 || has_framework_ || is_header(file_.path) || owner_.is_runner(id_)) return false;
    return !linker_.context.includes->includes[id_].empty() ||
           !std::ranges::all_of(file_.facts.cpp->includes, &Include::angled) ||
           std::ranges::any_of(uses_.all, [&](const Use& use) {
             const std::string_view name = uses_.text(use.name);
             return use.kind == Use::Kind::kFailure || use.kind == Use::Kind::kFailingReturn ||
                    (is_call_in_body(use, symbols_) && name != "static_assert" &&
                     linker_.vocabulary.of(name).has(Meaning::kAssertion));
           });
  }

  void add_program() {
    add(main_, stem(file_.path), kProgram);
    // `main` runs the functions of a table through pointers.
    for (int i = 0; i < std::ssize(symbols_); ++i) {
      if (symbols_[i].complexity == 0 || !named_at_top_.contains(symbols_[i].name)) continue;
      linker_.body(id_, main_).calls.push_back({&linker_.body(id_, i), 0});
    }
  }

  void add(int position, std::string_view name, std::string_view framework) {
    const Symbol& symbol = symbols_[position];
    TestCase test{id_, symbol.line, symbol.end_line, name};
    test.framework = framework;
    test.verdict = TestCase::Verdict::kStatus;
    test.is_empty = symbol.is_callable() && symbol.statements == 0 && uses_.of(position).empty();
    test.body = &linker_.body(id_, position);
    if (symbol.kind == SymbolKind::kMethod) test.suite = class_of(symbol);
    if (!test.suite.empty()) {
      const Fixture*& known = fixtures_[test.suite];
      if (known == nullptr)
        known = &cases_.fixtures.emplace_back(owner_.bodies_.fixture_named(id_, test.suite));
      test.fixture = known;
    }
    cases_.all.push_back(std::move(test));
  }

  PlainCases& owner_;
  Linker& linker_;
  FileId id_;
  const File& file_;
  const std::vector<Symbol>& symbols_;
  const Uses& uses_;
  TestCases& cases_;
  int main_;
  bool has_framework_;
  std::set<std::string_view> called_;
  std::set<std::string_view> named_;
  std::set<std::string_view> named_at_top_;
  StringMap<const Fixture*> fixtures_;
};

PlainCases::PlainCases(Linker& linker, CppBodies& bodies) : linker_(linker), bodies_(bodies) {
  const std::vector<File>& files = linker.tree.files;
  for (const File& file : files) {
    if (!is_plain_candidate(file) || is_header(file.path) || main_of(file) >= 0) continue;
    const bool has_tests = !file.facts.cpp_tests->bodies.empty() ||
                           std::ranges::any_of(file.facts.cpp->symbols, [](const Symbol& symbol) {
                             return symbol.complexity > 0 && symbol.parameters.empty() &&
                                    is_named_as_test(symbol.name);
                           });
    std::string_view folder = parent_folder(file.path);
    while (has_tests && folders_of_parts_.emplace(folder).second) folder = parent_folder(folder);
  }
  for (FileId id = 0; id < files.size(); ++id) {
    if (is_plain_candidate(files[id])) read_usage(id);
  }
}

void PlainCases::read_usage(FileId file) {
  const Uses& uses = *linker_.uses_of(file);
  const std::vector<Symbol>& symbols = linker_.tree.files[file].facts.cpp->symbols;
  const bool runs_others = is_runner(file);
  std::vector<bool> is_seen(uses.text_count());
  for (const Use& use : uses.all) {
    const std::string_view name = last_name(uses.text(use.name));
    if (use.kind == Use::Kind::kName && use.callee != 0) {
      if (adds_test(uses.text(use.callee), linker_)) usage_[name].is_registered = true;
    } else if (!runs_others && !is_seen[use.name] && is_call_in_body(use, symbols)) {
      is_seen[use.name] = true;
      if (names_test(name)) usage_[name].is_called = true;
    }
  }
}

bool PlainCases::is_runner(FileId file) const {
  const File& source = linker_.tree.files[file];
  if (!folders_of_parts_.contains(parent_folder(source.path)) || main_of(source) < 0) return false;
  const std::vector<std::string> names = linker_.vocabulary["runner_names"].strings();
  return std::ranges::all_of(name_words(stem(source.path)), [&](const std::string& word) {
    return is_test_word(word) || std::ranges::count(names, word) > 0;
  });
}

void PlainCases::find(FileId file, TestCases& cases) {
  const File& source = linker_.tree.files[file];
  if (!is_plain_candidate(source) || source.purpose == Purpose::kBenchmark) return;
  Reader(*this, file, cases).run();
}

}  // namespace assay::analyze::tests
