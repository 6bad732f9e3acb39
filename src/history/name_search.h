#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"
#include "history/path_history.h"
#include "support/string_map.h"

namespace assay::history {

struct NameRemoval {
  Moment moment = 0;
  std::string path;  ///< The file that declared the name until then.
  std::string new_name;
};

/// Looks for names in old versions of files. Reading them all would take minutes, so the caller
/// offers the likeliest first, and each one that is read is searched for every name.
class NameSearch {
 public:
  /// The search ends after this many versions or bytes.
  static constexpr size_t kMaxVersions = 4000;
  static constexpr size_t kMaxBytes = size_t{64} << 20;

  NameSearch(const git::Repository& repository, const PathHistory& history)
      : repository_(repository), history_(history) {}

  void want(std::string_view name) { wanted_.try_emplace(std::string(name)); }
  /// Whether it is still worth offering versions for this name.
  bool is_open(std::string_view name) const;
  void search(const Version& version);
  /// For a file whose blob is known.
  void search(const Version& version, const std::string& blob);
  /// Nothing if no declaration of the name was seen.
  const std::optional<NameRemoval>& removal_of(std::string_view name);

 private:
  struct Wanted {
    int parses = 0;  ///< Of versions that use the name; one from elsewhere is never declared.
    std::optional<Moment> seen_at;
    std::string seen_in;
    bool is_traced = false;
    std::optional<NameRemoval> removal;
  };

  std::string text_of(const Version& version) const;
  std::optional<NameRemoval> trace(std::string_view name, const Version& seen, int moves) const;

  const git::Repository& repository_;
  const PathHistory& history_;
  StringMap<Wanted> wanted_;
  StringSet searched_blobs_;
  size_t versions_ = 0;
  size_t bytes_ = 0;
};

}  // namespace assay::history
