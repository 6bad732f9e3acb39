#include <csignal>
#include <exception>
#include <new>

#ifdef ASSAY_HAS_MIMALLOC
#include <mimalloc.h>
#endif

#include "cli/command_line.h"
#include "cli/commands.h"
#include "cli/console.h"

int main(int count, char** words) {
  // Past a file size limit a write then fails with a cause, in place of ending the process.
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef ASSAY_HAS_MIMALLOC
  // Huge pages spare a scan most of its page faults.
  mi_option_enable(mi_option_large_os_pages);
#endif
  try {
    return assay::cli::run_command_line(count, words);
  } catch (const std::bad_alloc&) {
    assay::cli::print_message("out of memory");
  } catch (const std::exception& error) {
    assay::cli::print_message(error.what());
  }
  return assay::cli::kFailed;
}
