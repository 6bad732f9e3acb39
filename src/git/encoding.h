#pragma once

#include <string>

namespace assay::git {

/// Converts from the encoding that a commit names. As git does, it leaves the text alone if the
/// encoding is unknown or the text is not in it.
void convert_to_utf8(std::string& text, const char* encoding);

}  // namespace assay::git
