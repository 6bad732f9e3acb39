#include "assay/error.h"
#include "report/formats.h"

namespace assay::report {

std::string render_cyclonedx(const ReportInput&) {
  throw Error("cyclonedx is not implemented yet");
}

}  // namespace assay::report
