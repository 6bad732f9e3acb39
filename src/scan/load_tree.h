#pragma once

#include <string>
#include <vector>

#include "git/source.h"
#include "model/details.h"
#include "model/tree.h"
#include "store/write_queue.h"
#include "support/progress.h"
#include "support/workers.h"

namespace assay::scan {

constexpr const char* kSymlinkReason = "symbolic link";

/// The paths of a revision, with no facts yet.
Tree list_tree(const git::Source& source, const std::string& subfolder);
/// The source must outlive it.
FileReader reader_of(const git::Source& source);

/// Gives files their syntax facts: from the last tree that it loaded, from the index's cache, or
/// else by extracting and storing them.
class FactLoader {
 public:
  FactLoader(store::Index& index, const Workers& workers, Progress& progress)
      : index_(index), workers_(workers), progress_(progress) {}

  /// Keeps each tree's facts from now on, for the next.
  void keep_facts() { keeps_facts_ = true; }
  /// Returns each file's blob in the index, or 0 if it has none.
  std::vector<store::BlobId> load(const git::Source& source, Tree& tree, store::WriteQueue& writes);
  /// Adds details to the facts of files that `load` gave `blobs`, and keeps them in the cache.
  void load_details(const git::Source& source, Tree& tree, const std::vector<store::BlobId>& blobs,
                    const std::vector<DetailRequest>& requests, store::WriteQueue& writes);
  /// Stores the file's facts as a blob of their own, outside the cache.
  store::BlobId store_variant(File& file, store::WriteQueue& writes);

 private:
  struct Need;

  std::vector<Need> list_needs(const git::Source& source, Tree& tree);
  void read_cache(std::vector<Need>& needs);
  void extract_missing(const git::Source& source, std::vector<Need>& needs);
  void store_rows(const std::vector<Need>& needs, store::WriteQueue& writes);
  void cache(store::BlobId blob, SyntaxFacts& facts, store::WriteQueue& writes);
  /// Lets the next tree have the facts that the file has gained.
  void remember(const File& file);

  store::Index& index_;
  const Workers& workers_;
  Progress& progress_;
  bool keeps_facts_ = false;
  StringMap<SyntaxFacts> last_loaded_;
};

}  // namespace assay::scan
