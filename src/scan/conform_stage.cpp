#include "scan/conform_stage.h"

namespace assay::scan {

std::string digest_of(const ConformInputs&) { return {}; }
void read_operators(const link::Context&, const ConformInputs&, Rows&) {}
void check_operators(const std::string&, store::RevisionId, const Workers&, Rows&) {}

}  // namespace assay::scan
