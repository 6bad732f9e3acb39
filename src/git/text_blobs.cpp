#include "git/text_blobs.h"

#include <cstring>

namespace assay::git {
namespace {

constexpr std::string_view kPrepareComparison = "prepare a comparison";

}  // namespace

TextBlobs::TextBlobs() : git_odb_backend{} {
  start_library();
  check(git_odb_init_backend(this, GIT_ODB_BACKEND_VERSION), kPrepareComparison);
  read = read_text;
  free = [](git_odb_backend*) {};
  check(git_odb_new(objects_.out()), kPrepareComparison);
  check(git_odb_add_backend(objects_.get(), this, 1), kPrepareComparison);
  check(git_repository_wrap_odb(repository_.out(), objects_.get()), kPrepareComparison);
}

OwnedBlob TextBlobs::blob_of(std::string_view text) {
  text_ = text;
  // start_library has turned off the check of an object against its id.
  git_oid id{};
  std::memcpy(id.id, &++count_, sizeof count_);
  OwnedBlob blob;
  check(git_blob_lookup(blob.out(), repository_.get(), &id), kPrepareComparison);
  return blob;
}

int TextBlobs::read_text(void** data, size_t* size, git_object_t* type, git_odb_backend* backend,
                         const git_oid* /*id*/) {
  const std::string_view text = static_cast<TextBlobs*>(backend)->text_;
  auto* copy = static_cast<char*>(git_odb_backend_data_alloc(backend, text.size() + 1));
  if (copy == nullptr) return -1;
  copy[text.copy(copy, text.size())] = '\0';
  *data = copy;
  *size = text.size();
  *type = GIT_OBJECT_BLOB;
  return 0;
}

}  // namespace assay::git
