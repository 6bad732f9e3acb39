#include "analyze/graphs/graphs.h"
#include "analyze/passes.h"

namespace assay::analyze {

void analyze_graphs(Context& context, Rows& rows) {
  link_file_graph(context, rows);
  const resolve::Libraries libraries = resolve::find_libraries(context.tree);
  link_module_graph(context, libraries, rows);
  link_module_parts(context, libraries, rows);
}

}  // namespace assay::analyze
