#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.h"
#include "report/text_style.h"
#include "support/progress.h"

namespace assay::cli {

/// Progress on standard error: one line that rewrites itself on a terminal, nothing in a pipe.
class ConsoleProgress : public Progress {
 public:
  explicit ConsoleProgress(const Arguments& arguments);

  void advance(std::string_view stage, size_t done, size_t total) override;
  void finish(std::string_view stage, double seconds) override;
  void warn(std::string_view message) override;

 private:
  void clear_line();

  std::mutex mutex_;
  bool is_terminal_;
  bool shows_timings_;
  bool has_line_ = false;
  std::chrono::steady_clock::time_point last_drawn_;
};

/// Colour and width for what goes to --output or standard output.
report::TextStyle text_style(const Arguments& arguments);
/// To --output, or else to standard output.
void write_result(const Arguments& arguments, std::string_view text);
/// "assay: MESSAGE" on standard error, made terminal-safe.
void print_message(std::string_view message);
/// Prints why a gate failed, and gives the exit status.
int conclude_gate(const std::vector<std::string>& reasons);

}  // namespace assay::cli
