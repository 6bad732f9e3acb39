#pragma once

#include <span>
#include <vector>

#include "extract/cmake/command_reader.h"

namespace assay::extract {

/// The commands that were switched off with `#`, as opposed to prose and usage examples.
std::vector<CommentedCommands> find_commented_commands(std::span<const CMakeComment> comments,
                                                       std::span<const CMakeCommand> commands);

}  // namespace assay::extract
