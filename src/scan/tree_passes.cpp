#include "scan/tree_passes.h"

#include "analyze/api/passes.h"
#include "analyze/passes.h"
#include "resolve/passes.h"

namespace assay::scan {

void run_tree_passes(analyze::Context& context, BuildCache& build, std::span<const FileId> traced,
                     const std::function<void(Rows)>& store) {
  const auto task = [&](const char* name, auto pass) {
    return [&, name, pass] {
      Rows rows;
      const Stage stage(context.progress, name);
      pass(context, rows);
      store(std::move(rows));
    };
  };
  const auto resolve_build = [&](analyze::Context& same, Rows& rows) {
    run_build_pass(same, build, rows);
  };
  // In each round the slowest starts first.
  context.workers.run({task("resolving the build", resolve_build),
                       task("listing declarations", resolve::list_declarations),
                       task("resolving Python", resolve::resolve_python),
                       task("finding clones", analyze::analyze_clones)});
  task("resolving includes", resolve::resolve_includes)();
  const auto resolve_symbols = [&](analyze::Context& same, Rows&) {
    resolve::resolve_symbols(same, traced);
  };
  context.workers.run({task("finding registrations", analyze::analyze_registrations),
                       task("resolving symbols", resolve_symbols)});
  context.workers.run({task("analysing tests", analyze::analyze_tests),
                       task("listing references", resolve::list_references),
                       task("building graphs", analyze::analyze_graphs),
                       task("analysing classes", analyze::analyze_code),
                       task("analysing docs", analyze::analyze_docs),
                       task("listing the public API", analyze::analyze_api),
                       task("finding owners", analyze::analyze_owners)});
}

void run_tracing_passes(analyze::Context& context, BuildCache& build,
                        std::span<const FileId> traced) {
  if (traced.empty()) return;
  const Stage stage(context.progress, "resolving symbols");
  Rows unused;
  run_build_pass(context, build, unused);
  resolve::resolve_includes(context, unused);
  resolve::list_declarations(context, unused);
  resolve::trace_symbols(context, traced);
}

}  // namespace assay::scan
