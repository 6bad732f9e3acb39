#include "analyze/tests/cpp_cases.h"

#include <algorithm>
#include <map>

#include "model/cpp_tests.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

/// The `[[tests.case]]` for a macro. Where frameworks share one, the file's includes choose.
const config::Setting* form_of(const MacroBody& body, const CppStructure& file,
                               const Vocabulary& vocabulary) {
  const config::Setting* found = nullptr;
  for (const config::Setting& form : vocabulary["case"].items) {
    const config::Setting& macros = form["macros"];
    if (macros.text != body.macro &&
        std::ranges::count(macros.items, body.macro, &config::Setting::text) == 0) {
      continue;
    }
    const std::string& header = form["header"].text;
    if (header.empty() || std::ranges::any_of(file.includes, [&](const Include& include) {
          return contains(include.spelling, header);
        })) {
      found = &form;
    }
  }
  return found;
}

std::string_view argument(const MacroBody& body, int position) {
  if (position < 1 || position > std::ssize(body.arguments)) return {};
  return body.arguments[position - 1];
}

/// The devices that an #if condition insists on.
Devices needed_by_guard(std::string_view guard, Vocabulary& vocabulary) {
  Devices needed = 0;
  if (contains(guard, "!")) return needed;
  for (const std::string_view alternative : split(guard, '|')) {
    Devices named = 0;
    for (size_t first = 0, end = 0; first < alternative.size(); first = ++end) {
      while (end < alternative.size() && is_word_char(alternative[end])) ++end;
      named |= vocabulary.of(alternative.substr(first, end - first)).needed;
    }
    if (named == 0 && !alternative.empty()) return 0;
    needed |= named;
  }
  return needed;
}

Skip skip_in_head(const MacroBody& body) {
  if (body.is_disabled) return {.kind = Skip::Kind::kAlways, .marker = "#if 0"};
  if (body.returns_first) return {.kind = Skip::Kind::kAlways, .marker = "return"};
  for (const std::string& text : body.arguments) {
    for (const std::string_view marker : {"skip()", "skip(true)", "disabled()"}) {
      if (contains(text, "*") && contains(text, marker)) {
        return {.kind = Skip::Kind::kAlways, .marker = marker};
      }
    }
    if (text.starts_with("DISABLED_")) return {.kind = Skip::Kind::kAlways, .marker = "DISABLED_"};
    if (contains(text, "[.") || contains(text, "[!hide]") || contains(text, "[!benchmark]")) {
      return {.kind = Skip::Kind::kHidden, .marker = text};
    }
    if (contains(text, "[!shouldfail]") || contains(text, "[!mayfail]")) {
      return {.kind = Skip::Kind::kExpectedFailure, .marker = text};
    }
  }
  return {};
}

Skip find_skip(const MacroBody& body, const TestCase& test, Linker& linker) {
  Skip skip = skip_in_head(body);
  skip.line = body.line;
  const Uses& uses = *linker.uses_of(test.file);
  const bool has_own_body =
      test.body->file == test.file &&
      test.body->owner >= std::ssize(linker.tree.files[test.file].facts.cpp->symbols);
  for (const Use& use : uses.of(test.body->owner)) {
    if (skip.kind != Skip::Kind::kNone || !has_own_body) break;
    const std::string_view name = uses.text(use.name);
    if (use.kind != Use::Kind::kCall || !linker.vocabulary.of(name).has(Meaning::kSkip)) continue;
    // Under an #if, the other branch may hold the real test.
    const bool is_conditional = use.is_conditional || body.guard != 0;
    skip = {.kind = is_conditional ? Skip::Kind::kConditional : Skip::Kind::kAlways,
            .line = use.line,
            .marker = name};
  }
  if (skip.kind == Skip::Kind::kNone) return skip;
  skip.file = test.file;
  skip.symbol = (test.suite.empty() ? "" : test.suite + ".").append(test.name);
  return skip;
}

class CaseReader {
 public:
  CaseReader(FileId file, Linker& linker, const CaseMacros& macros, CppBodies& bodies,
             TestCases& cases)
      : file_(file),
        source_(linker.tree.files[file]),
        linker_(linker),
        macros_(macros),
        bodies_(bodies),
        cases_(cases) {}

  void run() {
    const std::vector<Expansion> expansions = macros_.expand_wrappers(file_);
    const size_t first = cases_.all.size();
    int owner = static_cast<int>(source_.facts.cpp->symbols.size()) - 1;
    for (const MacroBody& body : source_.facts.cpp_tests->bodies) {
      read_body(body, linker_.body(file_, ++owner), expansions);
    }
    for (const Expansion& expansion : expansions) read_whole_tests(expansion);
    std::stable_sort(cases_.all.begin() + static_cast<ptrdiff_t>(first), cases_.all.end(),
                     [](const TestCase& a, const TestCase& b) { return a.line < b.line; });
  }

 private:
  void read_body(const MacroBody& head, Body& body, std::span<const Expansion> expansions) {
    if (const config::Setting* form = form_of(head, *source_.facts.cpp, linker_.vocabulary)) {
      add(head, form, body);
      return;
    }
    for (const Expansion& expansion :
         std::ranges::equal_range(expansions, head.line, {}, &Expansion::line)) {
      if (expansion.wrapper != head.macro || !expansion.ends_in_head) continue;
      MacroBody& real = cases_.expanded_heads.emplace_back(head);
      real.macro = expansion.heads.back().macro;
      real.arguments = expansion.heads.back().arguments;
      add(real, form_of(real, *source_.facts.cpp, linker_.vocabulary), body);
      return;
    }
    if (source_.role == Role::kTest && macros_.is_own_case(head.macro)) add(head, nullptr, body);
  }

  /// The tests whose bodies are in the macro, and not after its use.
  void read_whole_tests(const Expansion& expansion) {
    const auto& bodies = source_.facts.cpp_tests->bodies;
    if (std::ranges::binary_search(bodies, expansion.line, {}, &MacroBody::line)) return;
    Body* body = bodies_.helper_named(file_, expansion.wrapper);
    if (body == nullptr) body = &cases_.unseen_bodies.emplace_back(Body{.file = file_});
    for (const MacroBody& head : expansion.heads) {
      const MacroBody& kept = cases_.expanded_heads.emplace_back(head);
      add(kept, form_of(kept, *source_.facts.cpp, linker_.vocabulary), *body);
      // The macro's arguments may be what checks.
      cases_.all.back().conduct.may_assert = true;
    }
  }

  void add(const MacroBody& head, const config::Setting* form, Body& body) {
    const CppStructure& structure = *source_.facts.cpp;
    const int count = static_cast<int>(head.arguments.size());
    const int name = std::min(count, form != nullptr ? (*form)["name"].integer_or(1) : 2);
    const int suite = form != nullptr ? (*form)["suite"].integer_or(0) : name - 1;
    TestCase test{file_, head.line, head.end_line, argument(head, name)};
    if (test.name.empty()) test.name = head.macro;
    const std::string_view fixture = suite == name ? "" : argument(head, suite);
    test.suite = fixture.empty() ? head.suite : fixture;
    test.framework = form != nullptr ? std::string_view((*form)["framework"].text) : kOwnHarness;
    if (form == nullptr) test.verdict = TestCase::Verdict::kFailures;
    test.is_empty = head.is_empty && !head.has_branches;
    test.only_runs = head.only_runs;
    test.body = &body;
    const Fixture*& known = fixtures_[fixture];
    if (known == nullptr)
      known = &cases_.fixtures.emplace_back(bodies_.fixture_named(file_, fixture));
    test.fixture = known;
    if (head.guard < structure.guards.size()) {
      test.needed = needed_by_guard(structure.guards[head.guard], linker_.vocabulary);
    }
    if (Skip skip = find_skip(head, test, linker_); skip.kind != Skip::Kind::kNone) {
      cases_.skips.push_back(std::move(skip));
      cases_.apply(cases_.skips.size() - 1, test);
    }
    cases_.all.push_back(std::move(test));
  }

  FileId file_;
  const File& source_;
  Linker& linker_;
  const CaseMacros& macros_;
  CppBodies& bodies_;
  TestCases& cases_;
  std::map<std::string_view, const Fixture*> fixtures_;
};

}  // namespace

void find_cpp_cases(FileId file, Linker& linker, const CaseMacros& macros, CppBodies& bodies,
                    TestCases& cases) {
  CaseReader(file, linker, macros, bodies, cases).run();
}

}  // namespace assay::analyze::tests
