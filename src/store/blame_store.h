#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "history/tree_blame.h"
#include "store/database.h"
#include "store/log_store.h"

namespace assay::store {

/// The blame of each version of a file, stored once for all the revisions that have it.
class BlameStore : public history::BlameCache {
 public:
  /// Blame is shared only within a `variant`, which names the commits that it ignores.
  BlameStore(const Database& database, const LogStore& commits, std::string variant);

  std::optional<int64_t> find(const history::Origin& origin) const override;
  history::Runs read(int64_t version) const override;
  int64_t add(const std::optional<history::Origin>& origin, const history::Runs& runs) override;

 private:
  const Database& database_;
  const LogStore& commits_;
  std::string variant_;
  std::map<history::Origin, int64_t> versions_;
  Statement insert_version_;
  Statement insert_run_;
  Statement insert_sum_;
  mutable std::mutex select_mutex_;
  mutable Statement select_runs_;
};

}  // namespace assay::store
