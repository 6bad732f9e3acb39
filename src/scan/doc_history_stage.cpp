#include "scan/doc_history_stage.h"

namespace assay::scan {

void trace_stale_names(const git::Repository&, const std::string&, const link::Context&,
                       const store::Database&, Rows&) {}

}  // namespace assay::scan
