#pragma once

#include <string>

namespace assay::analyze::conform {
struct Inputs;
}

namespace assay::scan {

/// Files on disk that the user names beside the operators.
struct ConformInputs {
  std::string design_file;
  std::string template_folder;
};

/// Changes when the content of the inputs does; part of a revision's key.
std::string digest_of(const ConformInputs& inputs);
/// Throws Error if one is missing or cannot be read.
analyze::conform::Inputs read_inputs(const ConformInputs& named);

}  // namespace assay::scan
