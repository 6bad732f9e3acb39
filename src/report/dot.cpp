#include "assay/error.h"
#include "report/formats.h"

namespace assay::report {

std::string render_dot(const ReportInput&) { throw Error("dot is not implemented yet"); }

}  // namespace assay::report
