#pragma once

#include <string_view>

#include "model/comment_facts.h"

namespace assay::extract {

/// From the start of a source file or a licence file.
LegalNotice read_legal_notice(std::string_view text);

}  // namespace assay::extract
