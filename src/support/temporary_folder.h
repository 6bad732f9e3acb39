#pragma once

#include <string>

namespace assay {

/// A private folder for a library that reads only what has a path. It is removed with all in it.
class TemporaryFolder {
 public:
  /// Throws Error if the system has no place for it.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace assay
