#include "resolve/build/resolve_build.h"

#include "resolve/bazel/targets.h"
#include "resolve/build/build_definitions.h"
#include "resolve/build/build_inputs.h"
#include "resolve/build/build_symbols.h"
#include "resolve/build/cmake_targets.h"
#include "resolve/build/ctest_entries.h"
#include "resolve/build/generated_files.h"
#include "resolve/build/installed_headers.h"
#include "resolve/cmake/evaluator.h"
#include "tables/build.h"

namespace assay::resolve {
namespace {

void tabulate_evaluation(const cmake::Evaluator& evaluator, const Tree& tree, Rows& rows) {
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const auto reach = evaluator.reach_of_files()[id];
    if (!reach || !tree.files[id].facts.cmake) continue;
    const auto problem = evaluator.problems().find(id);
    rows.add(table::CmakeFile{
        .is_included = is_reached(*reach),
        .problem = problem == evaluator.problems().end() ? Value() : Value(problem->second),
        .file = id});
  }
}

}  // namespace

BuildFacts resolve_build(const Tree& tree, FetchObserver& fetches, const CodeSearch& search,
                         Rows& rows) {
  const FolderIndex folders(tree);
  cmake::State state(folders);
  GeneratedFiles generated;
  BuildInputs inputs(folders);
  BuildSymbols symbols(folders);
  InstalledHeaders installed;
  CtestEntries tests;
  CmakeTargets cmake_targets;
  cmake::Evaluator evaluator(state, {&fetches.start(state), &generated, &inputs, &symbols,
                                     &installed, &tests, &cmake_targets});
  evaluator.evaluate_tree();
  tabulate_evaluation(evaluator, tree, rows);
  tabulate_definitions(folders, rows);

  BuildTargets targets = cmake_targets.take();
  bazel::add_targets(folders, targets);
  tabulate_targets(targets, rows);

  BuildFacts facts;
  const auto fetching_files = fetches.finish(symbols.project_name(), rows);
  generated.finish(folders, facts, rows);
  inputs.finish(targets, facts, rows);
  symbols.add_targets(targets);
  symbols.finish(state, fetching_files, search, facts, rows);
  installed.finish(facts);
  tests.finish(rows);
  return facts;
}

}  // namespace assay::resolve
