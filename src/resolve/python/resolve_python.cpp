#include "model/python_module.h"
#include "resolve/passes.h"
#include "resolve/python/python_index.h"
#include "tables/python.h"

namespace assay::resolve {

void resolve_python(Context& context, Rows& rows) {
  context.python = std::make_shared<PythonIndex>(context.tree);
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const auto& module = context.tree.files[id].facts.python;
    if (!module) continue;
    for (const PythonImport& import : module->imports) {
      rows.add(table::PythonImport{.line = import.line,
                                   .module = import.module,
                                   .name = import.name,
                                   .alias = import.alias,
                                   .file_id = id,
                                   .target_id = context.python->imported_file(id, import)});
    }
  }
}

}  // namespace assay::resolve
