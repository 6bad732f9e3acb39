#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "history/tree_blame.h"
#include "store/log_store.h"

namespace assay::store {

/// The blame that the index holds for a log and a variant.
class BlameStore final : public history::BlameCache {
 public:
  BlameStore(const Database& database, WriteQueue& writes, const LogStore& commits,
             std::string variant);
  BlameStore(const BlameStore&) = delete;
  BlameStore& operator=(const BlameStore&) = delete;
  ~BlameStore() override;

  std::optional<int64_t> find(const history::Origin& origin) const override;
  history::Runs read(int64_t version) const override;
  int64_t next_version() override { return next_version_++; }
  void add(std::vector<Version> versions) override;

 private:
  const Database& database_;
  WriteQueue& writes_;
  const LogStore& commits_;
  std::string variant_;
  std::map<history::Origin, int64_t> versions_;
  int64_t next_version_ = 0;
  mutable std::optional<Statement> select_runs_;
};

}  // namespace assay::store
