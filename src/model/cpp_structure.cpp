#include "model/cpp_structure.h"

namespace assay {

void CppStructure::tabulate(Rows& /*rows*/) const {}

}  // namespace assay
