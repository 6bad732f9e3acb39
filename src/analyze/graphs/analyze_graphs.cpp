#include "analyze/graphs/graphs.h"
#include "analyze/passes.h"

namespace assay::analyze {

void analyze_graphs(Context& context, Rows& rows) {
  link_file_graph(context, rows);
  link_module_graph(context, rows);
  link_module_parts(context, rows);
}

}  // namespace assay::analyze
