#include "support/temporary_folder.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "assay/error.h"

namespace assay {

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  path_ = std::filesystem::temp_directory_path(error) / "assay-XXXXXX";
  if (error || mkdtemp(path_.data()) == nullptr) {
    throw Error("cannot make a temporary folder; set TMPDIR: " +
                (error ? error.message() : std::strerror(errno)));
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace assay
