#include "compare/matching.h"

#include <algorithm>
#include <functional>
#include <map>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::compare {
namespace {

enum class Side : uint8_t { kBase, kHead };

/// Pairs findings by one key after another, from the surest to the loosest.
class Matcher {
 public:
  Matcher(const std::vector<StoredFinding>& base, const std::vector<StoredFinding>& head,
          Movement& movement)
      : base_(base),
        head_(head),
        movement_(movement),
        is_taken_(base.size()),
        matches_(head.size()) {}

  std::vector<std::optional<size_t>> run() {
    // Of several with one identity in a file, those on untouched lines go first, so that what is
    // left over is the one that was added.
    pair_by(
        [&](const StoredFinding& f, Side side) { return join_key(line_of(f, side), f.identity); });
    pair_by(
        [&](const StoredFinding& f, Side side) { return join_key(path_of(f, side), f.identity); });
    pair_by([&](const StoredFinding& f, Side side) {
      return join_key(path_of(f, side), without_folders(f.identity, side));
    });
    // The name on an untouched line changes with its namespace, or with a file that it refers to.
    pair_by([&](const StoredFinding& f, Side side) { return line_of(f, side); });
    // Code that moved to another file.
    pair_by([](const StoredFinding& f, Side) { return f.shortest_fingerprint; });
    pair_by([&](const StoredFinding& f, Side side) {
      return join_key(without_folders(f.identity, side), without_folders(f.message, side));
    });
    // A function that moved to another class or namespace, or beside a namesake.
    for (const auto& [key, group] : group_by(
             [](const StoredFinding& f, Side) { return std::string(last_name_part(f.symbol)); })) {
      pair_alike(group);
    }
    return std::move(matches_);
  }

 private:
  struct Group {
    std::vector<size_t> base;
    std::vector<size_t> head;
  };

  static std::string join_key(const std::string& a, const std::string& b) {
    return a.empty() ? a : a + '\n' + b;
  }

  const std::string& path_of(const StoredFinding& finding, Side side) const {
    return side == Side::kBase ? movement_.path_in_head(finding.path) : finding.path;
  }

  /// In HEAD's terms; empty if the line was rewritten.
  std::string line_of(const StoredFinding& finding, Side side) {
    const Movement::Place place = side == Side::kBase
                                      ? movement_.line_in_head(finding.path, finding.line)
                                      : Movement::Place{finding.line, true};
    return place.is_unchanged ? join_key(path_of(finding, side), std::to_string(place.line)) : "";
  }

  /// With the files that it names as HEAD calls them, and without the spaces that a formatter
  /// moves.
  std::string without_folders(const std::string& text, Side side) const {
    static const RE2 part(R"(((?:[\pL\pN_.+-]+/)*)([\pL\pN_.+-]+|\S))");
    std::string result;
    re2::StringPiece rest = text;
    for (std::string name; RE2::FindAndConsume(&rest, part, nullptr, &name);) {
      result += side == Side::kBase ? movement_.file_name_in_head(name) : name;
    }
    return result;
  }

  using KeyOf = std::function<std::string(const StoredFinding&, Side)>;

  /// Of those that have no pair yet. An empty key is in no group.
  StringMap<Group> group_by(const KeyOf& key_of) const {
    StringMap<Group> groups;
    for (size_t i = 0; i < base_.size(); ++i) {
      const std::string key = is_taken_[i] ? "" : key_of(base_[i], Side::kBase);
      if (!key.empty()) groups[join_key(base_[i].rule, key)].base.push_back(i);
    }
    for (size_t i = 0; i < head_.size(); ++i) {
      if (matches_[i]) continue;
      const auto group = groups.find(join_key(head_[i].rule, key_of(head_[i], Side::kHead)));
      if (group != groups.end()) group->second.head.push_back(i);
    }
    return groups;
  }

  void pair_by(const KeyOf& key_of) {
    for (const auto& [key, group] : group_by(key_of)) pair_within(group);
  }

  /// Pairs those whose code starts with nearly the same lines.
  void pair_alike(const Group& group) {
    constexpr size_t kLeastLines = 8;
    constexpr size_t kMostPairs = 250'000;
    if (group.head.empty() || group.base.size() * group.head.size() > kMostPairs) return;
    std::map<size_t, std::vector<std::string>> openings;
    for (const size_t i : group.base)
      openings[i] = movement_.opening_in_base(base_[i].path, base_[i].line);
    for (const size_t i : group.head) {
      const auto opening = movement_.opening_in_head(head_[i].path, head_[i].line);
      std::optional<size_t> best;
      size_t most = std::max(kLeastLines, opening.size() * 4 / 5) - 1;
      for (const auto& [candidate, old_opening] : openings) {
        std::vector<std::string_view> shared;
        std::ranges::set_intersection(opening, old_opening, std::back_inserter(shared));
        if (shared.size() <= most) continue;
        most = shared.size();
        best = candidate;
      }
      if (!best) continue;
      pair(*best, i);
      openings.erase(*best);
    }
  }

  /// Equal numbers pair in order; otherwise each takes the one nearest to where its line went.
  void pair_within(const Group& group) {
    if (group.base.size() == group.head.size()) {
      for (size_t i = 0; i < group.base.size(); ++i) pair(group.base[i], group.head[i]);
      return;
    }
    std::multimap<int, size_t> base_lines;
    std::multimap<int, size_t> head_lines;
    for (const size_t i : group.base) {
      base_lines.emplace(movement_.line_in_head(base_[i].path, base_[i].line).line, i);
    }
    for (const size_t i : group.head) head_lines.emplace(head_[i].line, i);
    if (base_lines.size() < head_lines.size()) {
      for (const auto& [line, i] : base_lines) pair(i, take_nearest(head_lines, line));
    } else {
      for (const auto& [line, i] : head_lines) pair(take_nearest(base_lines, line), i);
    }
  }

  static size_t take_nearest(std::multimap<int, size_t>& by_line, int line) {
    auto nearest = by_line.lower_bound(line);
    if (nearest == by_line.end() ||
        (nearest != by_line.begin() && line - std::prev(nearest)->first < nearest->first - line)) {
      --nearest;
    }
    return by_line.extract(nearest).mapped();
  }

  void pair(size_t base, size_t head) {
    is_taken_[base] = true;
    matches_[head] = base;
  }

  const std::vector<StoredFinding>& base_;
  const std::vector<StoredFinding>& head_;
  Movement& movement_;
  std::vector<bool> is_taken_;
  std::vector<std::optional<size_t>> matches_;
};

}  // namespace

std::vector<std::optional<size_t>> match_findings(const std::vector<StoredFinding>& base,
                                                  const std::vector<StoredFinding>& head,
                                                  Movement& movement) {
  return Matcher(base, head, movement).run();
}

}  // namespace assay::compare
