#include <algorithm>
#include <array>

#include "analyze/passes.h"
#include "analyze/tests/api_links.h"
#include "analyze/tests/cpp_cases.h"
#include "analyze/tests/file_links.h"
#include "analyze/tests/plain_cases.h"
#include "analyze/tests/python_cases.h"
#include "analyze/tests/reach.h"
#include "analyze/tests/source_anchors.h"
#include "analyze/tests/tolerances.h"
#include "tables/tests.h"

namespace assay::analyze {
namespace tests {
namespace {

std::string_view name_of(Skip::Kind kind) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"always", "overridden", "hidden", "expected failure",
                                       "device", "conditional", "gradient", ""});
  return kNames[static_cast<size_t>(kind)];
}

class Pass {
 public:
  Pass(const Context& context, Rows& rows) : linker_(context), rows_(rows) {}

  void run() {
    const std::vector<File>& files = linker_.tree.files;
    for (FileId id = 0; id < files.size(); ++id) read_file(id);
    for (FileId id = 0; id < files.size(); ++id) {
      if (files[id].role == Role::kTest || has_tests_[id]) link_file(id);
    }
    api_links_.finish(anchors_);
    anchors_.link_variants();
    const Implementations implementations = find_implementations(linker_);
    for (const auto& [target, id] : implementations) {
      rows_.add(table::RegisteredSymbol{.anchor = target,
                                        .symbol = linker_.targets.of_symbol(id.file, id.symbol)});
    }
    anchors_.write();
    write_source_anchors(linker_, tested_words_, implementations, anchors_, rows_);
    write_tests();
  }

 private:
  void read_file(FileId id) {
    const File& file = linker_.tree.files[id];
    const Uses* uses = linker_.uses_of(id);
    if (uses == nullptr || !file.is_hand_written()) return;
    const size_t before = cases_.all.size();
    if (!file.facts.python) {
      find_cpp_cases(id, linker_, case_macros_, cpp_, cases_);
      if (cases_.all.size() == before) plain_cases_.find(id, cases_);
      if (serves_tests(file) || cases_.all.size() > before) cpp_.read_file(id);
    } else if (file.role == Role::kTest) {
      python_.read_file(id);
      find_python_cases(id, linker_, python_, cases_);
    }
    has_tests_[id] = cases_.all.size() > before;
  }

  void link_file(FileId id) {
    const File& file = linker_.tree.files[id];
    const Devices confined = linker_.vocabulary.devices_of_path(file.path);
    Witness whole{id, 1};
    if (!has_tests_[id]) whole.devices = confined ? confined : linker_.vocabulary.default_devices();
    for (TestCase& test : std::ranges::equal_range(cases_.all, id, {}, &TestCase::file)) {
      reach_.follow(test, confined);
      link_test(test);
      whole.devices |= test.devices;
      whole.checks_gradient |= test.conduct.checks_gradient;
    }
    const std::vector<Word> words = words_of(linker_, id);
    file_links_.add(whole, has_tests_[id], words);
    if (file.role == Role::kTest) add_tested_words(linker_.context, id, words, tested_words_);
    if (linker_.uses_of(id) != nullptr) write_tolerances(id, linker_, rows_);
    write_dropped_comparisons(id, linker_, rows_);
  }

  /// The test is the one that was followed last.
  void link_test(const TestCase& test) {
    if (test.is_empty) return;
    const size_t number = &test - cases_.all.data();
    const Witness witness{test.file, test.line, number, test.devices, test.conduct.checks_gradient};
    std::vector<Link>& links = reach_.links;
    for (Body* api : reach_.apis) api_links_.call(*api, witness, links);
    if (!test.is_inherited) {
      for (const Body* api : test.body->apis) {
        links.push_back({linker_.targets.of_symbol(api->file, api->owner), LinkKind::kApi});
      }
    }
    std::ranges::sort(links);
    for (size_t i = 0; i < links.size(); ++i) {
      if (i == 0 || links[i].target != links[i - 1].target) anchors_.add(links[i], witness);
    }
  }

  void write_tests() {
    // A method that asserts only as its subclasses run or replace it is a template for them.
    std::unordered_set<const Body*> asserting;
    for (const TestCase& test : cases_.all) {
      if (test.conduct.assertions > 0 || test.conduct.may_assert ||
          (test.is_empty && cases_.overridden.contains(test.body))) {
        asserting.insert(test.body);
      }
    }
    for (const TestCase& test : cases_.all) {
      const Conduct& conduct = test.conduct;
      const bool is_known = conduct.assertions > 0 || !asserting.contains(test.body);
      const bool is_guarded = test.needed != 0 && test.skip > Skip::Kind::kDevice;
      rows_.add(table::Test{.line = test.line,
                            .end_line = test.end_line,
                            .name = test.name,
                            .suite = test.suite,
                            .framework = test.framework,
                            .assertions = is_known ? Value(conduct.assertions) : Value(),
                            .skip = name_of(is_guarded ? Skip::Kind::kDevice : test.skip),
                            .needs = linker_.vocabulary.spell(test.needed),
                            .devices = linker_.vocabulary.spell(test.devices),
                            .checks_gradient = conduct.checks_gradient,
                            .is_inherited = test.is_inherited,
                            .is_empty = test.is_empty,
                            .only_runs = test.only_runs || (!conduct.has_calls && !test.is_empty),
                            .file = test.file});
    }
    for (const Skip& skip : cases_.skips) {
      rows_.add(table::TestSkip{.line = skip.line,
                                .symbol = skip.symbol,
                                .kind = name_of(skip.kind),
                                .marker = skip.marker,
                                .reason = skip.reason,
                                .tests = skip.tests,
                                .file = skip.file});
    }
  }

  Linker linker_;
  Rows& rows_;
  TestCases cases_;
  TestedWords tested_words_;
  std::vector<bool> has_tests_ = std::vector<bool>(linker_.tree.files.size());
  CppBodies cpp_{linker_};
  CaseMacros case_macros_{linker_};
  PlainCases plain_cases_{linker_, cpp_};
  PythonBodies python_{linker_};
  Reach reach_{linker_, python_, has_tests_};
  Anchors anchors_{linker_, rows_};
  ApiLinks api_links_{linker_, python_};
  FileLinks file_links_{linker_, anchors_};
};

}  // namespace
}  // namespace tests

void analyze_tests(Context& context, Rows& rows) { tests::Pass(context, rows).run(); }

}  // namespace assay::analyze
