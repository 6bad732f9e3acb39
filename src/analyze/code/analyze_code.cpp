#include "analyze/code/steps.h"
#include "analyze/passes.h"

namespace assay::analyze {

void analyze_code(Context& context, Rows& rows) {
  const std::vector<Class> classes = find_classes(context);
  add_hierarchy(classes, rows);
  add_twins(context, classes, rows);
  add_dispatches(context, rows);
  add_singletons(context, rows);
  add_deprecations(context, rows);
  add_unused_functions(context, rows);
  add_unused_headers(context, rows);
}

}  // namespace assay::analyze
