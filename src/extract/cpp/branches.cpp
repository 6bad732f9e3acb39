#include "extract/cpp/branches.h"

#include <algorithm>

#include "support/string_map.h"

namespace assay::extract {
namespace {

/// Braces weigh more, so that an open brace and a closed parenthesis do not cancel.
int64_t opened_by(std::span<const Token> tokens) {
  constexpr int64_t kBrace = 1 << 16;
  int64_t opened = 0;
  for (const Token& token : tokens) {
    if (token.is_disabled) continue;
    const char c = token.sign();
    if (c == '{' || c == '}') opened += c == '{' ? kBrace : -kBrace;
    if (c == '(' || c == ')') opened += c == '(' ? 1 : -1;
  }
  return opened;
}

}  // namespace

/// The conditions that a reading has taken as true, so that the #if which closes a brace is decided
/// like the one that opened it.
class Branches::Assumptions {
 public:
  /// The wanted branch, unless an earlier choice settles the matter. Null for none.
  const Branch* decide(const Group& group, const Branch* wanted) {
    for (const Branch& branch : group.branches) {
      const Condition& condition = branch.condition;
      if (condition.holds == "0" || truths_.contains(condition.fails)) continue;
      if (&branch >= wanted || truths_.contains(condition.holds)) {
        if (!condition.holds.empty()) truths_.insert(condition.holds);
        return &branch;
      }
      truths_.insert(condition.fails);
    }
    return nullptr;
  }

 private:
  StringSet truths_;
};

Branches::Branches(const TokenizedFile& file) : code_(file.code) {
  std::vector<size_t> open;
  uint32_t counted = 0;
  for (const Directive& directive : file.directives) {
    const Conditional role = conditional_of(directive);
    if (role == Conditional::kNone || directive.is_include_guard) continue;
    if (!open.empty()) {
      Branch& branch = groups_[open.back()].branches.back();
      branch.opened += opened_by(std::span(code_).subspan(counted, directive.next_token - counted));
      branch.end = directive.next_token;
    }
    counted = directive.next_token;
    if (role == Conditional::kOpens) {
      open.push_back(groups_.size());
      groups_.emplace_back();
    }
    if (open.empty()) continue;
    Group& group = groups_[open.back()];
    if (role != Conditional::kCloses) {
      group.branches.push_back({condition_of(directive), counted, counted});
      continue;
    }
    const int64_t opened = classify(group);
    open.pop_back();
    if (!open.empty()) groups_[open.back()].branches.back().opened += opened;
  }
}

int64_t Branches::classify(Group& group) const {
  const Branch* first_live = nullptr;
  int live = 0;
  bool has_fragment = false;
  for (const Branch& branch : group.branches) {
    if (branch.begin == branch.end || branch.condition.holds == "0") continue;
    const Token& last = code_[branch.end - 1];
    if (live++ == 0) first_live = &branch;
    group.is_unbalanced |= branch.opened != 0;
    has_fragment |= !last.is(";") && !last.is("}");
  }
  group.takes_one = group.is_unbalanced || (has_fragment && live > 1);
  return first_live == nullptr ? 0 : first_live->opened;
}

std::vector<uint32_t> Branches::choose(const std::vector<bool>& seen) const {
  const auto size = static_cast<uint32_t>(code_.size());
  const bool has_choice = std::ranges::any_of(groups_, &Group::takes_one);
  std::vector<uint32_t> unseen_before(has_choice ? size + 1 : 0);
  for (uint32_t at = 0; has_choice && at < size; ++at) {
    unseen_before[at + 1] = unseen_before[at] + (seen[at] || code_[at].is_disabled ? 0 : 1);
  }
  const auto has_unseen = [&](const Branch& branch) {
    return unseen_before[branch.end] > unseen_before[branch.begin];
  };

  std::vector<uint32_t> skip_to(size + 1);
  Assumptions assumptions;
  for (const Group& group : groups_) {
    if (!group.takes_one) continue;
    const auto unseen = std::find_if(group.branches.begin(), group.branches.end(), has_unseen);
    const Branch* taken = unseen == group.branches.end() ? group.branches.data() : &*unseen;
    if (group.is_unbalanced) taken = assumptions.decide(group, taken);
    for (const Branch& branch : group.branches) {
      if (&branch != taken) skip_to[branch.begin] = std::max(skip_to[branch.begin], branch.end);
    }
  }

  std::vector<uint32_t> chosen;
  chosen.reserve(size);
  for (uint32_t at = 0; at < size; at = std::max(at + 1, skip_to[at])) {
    if (skip_to[at] <= at && !code_[at].is_disabled) chosen.push_back(at);
  }
  return chosen;
}

}  // namespace assay::extract
