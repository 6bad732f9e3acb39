#pragma once

#include <string>
#include <string_view>

namespace assay::cli {

/// The old file stays until the new one is whole. A device, a pipe, and a file that cannot be
/// replaced in its folder are written in place. Throws Error with the path and the system's reason.
void replace_file(const std::string& path, std::string_view content);

}  // namespace assay::cli
