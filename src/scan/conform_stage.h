#pragma once

#include <string>

#include "model/rows.h"
#include "resolve/context.h"
#include "store/reader.h"

namespace assay::scan {

/// Files on disk that the user names beside the operators.
struct ConformInputs {
  std::string design_file;
  std::string template_folder;
};

/// Changes when the content of the inputs does; part of a revision's key.
std::string digest_of(const ConformInputs& inputs);
/// Reads designs and implementations into facts, after the link passes.
void read_operators(const resolve::Context& context, const ConformInputs& inputs, Rows& rows);
/// Runs the checks over the stored facts, giving the rows of `conformance`.
void check_operators(const std::string& index_path, store::RevisionId revision,
                     const Workers& workers, Rows& rows);

}  // namespace assay::scan
