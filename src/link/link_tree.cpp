#include "link/link_tree.h"

#include <mutex>

#include "link/passes.h"

namespace assay::link {

void link_tree(Context& context, const std::function<void(Rows)>& keep) {
  std::mutex keep_mutex;
  const auto task = [&](const char* name, void (*pass)(Context&, Rows&)) {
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
  context.workers.run({task("linking the build", link_build), task("linking Python", link_python),
                       task("finding clones", link_clones)});
  task("linking includes", link_includes)();
  task("linking registrations", link_registrations)();
  context.workers.run({task("linking tests", link_tests), task("linking classes", link_code),
                       task("linking docs", link_docs), task("building graphs", link_graphs)});
}

}  // namespace assay::link
