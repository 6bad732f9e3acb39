#include "assay/error.h"
#include "report/formats.h"

namespace assay::report {

std::string render_sarif(const ReportInput&) { throw Error("sarif is not implemented yet"); }

}  // namespace assay::report
