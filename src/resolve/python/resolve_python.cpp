#include "model/python_module.h"
#include "resolve/passes.h"
#include "resolve/python/python_index.h"

namespace assay::resolve {

void resolve_python(Context& context, Rows& rows) {
  constexpr Table kImports{"python_import", "file_id,line,module,name,alias,target_id"};
  context.python = std::make_shared<PythonIndex>(context.tree);
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const auto& module = context.tree.files[id].facts.python;
    if (!module) continue;
    for (const PythonImport& import : module->imports) {
      rows.add(kImports, id, import.line, import.module, import.name, import.alias,
               context.python->imported_file(id, import));
    }
  }
}

}  // namespace assay::resolve
