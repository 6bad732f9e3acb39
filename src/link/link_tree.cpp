#include "link/link_tree.h"

#include <array>

#include "link/passes.h"

namespace assay::link {
namespace {

struct Pass {
  const char* name;
  void (*run)(Context&, Rows&);
};

constexpr auto kOrdered = std::to_array<Pass>({
    {"linking the build", link_build},
    {"linking includes", link_includes},
    {"linking registrations", link_registrations},
    {"linking Python", link_python},
});

constexpr auto kIndependent = std::to_array<Pass>({
    {"finding clones", link_clones},
    {"linking tests", link_tests},
    {"linking docs", link_docs},
    {"linking classes", link_code},
    {"building graphs", link_graphs},
});

}  // namespace

std::vector<Rows> link_tree(Context& context) {
  std::vector<Rows> rows(kOrdered.size() + kIndependent.size());
  const auto run = [&](const Pass& pass, Rows& output) {
    const Stage stage(context.progress, pass.name);
    pass.run(context, output);
  };
  for (size_t i = 0; i < kOrdered.size(); ++i) run(kOrdered[i], rows[i]);
  context.workers.for_each(kIndependent.size(),
                           [&](size_t i) { run(kIndependent[i], rows[kOrdered.size() + i]); });
  return rows;
}

}  // namespace assay::link
