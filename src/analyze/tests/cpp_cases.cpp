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
  for (const Use& use : uses.of(test.body->owner)) {
    if (skip.kind != Skip::Kind::kNone) break;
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

}  // namespace

void find_cpp_cases(FileId file, Linker& linker, CppBodies& bodies, TestCases& cases) {
  const File& source = linker.tree.files[file];
  const CppStructure& structure = *source.facts.cpp;
  std::map<std::string_view, const Fixture*> fixtures;
  int owner = static_cast<int>(structure.symbols.size()) - 1;
  for (const MacroBody& body : source.facts.cpp_tests->bodies) {
    ++owner;
    const config::Setting* form = form_of(body, structure, linker.vocabulary);
    if (form == nullptr && (source.role != Role::kTest || !contains(body.macro, "TEST"))) continue;
    const int count = static_cast<int>(body.arguments.size());
    const int name = std::min(count, form != nullptr ? (*form)["name"].integer_or(1) : 2);
    const int suite = form != nullptr ? (*form)["suite"].integer_or(0) : name - 1;
    TestCase test{file, body.line, body.end_line, argument(body, name)};
    if (test.name.empty()) test.name = body.macro;
    const std::string_view fixture = suite == name ? "" : argument(body, suite);
    test.suite = fixture.empty() ? body.suite : fixture;
    test.framework = form != nullptr ? std::string_view((*form)["framework"].text) : "other";
    test.is_empty = body.is_empty && !body.has_branches;
    test.only_runs = body.only_runs;
    test.body = &linker.body(file, owner);
    const Fixture*& known = fixtures[fixture];
    if (known == nullptr) known = &cases.fixtures.emplace_back(bodies.fixture_named(file, fixture));
    test.fixture = known;
    if (body.guard < structure.guards.size()) {
      test.needed = needed_by_guard(structure.guards[body.guard], linker.vocabulary);
    }
    if (Skip skip = find_skip(body, test, linker); skip.kind != Skip::Kind::kNone) {
      cases.skips.push_back(std::move(skip));
      cases.apply(cases.skips.size() - 1, test);
    }
    cases.all.push_back(std::move(test));
  }
}

}  // namespace assay::analyze::tests
