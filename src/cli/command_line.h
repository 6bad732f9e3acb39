#pragma once

namespace assay::cli {

/// Parses the words and runs the command that they name. Returns the exit status, or throws Error.
int run_command_line(int count, char** words);

}  // namespace assay::cli
