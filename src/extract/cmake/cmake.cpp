#include "extract/extractors.h"
#include "model/cmake_script.h"

namespace assay::extract {

CMakeScript extract_cmake(std::string_view, std::string&) { return {}; }

}  // namespace assay::extract
