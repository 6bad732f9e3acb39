#pragma once

#include <vector>

#include "extract/cpp/parser.h"
#include "extract/docs/comment_blocks.h"
#include "model/comment_facts.h"

namespace assay::extract {

/// Compares each Doxygen \param with the function that its comment stands above.
std::vector<DocumentedParameter> check_parameters(const TokenizedFile& file,
                                                  const ParsedFile& parsed,
                                                  const std::vector<CommentBlock>& blocks);

}  // namespace assay::extract
