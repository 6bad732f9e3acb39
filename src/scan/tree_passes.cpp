#include "scan/tree_passes.h"

#include <mutex>

#include "analyze/passes.h"
#include "resolve/passes.h"

namespace assay::scan {

void run_tree_passes(analyze::Context& context, const std::function<void(Rows)>& keep) {
  std::mutex keep_mutex;
  const auto task = [&](const char* name, auto pass) {
    return [&, name, pass] {
      Rows rows;
      {
        const Stage stage(context.progress, name);
        pass(context, rows);
      }
      const std::scoped_lock lock(keep_mutex);
      keep(std::move(rows));
    };
  };
  // In each round the slowest starts first.
  context.workers.run({task("linking the build", analyze::analyze_build),
                       task("linking Python", resolve::resolve_python),
                       task("finding clones", analyze::analyze_clones)});
  task("linking includes", resolve::resolve_includes)();
  task("linking registrations", analyze::analyze_registrations)();
  context.workers.run({task("linking tests", analyze::analyze_tests),
                       task("linking classes", analyze::analyze_code),
                       task("linking docs", analyze::analyze_docs),
                       task("building graphs", analyze::analyze_graphs)});
}

}  // namespace assay::scan
