// libgit2's own search fails at the boundary of a shallow clone, which is what CI has.

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "assay/error.h"
#include "git/objects.h"

namespace assay::git {
namespace {

constexpr unsigned kFromBoth = 3;
/// Behind a common ancestor, so no better than it.
constexpr unsigned kSuperseded = 4;

/// Spreads marks from two commits to their ancestors, newest first, as git does.
class Painting {
 public:
  explicit Painting(const Repository& repository) : reader_(repository) {}

  void mark(const ObjectId& id, unsigned marks) {
    auto [found, is_new] = nodes_.try_emplace(id);
    Node& node = found->second;
    if (is_new) node.commit = reader_.commit(id);
    if (!node.commit || (node.marks & marks) == marks) return;
    node.marks |= marks;
    queue_.emplace(node.commit->commit_time, id);
  }

  std::optional<ObjectId> find_best() {
    std::vector<ObjectId> common;
    while (!std::ranges::all_of(queue_,
                                [&](const auto& item) { return is_superseded(item.second); })) {
      const ObjectId id = queue_.extract(std::prev(queue_.end())).value().second;
      const Node& node = nodes_.at(id);
      const bool is_common = node.marks == kFromBoth;
      if (is_common) common.push_back(id);
      for (const ObjectId& parent : node.commit.value_or(CommitObject{}).parents) {
        mark(parent, is_common ? node.marks | kSuperseded : node.marks);
      }
    }
    std::erase_if(common, [&](const ObjectId& id) { return is_superseded(id); });
    return common.empty() ? std::nullopt : std::optional(common.front());
  }

 private:
  struct Node {
    std::optional<CommitObject> commit;
    unsigned marks = 0;
  };

  bool is_superseded(const ObjectId& id) const { return (nodes_.at(id).marks & kSuperseded) != 0; }

  ObjectReader reader_;
  std::unordered_map<ObjectId, Node, ObjectIdHash> nodes_;
  std::set<std::pair<int64_t, ObjectId>> queue_;
};

}  // namespace

std::string Repository::merge_base(const std::string& a, const std::string& b) const {
  Painting painting(*this);
  painting.mark(ObjectId::from_hex(resolve(a).id), 1);
  painting.mark(ObjectId::from_hex(resolve(b).id), 2);
  if (const std::optional<ObjectId> best = painting.find_best()) return best->hex();
  throw Error(
      fmt::format("'{}' and '{}' have no common ancestor in this clone; if it is shallow, fetch "
                  "more of it, or name BASE and HEAD as two arguments",
                  a, b));
}

}  // namespace assay::git
