#include "link/graphs/graphs.h"
#include "link/passes.h"

namespace assay::link {

void link_graphs(Context& context, Rows& rows) {
  link_file_graph(context, rows);
  link_module_graph(context, rows);
  link_module_parts(context, rows);
}

}  // namespace assay::link
