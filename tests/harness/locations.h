#pragma once

#include <string>

namespace assay::testing {

/// A path in the project's checkout.
std::string source_path(const std::string& relative);
std::string assay_binary();

}  // namespace assay::testing
