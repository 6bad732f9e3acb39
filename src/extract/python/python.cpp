#include "extract/extractors.h"
#include "model/python_module.h"

namespace assay::extract {

PythonModule extract_python(std::string_view, std::string&) { return {}; }

}  // namespace assay::extract
