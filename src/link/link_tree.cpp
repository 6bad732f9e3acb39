#include "link/link_tree.h"

#include <array>
#include <mutex>

#include "link/passes.h"

namespace assay::link {

void link_tree(Context& context, const std::function<void(const Rows&)>& keep) {
  const auto run = [&](const char* name, void (*pass)(Context&, Rows&)) {
    const Stage stage(context.progress, name);
    Rows rows;
    pass(context, rows);
    return rows;
  };
  std::array<Rows, 4> early;
  context.workers.run({[&] { early[0] = run("linking the build", link_build); },
                       [&] { early[1] = run("linking Python", link_python); }});
  early[2] = run("linking includes", link_includes);
  early[3] = run("linking registrations", link_registrations);

  std::mutex keep_mutex;
  const auto hand_over = [&](const Rows& rows) {
    const std::scoped_lock lock(keep_mutex);
    keep(rows);
  };
  // The slowest starts first.
  context.workers.run({[&] { hand_over(run("linking tests", link_tests)); },
                       [&] { hand_over(run("linking classes", link_code)); },
                       [&] { hand_over(run("finding clones", link_clones)); },
                       [&] { hand_over(run("linking docs", link_docs)); },
                       [&] { hand_over(run("building graphs", link_graphs)); },
                       [&] {
                         for (const Rows& rows : early) hand_over(rows);
                       }});
}

}  // namespace assay::link
