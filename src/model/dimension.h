#pragma once

#include <array>
#include <string_view>

namespace assay {

/// In the order of every report.
constexpr std::array<std::string_view, 6> kDimensions = {"architecture", "abstraction",  "quality",
                                                         "tests",        "dependencies", "docs"};

}  // namespace assay
