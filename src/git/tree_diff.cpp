#include "git/tree_diff.h"

#include "git/limits.h"
#include "support/text.h"

namespace assay::git {
namespace {

constexpr size_t kIdBytes = sizeof(ObjectId::bytes);

/// Steps through a tree as git stores it: "MODE NAME\0ID" for each entry. Parsing only the entries
/// that differ makes this several times faster than libgit2's diff.
class Cursor {
 public:
  explicit Cursor(std::string_view tree) : rest_(tree) { advance(); }

  bool is_done() const { return entry_.empty(); }
  std::string_view entry() const { return entry_; }
  bool is_folder() const { return entry_.starts_with("40000 ") || entry_.starts_with("040000 "); }
  bool is_gitlink() const { return entry_.starts_with("160000 "); }

  /// A folder's name ends in '/', which is also how git sorts it.
  std::string name() const {
    const std::string_view head = entry_.substr(0, entry_.size() - kIdBytes - 1);
    return std::string(head.substr(head.find(' ') + 1)) + (is_folder() ? "/" : "");
  }

  ObjectId id() const {
    ObjectId id;
    std::memcpy(id.bytes.data(), entry_.data() + entry_.size() - kIdBytes, kIdBytes);
    return id;
  }

  /// Moves both past their equal entries, of which there is one at least.
  void skip_equal(Cursor& other) {
    const size_t equal = common_prefix(rest_, other.rest_);
    const char* start = rest_.data();
    advance();
    while (!is_done() && static_cast<size_t>(rest_.data() - start) <= equal) advance();
    other.rest_.remove_prefix(entry_.data() - start);
    other.advance();
  }

  void advance() {
    const size_t end_of_name = rest_.find('\0');
    const bool is_whole =
        end_of_name != std::string_view::npos && rest_.size() - end_of_name > kIdBytes;
    entry_ = rest_.substr(0, is_whole ? end_of_name + 1 + kIdBytes : 0);
    rest_.remove_prefix(entry_.size());
  }

 private:
  std::string_view rest_;
  std::string_view entry_;
};

class TreeDiff {
 public:
  TreeDiff(ObjectReader& reader, const StringSet* folders) : reader_(reader), folders_(folders) {}

  bool compare(const std::string& folder, const ObjectId& before, const ObjectId& after) {
    static const auto no_tree = std::make_shared<const std::string>();
    const auto new_tree = after.exists() ? reader_.tree(after) : no_tree;
    const auto old_tree = before.exists() ? reader_.tree(before) : no_tree;
    if (!old_tree || !new_tree) return false;
    Cursor old_side(*old_tree);
    Cursor new_side(*new_tree);
    while (!old_side.is_done() || !new_side.is_done()) {
      if (old_side.entry() == new_side.entry()) {
        old_side.skip_equal(new_side);
      } else if (!take_difference(folder, old_side, new_side)) {
        return false;
      }
    }
    return true;
  }

  std::vector<TreeChange> take_changes() { return std::move(changes_); }

 private:
  bool take_difference(const std::string& folder, Cursor& old_side, Cursor& new_side) {
    int order = old_side.is_done() ? 1 : -1;
    if (!old_side.is_done() && !new_side.is_done())
      order = old_side.name().compare(new_side.name());
    const Cursor& present = order < 0 ? old_side : new_side;
    TreeChange change{.path = folder + present.name(),
                      .before = order <= 0 ? old_side.id() : ObjectId{},
                      .after = order >= 0 ? new_side.id() : ObjectId{},
                      .is_gitlink = present.is_gitlink()};
    const bool is_folder = present.is_folder();
    if (order <= 0) old_side.advance();
    if (order >= 0) new_side.advance();

    if (++differences_ > kMaxEntries || change.path.size() > kMaxPathBytes) return false;
    if (change.before == change.after) return true;
    if (is_folder) {
      const bool is_wanted = folders_ == nullptr || folders_->contains(change.path);
      return !is_wanted || compare(change.path, change.before, change.after);
    }
    changes_.push_back(std::move(change));
    return true;
  }

  ObjectReader& reader_;
  const StringSet* folders_;
  std::vector<TreeChange> changes_;
  size_t differences_ = 0;
};

}  // namespace

std::optional<std::vector<TreeChange>> diff_trees(ObjectReader& reader, const ObjectId& before,
                                                  const ObjectId& after, const StringSet* folders) {
  TreeDiff diff(reader, folders);
  if (!diff.compare("", before, after)) return std::nullopt;
  return diff.take_changes();
}

}  // namespace assay::git
