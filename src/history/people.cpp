#include "history/people.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <re2/re2.h>

#include "git/mailmap.h"
#include "support/string_map.h"
#include "support/text.h"
#include "tables/history.h"

namespace assay::history {
namespace {

/// What a machine's defaults give to anybody.
bool is_anonymous_name(const std::string& name) {
  return is_one_of(to_lower(name), {"", "root", "unknown", "ubuntu", "user", "admin",
                                    "administrator", "your name", "=", "none"});
}

bool is_anonymous_address(const std::string& address) {
  static const RE2 anonymous(R"((?i)^[^@]*$|^(no-?reply|none|root|unknown)@|^you@example\.com$)");
  return RE2::PartialMatch(address, anonymous);
}

bool is_bot_name(const std::string& name) {
  static const RE2 bot(R"((?i:\b(ro|merge)?bot\b|dependabot|gardener|github.actions)|[a-z]Bot\b)");
  return RE2::PartialMatch(name, bot);
}

}  // namespace

People::People(const Log& log, const std::vector<CommitNumber>& commits, std::string_view mailmap) {
  for (uint32_t id = 0; id < log.signatures.size(); ++id) {
    const std::string& text = log.signatures[id];
    signatures_.push_back({text.substr(0, text.find('\n')), text.substr(text.find('\n') + 1)});
  }
  git::apply_mailmap(mailmap, signatures_);
  std::vector<uint32_t> uses(signatures_.size());
  for (const CommitNumber number : commits) ++uses[log.commits[number].author];
  group(uses);

  last_times_.resize(signatures_.size());
  for (const CommitNumber number : commits) {
    int64_t& last = last_times_[author_of(log.commits[number])];
    last = std::max(last, log.commits[number].commit_time);
  }
  for (uint32_t id = 0; id < signatures_.size(); ++id) {
    const git::Signature& main = signatures_[person_of_[id]];
    const bool shows_address = is_anonymous_name(main.name) && !main.email.empty();
    names_.push_back(uses[id] == 0 ? "" : shows_address ? main.email : main.name);
    is_bot_.push_back(is_bot_name(main.name));
  }
}

void People::group(const std::vector<uint32_t>& uses) {
  person_of_.resize(signatures_.size());
  std::iota(person_of_.begin(), person_of_.end(), 0);
  const auto leader = [&](uint32_t id) {
    while (person_of_[id] != id) id = person_of_[id] = person_of_[person_of_[id]];
    return id;
  };
  const auto rank = [&](uint32_t id) {
    return std::tie(uses[id], signatures_[id].name, signatures_[id].email);
  };
  StringMap<uint32_t> first_with_key;
  const auto join_by = [&](const std::string& key, uint32_t id) {
    const uint32_t own = leader(id);
    const uint32_t other = leader(first_with_key.try_emplace(to_lower(key), id).first->second);
    person_of_[own] = person_of_[other] = rank(own) > rank(other) ? own : other;
  };
  for (uint32_t id = 0; id < signatures_.size(); ++id) {
    if (uses[id] == 0) continue;
    const git::Signature& signature = signatures_[id];
    join_by(signature.name + '\n' + signature.email, id);
    if (!is_anonymous_name(signature.name)) join_by(signature.name, id);
    if (!is_anonymous_address(signature.email)) join_by(signature.email, id);
  }
  for (uint32_t id = 0; id < signatures_.size(); ++id) person_of_[id] = leader(id);
}

void People::tabulate(Rows& rows) const {
  for (uint32_t id = 0; id < signatures_.size(); ++id) {
    rows.add(table::RevisionAuthor{.name = signatures_[id].name,
                                   .email = signatures_[id].email,
                                   .person = names_[id],
                                   .is_bot = static_cast<bool>(is_bot_[id])});
  }
}

}  // namespace assay::history
