#include "link/build/build_facts.h"
#include "link/build/build_inputs.h"
#include "link/build/build_symbols.h"
#include "link/build/cmake/evaluator.h"
#include "link/build/dependencies/declarations.h"
#include "link/build/dependencies/dependency_table.h"
#include "link/build/generated_files.h"
#include "link/passes.h"

namespace assay::link {
namespace {

constexpr Table kCMakeFiles{"cmake_file", "file, is_included, problem"};

void tabulate_evaluation(const cmake::Evaluator& evaluator, const Tree& tree, Rows& rows) {
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const auto reach = evaluator.reach_of_files()[id];
    if (!reach || !tree.files[id].facts.cmake) continue;
    const auto problem = evaluator.problems().find(id);
    rows.add(kCMakeFiles, id, cmake::is_reached(*reach),
             problem == evaluator.problems().end() ? Value() : Value(problem->second));
  }
}

}  // namespace

void link_build(Context& context, Rows& rows) {
  const FolderIndex folders(context.tree);
  cmake::State state(folders);
  Declarations declarations(state);
  GeneratedFiles generated;
  BuildInputs inputs(folders);
  BuildSymbols symbols(folders);
  cmake::Evaluator evaluator(state, {&declarations, &generated, &inputs, &symbols});
  evaluator.evaluate_tree();
  tabulate_evaluation(evaluator, context.tree, rows);

  auto facts = std::make_shared<BuildFacts>();
  const auto fetching_files = tabulate_dependencies(declarations.take(), state, context.config,
                                                    symbols.project_name(), rows);
  generated.finish(folders, *facts, rows);
  inputs.finish(*facts, rows);
  symbols.finish(state, fetching_files, *facts, rows);
  context.build = std::move(facts);
}

}  // namespace assay::link
