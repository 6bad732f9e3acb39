#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "history/log.h"
#include "model/rows.h"

namespace assay::history {

/// The authors of some commits. Signatures that share an address or a name are one person.
class People {
 public:
  People(const Log& log, const std::vector<CommitNumber>& commits, std::string_view mailmap);

  /// The position of the signature that stands for the commit's author: the one they use most.
  uint32_t author_of(const Commit& commit) const { return person_of_[commit.author]; }
  const std::string& name(uint32_t person) const { return names_[person]; }
  bool is_bot(uint32_t person) const { return is_bot_[person]; }
  /// Of their latest commit.
  int64_t last_time(uint32_t person) const { return last_times_[person]; }

  void tabulate(Rows& rows) const;

 private:
  void group(const std::vector<uint32_t>& uses);

  std::vector<git::Signature> signatures_;
  std::vector<uint32_t> person_of_;
  std::vector<std::string> names_;  ///< Empty for a signature that none of the commits has.
  std::vector<bool> is_bot_;
  std::vector<int64_t> last_times_;
};

}  // namespace assay::history
