#include "assay/error.h"
#include "report/formats.h"

namespace assay::report {

std::string render_markdown(const ReportInput&) { throw Error("markdown is not implemented yet"); }

}  // namespace assay::report
