#include "cli/console.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/output_file.h"
#include "report/escape.h"

namespace assay::cli {

ConsoleProgress::ConsoleProgress(const Arguments& arguments)
    : is_terminal_(isatty(STDERR_FILENO) != 0), shows_timings_(arguments.timings) {}

void ConsoleProgress::advance(std::string_view stage, size_t done, size_t total) {
  if (!is_terminal_) return;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (done != 0 && now - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = now;
  has_line_ = true;
  std::string count;
  if (done != 0)
    count = total != 0 ? fmt::format(" {}%", done * 100 / total) : fmt::format(" {}", done);
  fmt::print(stderr, "\r\x1b[K{}…{}", report::for_terminal(stage), count);
}

void ConsoleProgress::finish(std::string_view stage, double seconds) {
  constexpr double kNotableRuleSeconds = 0.02;
  const std::scoped_lock lock(mutex_);
  clear_line();
  if (shows_timings_ && (!stage.starts_with("rule ") || seconds >= kNotableRuleSeconds)) {
    fmt::print(stderr, "{:8.3f} s  {}\n", seconds, report::for_terminal(stage));
  }
}

void ConsoleProgress::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  clear_line();
  print_message(fmt::format("warning: {}", message));
}

void ConsoleProgress::clear_line() {
  if (has_line_) fmt::print(stderr, "\r\x1b[K");
  has_line_ = false;
}

report::TextStyle text_style(const Arguments& arguments) {
  constexpr size_t kWidthInAPipe = 180;
  winsize size{};
  if (!arguments.output.empty() || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0)
    return {.width = kWidthInAPipe};
  return {.colour = std::getenv("NO_COLOR") == nullptr,
          .width = size.ws_col != 0 ? size.ws_col : kWidthInAPipe};
}

void write_result(const Arguments& arguments, std::string_view text) {
  if (!arguments.output.empty() && arguments.output != "-") {
    replace_file(arguments.output, text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
             std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_message(std::string_view message) {
  fmt::print(stderr, "assay: {}\n", report::for_terminal(message));
}

int conclude_gate(const std::vector<std::string>& reasons) {
  constexpr size_t kReasonsShown = 100;
  for (size_t i = 0; i < std::min(reasons.size(), kReasonsShown); ++i)
    print_message("gate failed: " + reasons[i]);
  if (reasons.size() > kReasonsShown)
    print_message(fmt::format("and {} more", reasons.size() - kReasonsShown));
  return reasons.empty() ? kDone : kGateFailed;
}

}  // namespace assay::cli
