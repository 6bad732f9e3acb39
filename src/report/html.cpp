#include "assay/error.h"
#include "report/formats.h"

namespace assay::report {

std::string render_html(const ReportInput&) { throw Error("html is not implemented yet"); }

}  // namespace assay::report
