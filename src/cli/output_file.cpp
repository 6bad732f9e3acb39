#include "cli/output_file.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assay/error.h"
#include "support/files.h"

namespace assay::cli {
namespace {

mode_t mode_of_new_files() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

/// Gives errno, or 0. Closes the descriptor.
int write_whole(int descriptor, std::string_view content, mode_t mode) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(fdopen(descriptor, "wb"), std::fclose);
  if (!file) return errno;
  fchmod(descriptor, mode);  // Some file systems have no modes.
  const bool is_whole =
      std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
      std::fflush(file.get()) == 0 && fsync(descriptor) == 0;
  return is_whole ? 0 : errno;
}

}  // namespace

void replace_file(const std::string& path, std::string_view content) {
  namespace fs = std::filesystem;
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  std::error_code unresolved;
  const fs::path target = fs::weakly_canonical(fs::absolute(path), unresolved);
  const bool is_descriptor =
      path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
  const bool is_replaceable = exists ? S_ISREG(old.st_mode) && access(path.c_str(), W_OK) == 0
                                     : !fs::is_symlink(fs::symlink_status(path));
  if (!unresolved && !is_descriptor && is_replaceable) {
    std::string draft = target.parent_path() / ".assay-XXXXXX";
    const int descriptor = mkstemp(draft.data());
    int failure = descriptor < 0 ? errno
                                 : write_whole(descriptor, content,
                                               exists ? old.st_mode & 0777 : mode_of_new_files());
    if (failure == 0 && std::rename(draft.c_str(), target.c_str()) == 0) return;
    if (failure == 0) failure = errno;
    if (descriptor >= 0) unlink(draft.c_str());
    // A folder that is read-only or sticky, or a file that is mounted into a container.
    if (failure != EACCES && failure != EPERM && failure != EBUSY && failure != EROFS) {
      throw Error(fmt::format("cannot write {}: {}{}{}", path,
                              std::generic_category().message(failure),
                              failure == EFBIG ? " for the file size limit (`ulimit -f`)" : "",
                              exists ? "; the old file was left as it is" : ""));
    }
  }
  write_file(path, content);
}

}  // namespace assay::cli
