#include "resolve/cmake/guards.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr uint32_t kMaxDepth = 2000;
constexpr size_t kFirstNumbers = size_t{1} << 10;
constexpr size_t kRecentChoices = size_t{1} << 14;
constexpr size_t kMaxShownTerms = 8;
constexpr size_t kMaxConditionLength = 120;

size_t mix(uint64_t a, uint64_t b, uint64_t c) {
  return (a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0x165667B19E3779F9U) >> 24;
}

}  // namespace

Guards::Guards(Work& work)
    : work_(work), nodes_(2), numbers_(kFirstNumbers), recent_(kRecentChoices), texts_(1) {}

Guard Guards::condition(const std::string& key, std::string_view text) {
  const auto [guard, is_new] = conditions_.insert(key);
  if (!is_new) return guard;
  texts_.push_back(abbreviate(text, kMaxConditionLength));
  return guard = node(static_cast<uint32_t>(texts_.size() - 1), kNever, kAlways);
}

Guard& Guards::number_of(const Node& node) {
  for (size_t at = mix(node.condition, node.if_false, node.if_true);; ++at) {
    Guard& number = numbers_[at & (numbers_.size() - 1)];
    if (number == kNever || nodes_[number] == node) return number;
  }
}

Guard Guards::node(uint32_t condition, Guard if_false, Guard if_true) {
  if (if_false == if_true) return if_false;
  const Node wanted{condition, if_false, if_true, 1 + std::max(depth(if_false), depth(if_true))};
  if (wanted.depth > kMaxDepth) throw LimitReached("too many conditions hold at once");
  if (nodes_.size() * 2 > numbers_.size()) {
    numbers_.assign(numbers_.size() * 2, kNever);
    for (Guard known = kAlways + 1; known < nodes_.size(); ++known)
      number_of(nodes_[known]) = known;
  }
  Guard& number = number_of(wanted);
  if (number == kNever) {
    number = static_cast<Guard>(nodes_.size());
    nodes_.push_back(wanted);
  }
  return number;
}

Guard Guards::assuming(Guard guard, uint32_t condition, bool value) const {
  const Node& top = nodes_[guard];
  if (top.condition != condition) return guard;
  return value ? top.if_true : top.if_false;
}

Guard Guards::choose(Guard test, Guard yes, Guard no) {
  if (test == yes) yes = kAlways;
  if (test == no) no = kNever;
  if (test == kAlways || yes == no) return yes;
  if (test == kNever) return no;
  if (yes == kAlways && no == kNever) return test;
  Choice& slot = recent_[mix(test, yes, no) % kRecentChoices];
  if (slot.test == test && slot.yes == yes && slot.no == no) return slot.result;
  work_.spend(1);
  const uint32_t top =
      std::max({nodes_[test].condition, nodes_[yes].condition, nodes_[no].condition});
  const auto branch = [&](bool value) {
    return choose(assuming(test, top, value), assuming(yes, top, value), assuming(no, top, value));
  };
  const Guard if_false = branch(false);
  slot = {test, yes, no, node(top, if_false, branch(true))};
  return slot.result;
}

// Minato and Morreale's irredundant sum of products, for a formula between `least` and `most`.
Guard Guards::cover(Guard least, Guard most, Term& term, std::vector<Term>& terms) {
  if (least == kNever || terms.size() > kMaxShownTerms) return least;
  if (most == kAlways) {
    terms.push_back(term);
    return kAlways;
  }
  const uint32_t top = std::max(nodes_[least].condition, nodes_[most].condition);
  const auto side = [&](bool value) {
    term.push_back(value ? int64_t{top} : -int64_t{top});
    const Guard only_here = without(assuming(least, top, value), assuming(most, top, !value));
    const Guard covered = cover(only_here, assuming(most, top, value), term, terms);
    term.pop_back();
    return covered;
  };
  const Guard if_true = side(true);
  const Guard if_false = side(false);
  const Guard left_if_true = without(assuming(least, top, true), if_true);
  const Guard left = either(left_if_true, without(assuming(least, top, false), if_false));
  const Guard allowed = both(assuming(most, top, true), assuming(most, top, false));
  const Guard shared = cover(left, allowed, term, terms);
  return either(node(top, if_false, if_true), shared);
}

std::string Guards::spell(const Term& term) const {
  std::vector<std::string> parts;
  for (const int64_t literal : Term(term.rbegin(), term.rend())) {
    std::string part = (literal < 0 ? "NOT " : "") + texts_[std::abs(literal)];
    if (std::ranges::find(parts, part) == parts.end()) parts.push_back(std::move(part));
  }
  return join(parts, " AND ");
}

/// The first node below the top that every way to kAlways passes: the guard is its conjunction
/// with a formula of newer conditions.
Guard Guards::older_factor(Guard guard) {
  std::set<std::pair<uint32_t, Guard>> frontier = {{nodes_[guard].condition, guard}};
  do {
    work_.spend(1);
    const Node& top = nodes_[frontier.extract(std::prev(frontier.end())).value().second];
    for (const Guard next : {top.if_false, top.if_true}) {
      if (next != kNever) frontier.emplace(nodes_[next].condition, next);
    }
  } while (frontier.size() > 1);
  return frontier.begin()->second;
}

std::string Guards::describe(Guard guard) {
  if (guard == kNever) return "FALSE";
  std::vector<std::string> factors;
  for (const Guard whole = guard; guard != kAlways;) {
    const Guard older = older_factor(guard);
    const bool is_alone = guard == whole && older == kAlways;
    std::string text = describe_between(guard, either(guard, negate(older)), is_alone);
    std::erase(factors, text);
    factors.insert(factors.begin(), std::move(text));
    guard = older;
  }
  return join(factors, " AND ");
}

std::string Guards::describe_between(Guard least, Guard most, bool is_alone) {
  Term shared;
  std::vector<Term> terms;
  cover(least, most, shared, terms);
  if (terms.size() == 1) return spell(terms.front());
  for (const int64_t literal : Term(terms.front())) {
    const Guard holds = node(static_cast<uint32_t>(std::abs(literal)), kNever, kAlways);
    if (overlap(least, literal < 0 ? holds : negate(holds))) continue;
    shared.push_back(literal);
    for (Term& term : terms) std::erase(term, literal);
  }
  std::vector<std::string> choices;
  for (const Term& term : terms) {
    std::string text = spell(term);
    if (contains(text, " AND ")) text = "(" + text + ")";
    if (std::ranges::find(choices, text) == choices.end()) choices.push_back(std::move(text));
  }
  if (terms.size() > kMaxShownTerms) choices.back() = "...";
  const std::string any = join(choices, " OR ");
  if (!shared.empty()) return spell(shared) + " AND (" + any + ")";
  return is_alone ? any : "(" + any + ")";
}

}  // namespace assay::resolve::cmake
