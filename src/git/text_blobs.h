#pragma once

#include <string_view>

#include <git2/sys/odb_backend.h>

#include "git/library.h"

namespace assay::git {

using OwnedBlob = Owned<git_blob, git_blob_free>;

/// Gives texts to libgit2 as blobs with made-up ids. Its diff would take the SHA-1 of a buffer,
/// which costs half as much as the comparison. For one thread.
class TextBlobs : git_odb_backend {
 public:
  TextBlobs();
  TextBlobs(const TextBlobs&) = delete;
  TextBlobs& operator=(const TextBlobs&) = delete;

  /// The text is copied.
  OwnedBlob blob_of(std::string_view text);

 private:
  static int read_text(void** data, size_t* size, git_object_t* type, git_odb_backend* backend,
                       const git_oid* id);

  std::string_view text_;
  uint64_t count_ = 0;
  OwnedOdb objects_;
  OwnedRepository repository_;
};

}  // namespace assay::git
