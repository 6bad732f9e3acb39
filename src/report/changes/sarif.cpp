#include "report/changes/api_section.h"
#include "report/changes/formats.h"
#include "report/changes/moves.h"
#include "report/sarif_findings.h"

namespace assay::report {

std::string render_diff_sarif(const compare::Diff& diff) {
  SarifRun run = start_run(diff.head, "assay-diff");
  run.notices = diff.notices;
  if (!diff.moves.empty()) {
    constexpr size_t kFilesNamed = 3;
    run.notices.push_back(
        "Why the scores moved:\n" +
        moves_as_text(outline_moves(diff.base, diff.head, diff.moves, kFilesNamed)));
  }
  run.read_source = diff.read_head;
  add_results(diff.added, "new", run);
  add_api_results(diff.api, run);
  add_results(diff.worse, "updated", run);
  add_results(diff.fixed, "absent", run);
  add_results(diff.unchanged, "unchanged", run);
  return write_sarif(run);
}

}  // namespace assay::report
