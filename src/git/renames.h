#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/objects.h"

namespace assay::git {

/// A file that only one of two trees has.
struct LoneFile {
  std::string_view path;
  ObjectId blob;
};

/// Where the files of a comparison are read. Both give nothing for a blob that is missing.
struct BlobAccess {
  using Reader = std::function<std::optional<std::string>(const LoneFile&)>;

  std::function<std::optional<size_t>(const LoneFile&)> size;
  Reader read;

  static BlobAccess through(const ObjectReader& reader);
  static BlobAccess by_reading(const Reader& read);
};

struct Likeness {
  size_t deleted = 0;  ///< A position among the deleted files.
  int percent = 0;
};

/// What an added file may have come from.
struct Provenance {
  /// The most alike deleted file, which `git blame` follows. Several may name the same one.
  std::optional<Likeness> closest;
  /// As `git diff -M` pairs them: each deleted file at most once.
  std::optional<Likeness> renamed;
  bool is_uncertain = false;  ///< A missing blob may hide its source.
};

/// One for each added file, by git's measure: at least half of the bytes lie in equal lines.
std::vector<Provenance> find_renames(const std::vector<LoneFile>& deleted,
                                     const std::vector<LoneFile>& added, const BlobAccess& blobs);

struct Rename {
  std::string from;
  std::string to;
};

/// The files that moved between two sources.
std::vector<Rename> find_renames(const Source& before, const Source& after);

}  // namespace assay::git
