#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::git {

/// Larger files are refused unread.
constexpr size_t kMaxFileBytes = size_t{32} << 20;
constexpr const char* kTooLarge = "too large: the limit is 32 MiB";
constexpr const char* kMissingFile = "missing from this clone";
constexpr const char* kMissingFolder = "a folder that is missing from this clone";

struct Entry {
  enum class Kind : uint8_t { kFile, kSymlink, kGitlink };

  std::string path;
  std::string id;  ///< Of the blob, or of a gitlink's commit, in hex. Empty if unreadable.
  Kind kind = Kind::kFile;
};

struct Content {
  std::string bytes;
  std::string problem;  ///< Why there are no bytes: missing, unreadable or too large.
};

/// The files of one revision: a commit's tree, a work tree, or a plain folder.
class Source {
 public:
  virtual ~Source() = default;
  /// Sorted by path.
  virtual const std::vector<Entry>& entries() const = 0;
  /// Null if there is none.
  const Entry* find(std::string_view path) const;
  /// Safe on any thread.
  virtual Content read(const Entry& entry) const = 0;
};

/// Never follows a symlink.
std::unique_ptr<Source> open_folder(const std::string& folder);

}  // namespace assay::git
