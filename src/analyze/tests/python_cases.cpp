#include "analyze/tests/python_cases.h"

#include <algorithm>
#include <map>

#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

using Kind = PythonSymbol::Kind;

/// Past this, the classes of a file inherit no more tests.
constexpr size_t kMostTestsOfFile = 20000;

Skip::Kind kind_of_decorator(std::string_view name, std::string_view argument) {
  const std::string lower = to_lower(name);
  if (lower == "expectedfailure" || lower == "xfail") return Skip::Kind::kExpectedFailure;
  if (lower == "skip" || (lower == "skipif" && is_one_of(argument, {"True", "1"})) ||
      (lower == "skipunless" && is_one_of(argument, {"False", "0"}))) {
    return Skip::Kind::kAlways;
  }
  return lower.starts_with("skip") ? Skip::Kind::kConditional : Skip::Kind::kNone;
}

class CaseFinder {
 public:
  CaseFinder(FileId file, Linker& linker, PythonBodies& bodies, TestCases& cases)
      : file_(file),
        module_(bodies.module_of(file)),
        linker_(linker),
        bodies_(bodies),
        cases_(cases) {
    for (const Use& use : module_.uses.all) {
      if (use.kind != Use::Kind::kCall) continue;
      const std::string_view name = last_name(module_.uses.text(use.name));
      if (name.starts_with("test")) called_.insert(name);
    }
    uses_pytest_ = std::ranges::count(module_.imports, "pytest", &PythonImport::module) > 0;
  }

  void run() {
    const std::string_view name = stem(linker_.tree.files[file_].path);
    const bool is_collected = name.starts_with("test") || name.ends_with("_test");
    for (int i = 0; i < std::ssize(module_.symbols); ++i) {
      const PythonSymbol& symbol = module_.symbols[i];
      if (symbol.kind == Kind::kVariable) continue;
      Body& body = linker_.body(file_, i);
      if (symbol.kind == Kind::kClass) {
        add_class(body, is_collected);
      } else if (symbol.kind == Kind::kFunction && symbol.parent < 0 && is_collected &&
                 is_test(body) && (uses_pytest_ || symbol.parameters.empty())) {
        cases_.all.push_back(make_test(body, symbol));
      }
    }
  }

 private:
  const PythonSymbol& symbol_of(const Body& body) const {
    return bodies_.module_of(body.file).symbols[body.owner];
  }

  /// One that takes arguments and is called by the file's own code is a helper.
  bool is_test(const Body& body) const {
    const PythonSymbol& symbol = symbol_of(body);
    const size_t implicit = symbol.kind == Kind::kMethod ? 1 : 0;
    return symbol.is_callable() && symbol.name.starts_with("test") &&
           (symbol.parameters.size() == implicit || !called_.contains(symbol.name));
  }

  TestCase make_test(Body& body, const PythonSymbol& place) {
    const PythonSymbol& symbol = symbol_of(body);
    TestCase test{file_, place.line, place.end_line, symbol.name, {}, "pytest", symbol.is_empty};
    test.only_runs = symbol.only_runs;
    test.body = &body;
    apply_skips(body, test);
    return test;
  }

  void add_class(Body& owner, bool is_collected) {
    const PythonSymbol& symbol = symbol_of(owner);
    const Lineage& lineage = bodies_.lineage(owner);
    find_skips(owner);
    if (!lineage.is_test_case && !(is_collected && symbol.name.starts_with("Test"))) return;
    // pytest collects no class that has a constructor.
    const auto is_constructor = [](const auto& member) { return member.name == "__init__"; };
    if (!lineage.is_test_case && symbol.bases.empty() &&
        std::ranges::any_of(bodies_.members(owner), is_constructor))
      return;
    std::map<std::string_view, std::pair<Body*, bool>> methods;  // With whether it overrides.
    for (Body* base : lineage.classes) {
      if (base != &owner && cases_.all.size() - first_case_ > kMostTestsOfFile) break;
      for (const auto& [name, method] : bodies_.members(*base)) {
        if (!name.starts_with("test") || !is_test(*method)) continue;
        const auto [entry, is_new] = methods.try_emplace(name, method, false);
        entry->second.second = !is_new;
        if (!is_new) cases_.overridden.insert(method);
      }
    }
    if (methods.empty()) return;
    const Fixture& fixture = cases_.fixtures.emplace_back(fixture_of(lineage));
    for (const auto& [name, method] : methods) {
      Body& body = *method.first;
      const bool is_own = body.file == file_ && symbol_of(body).parent == owner.owner;
      TestCase test = make_test(body, is_own ? symbol_of(body) : symbol);
      test.suite = module_.qualified_name(owner.owner);
      if (lineage.is_test_case) test.framework = "unittest";
      test.is_inherited = !is_own;
      test.fixture = &fixture;
      // A base class may hold a test's place for its subclasses, and they may blank one of its.
      if (test.is_empty && (method.second || lineage.has_unseen_base)) {
        test.skip = std::min(test.skip, Skip::Kind::kOverridden);
      }
      for (Body* base : lineage.classes) apply_skips(*base, test);
      cases_.all.push_back(std::move(test));
    }
  }

  Fixture fixture_of(const Lineage& lineage) {
    Fixture fixture{lineage.classes, {}, lineage.has_unseen_base};
    for (const std::string_view name : {"__init__", "setUpClass", "setUp", "tearDown",
                                        "setup_class", "setup_method", "teardown_method"}) {
      if (Body* method = bodies_.find_method(lineage.classes, name))
        fixture.methods.push_back(method);
    }
    return fixture;
  }

  void apply_skips(Body& body, TestCase& test) {
    find_skips(body);
    for (int i = 0; i < body.skip_count; ++i) cases_.apply(body.first_skip + i, test);
  }

  /// Records the marks on a class or a function, once.
  void find_skips(Body& body) {
    if (body.first_skip >= 0) return;
    body.first_skip = static_cast<int>(cases_.skips.size());
    const PythonModule& module = bodies_.module_of(body.file);
    const auto add = [&](Skip::Kind kind, int line, std::string_view marker,
                         std::string_view reason, Devices needed) {
      ++body.skip_count;
      cases_.skips.push_back(
          {kind, body.file, line, module.qualified_name(body.owner), marker, reason, needed});
    };
    const PythonSymbol& symbol = symbol_of(body);
    if (symbol.returns_first) add(Skip::Kind::kAlways, symbol.line, "return", {}, 0);
    for (const Use& use : module.uses.of(body.owner)) {
      const std::string_view name = module.uses.text(use.name);
      if (use.kind == Use::Kind::kDecorator) {
        const Meaning& meaning = linker_.vocabulary.of(last_name(name));
        const std::string_view argument = module.uses.text(use.value);
        const Devices needed = meaning.needed | linker_.needed_by(module.uses, use.requirement);
        const Skip::Kind kind = meaning.has(Meaning::kGradientWaiver) ? Skip::Kind::kGradient
                                : needed != 0                         ? Skip::Kind::kDevice
                                              : kind_of_decorator(last_name(name), argument);
        if (kind == Skip::Kind::kNone) continue;
        add(kind, use.line, name, contains(to_lower(name), "skipif") ? "" : argument, needed);
      } else if (use.kind == Use::Kind::kCall && symbol.is_callable() &&
                 is_skip_call(module, use)) {
        add(use.is_conditional ? Skip::Kind::kConditional : Skip::Kind::kAlways, use.line, name, {},
            0);
      }
    }
  }

  /// A decorator with arguments is a call too, and stands above the function.
  static bool is_skip_call(const PythonModule& module, const Use& use) {
    return use.line >= module.symbols[use.owner].line &&
           is_one_of(module.uses.text(use.name),
                     {"self.skipTest", "pytest.skip", "unittest.SkipTest", "SkipTest"});
  }

  FileId file_;
  const PythonModule& module_;
  Linker& linker_;
  PythonBodies& bodies_;
  TestCases& cases_;
  size_t first_case_ = cases_.all.size();
  std::unordered_set<std::string_view> called_;
  bool uses_pytest_ = false;
};

}  // namespace

void find_python_cases(FileId file, Linker& linker, PythonBodies& bodies, TestCases& cases) {
  CaseFinder(file, linker, bodies, cases).run();
}

}  // namespace assay::analyze::tests
