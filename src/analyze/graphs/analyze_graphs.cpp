#include <algorithm>

#include "analyze/graphs/graphs.h"
#include "analyze/passes.h"
#include "resolve/includes/include_graph.h"

namespace assay::analyze {
namespace {

/// A header that no source includes, such as an umbrella for users, ties no libraries together.
void set_apart_unused_headers(const Context& context, resolve::Libraries& libraries) {
  const std::vector<File>& files = context.tree.files;
  const auto is_source = [&](FileId id) { return files[id].role == Role::kSource; };
  for (FileId id = 0; id < files.size(); ++id) {
    if (is_header(files[id].path) &&
        std::ranges::none_of(context.includes->included_by[id], is_source))
      libraries.by_folder[id] = libraries.by_target[id] = UINT32_MAX - id;
  }
}

}  // namespace

void analyze_graphs(Context& context, Rows& rows) {
  link_file_graph(context, rows);
  resolve::Libraries libraries = resolve::find_libraries(context.tree);
  set_apart_unused_headers(context, libraries);
  link_module_graph(context, libraries, rows);
  link_module_parts(context, libraries, rows);
}

}  // namespace assay::analyze
