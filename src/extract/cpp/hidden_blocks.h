#pragma once

#include <span>
#include <vector>

#include "extract/cpp/tokens.h"

namespace assay::extract {

/// How far a token that starts its line is indented.
size_t indent_of(const Token& token, std::string_view source);

/// The blocks that macros open among those `positions` of the file's code, by head. A macro opens
/// one if the lines after it are laid out as a block's, and a brace at its own indent ends them.
std::vector<HiddenBlock> find_hidden_blocks(const TokenizedFile& file,
                                            std::span<const uint32_t> positions);

}  // namespace assay::extract
