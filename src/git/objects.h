#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/repository.h"

namespace assay::git {

/// An object's id in binary. All zeros stands for no object.
struct ObjectId {
  std::array<unsigned char, 20> bytes{};

  /// No object unless the text is forty hex digits.
  static ObjectId from_hex(std::string_view text);
  std::string hex() const;
  bool exists() const { return *this != ObjectId{}; }

  auto operator<=>(const ObjectId&) const = default;
  void serialize(auto& archive) { archive(bytes); }
};

struct ObjectIdHash {
  size_t operator()(const ObjectId& id) const {
    size_t hash = 0;
    std::memcpy(&hash, id.bytes.data(), sizeof hash);
    return hash;
  }
};

struct Signature {
  std::string name;
  std::string email;
};

struct CommitObject {
  ObjectId tree;
  std::vector<ObjectId> parents;
  Signature author;
  Signature committer;
  int64_t author_time = 0;
  int64_t commit_time = 0;
  std::string message;
};

/// Reads single objects, for one thread at a time. A missing or damaged object gives nothing.
class ObjectReader {
 public:
  explicit ObjectReader(const Repository& repository);
  ObjectReader(ObjectReader&& other) noexcept;
  ~ObjectReader();

  std::optional<CommitObject> commit(const ObjectId& id) const;
  std::optional<size_t> size(const ObjectId& id) const;
  /// Also nothing for one past kMaxFileBytes.
  std::optional<std::string> blob(const ObjectId& id) const;
  /// The tree as git stores it, or null. Recent ones are kept, since a walk reads each twice.
  std::shared_ptr<const std::string> tree(const ObjectId& id);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace assay::git
