#include "model/cpp_tests.h"

#include "extract/extractors.h"

namespace assay::extract {

CppTests extract_cpp_tests(const TokenizedFile&, const ParsedFile&) { return {}; }

}  // namespace assay::extract
