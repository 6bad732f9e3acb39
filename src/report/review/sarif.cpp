#include "report/review/formats.h"
#include "report/sarif_findings.h"

namespace assay::report {

std::string render_sarif(const ReportInput& input) {
  const compare::Summary revision = compare::read_summary(input.database, "");
  SarifRun run = start_run(revision, "assay");
  run.notices = revision.notices;
  run.read_source = input.read_source;
  add_results(compare::read_findings(input.database), "", run);
  return write_sarif(run);
}

}  // namespace assay::report
