#pragma once

#include <string>

#include "model/rows.h"
#include "store/reader.h"
#include "support/workers.h"

namespace assay::rules {

/// Runs queries/conform/ on the stored facts of operators, giving the rows of `conformance`. Where
/// a file of an operator was not read, a row that the file could overturn is unknown.
Rows run_checks(const std::string& index_path, store::RevisionId revision, const Workers& workers);

}  // namespace assay::rules
