#include "git/objects.h"

#include <unordered_map>
#include <utility>

#include "git/encoding.h"
#include "git/library.h"
#include "support/text.h"

namespace assay::git {
namespace {

constexpr size_t kTreeCacheBytes = size_t{6} << 20;

git_oid to_oid(const ObjectId& id) {
  git_oid result;
  git_oid_fromraw(&result, id.bytes.data());
  return result;
}

ObjectId to_id(const git_oid* id) {
  ObjectId result;
  std::memcpy(result.bytes.data(), id->id, result.bytes.size());
  return result;
}

std::optional<std::string> read_object(git_odb* objects, const ObjectId& id, git_object_t type) {
  const git_oid oid = to_oid(id);
  OwnedOdbObject object;
  if (git_odb_read(object.out(), objects, &oid) != 0 || git_odb_object_type(object.get()) != type) {
    return std::nullopt;
  }
  return std::string(static_cast<const char*>(git_odb_object_data(object.get())),
                     git_odb_object_size(object.get()));
}

}  // namespace

ObjectId ObjectId::from_hex(std::string_view text) {
  git_oid id;
  const bool is_id = text.size() == GIT_OID_HEXSZ && git_oid_fromstr(&id, text.data()) == 0;
  return is_id ? to_id(&id) : ObjectId{};
}

std::string ObjectId::hex() const { return to_hex(to_oid(*this)); }

struct ObjectReader::State {
  using Trees = std::unordered_map<ObjectId, std::shared_ptr<const std::string>, ObjectIdHash>;

  OwnedRepository handle;
  OwnedOdb objects;
  /// When the newer generation is full, the older one is dropped.
  Trees newer_trees;
  Trees older_trees;
  size_t newer_bytes = 0;
};

ObjectReader::ObjectReader(const Repository& repository) : state_(std::make_unique<State>()) {
  state_->handle = repository.handles()->open();
  check(git_repository_odb(state_->objects.out(), state_->handle.get()),
        "open the repository's objects");
}

ObjectReader::ObjectReader(ObjectReader&& other) noexcept = default;
ObjectReader::~ObjectReader() = default;

std::optional<CommitObject> ObjectReader::commit(const ObjectId& id) const {
  const git_oid oid = to_oid(id);
  OwnedCommit commit;
  if (git_commit_lookup(commit.out(), state_->handle.get(), &oid) != 0) return std::nullopt;
  const git_signature* author = git_commit_author(commit.get());
  const git_signature* committer = git_commit_committer(commit.get());
  CommitObject result{.tree = to_id(git_commit_tree_id(commit.get())),
                      .author = {author->name, author->email},
                      .committer = {committer->name, committer->email},
                      .author_time = author->when.time,
                      .commit_time = committer->when.time,
                      .message = git_commit_message(commit.get())};
  if (const char* encoding = git_commit_message_encoding(commit.get())) {
    for (std::string* text : {&result.message, &result.author.name, &result.committer.name})
      convert_to_utf8(*text, encoding);
  }
  // As written: since 1.7 libgit2 shows the boundary of a shallow clone as a first commit.
  constexpr std::string_view kParent = "parent ";
  for (const std::string_view line : split_lines(git_commit_raw_header(commit.get()))) {
    if (line.starts_with(kParent))
      result.parents.push_back(ObjectId::from_hex(line.substr(kParent.size())));
  }
  return result;
}

std::optional<size_t> ObjectReader::size(const ObjectId& id) const {
  const git_oid oid = to_oid(id);
  size_t size = 0;
  git_object_t type = GIT_OBJECT_INVALID;
  if (git_odb_read_header(&size, &type, state_->objects.get(), &oid) != 0) return std::nullopt;
  return size;
}

std::optional<std::string> ObjectReader::blob(const ObjectId& id) const {
  const std::optional<size_t> bytes = size(id);
  if (!bytes || *bytes > kMaxFileBytes) return std::nullopt;
  return read_object(state_->objects.get(), id, GIT_OBJECT_BLOB);
}

std::shared_ptr<const std::string> ObjectReader::tree(const ObjectId& id) {
  State& state = *state_;
  if (const auto kept = state.newer_trees.find(id); kept != state.newer_trees.end()) {
    return kept->second;
  }
  std::shared_ptr<const std::string> tree;
  if (const auto kept = state.older_trees.find(id); kept != state.older_trees.end()) {
    tree = kept->second;
  } else if (auto bytes = read_object(state.objects.get(), id, GIT_OBJECT_TREE)) {
    tree = std::make_shared<const std::string>(std::move(*bytes));
  } else {
    return nullptr;
  }
  if (state.newer_bytes > kTreeCacheBytes) {
    state.older_trees = std::exchange(state.newer_trees, {});
    state.newer_bytes = 0;
  }
  state.newer_bytes += tree->size();
  state.newer_trees.emplace(id, tree);
  return tree;
}

}  // namespace assay::git
