#include <map>
#include <mutex>

#include "extract/details/extract_details.h"
#include "scan/load_tree.h"

namespace assay::scan {
namespace {

constexpr size_t kDetailBatchFiles = 64;
constexpr size_t kDetailBatchBytes = size_t{2} << 20;

/// One blob that lacks details, and the files that have it.
struct DetailNeed {
  store::BlobId blob = 0;
  unsigned kinds = 0;
  std::vector<File*> files;
};

std::vector<DetailNeed> detail_needs(Tree& tree, const std::vector<store::BlobId>& blobs,
                                     const std::vector<DetailRequest>& requests) {
  std::map<store::BlobId, DetailNeed> by_blob;
  for (const DetailRequest& request : requests) {
    File& file = tree.files[request.file];
    const bool is_parsed = request.kind != Details::kLineDigests;
    if (blobs[request.file] == 0 || (is_parsed && file.facts.status == FileStatus::kSkipped))
      continue;
    DetailNeed& need = by_blob[blobs[request.file]];
    need.blob = blobs[request.file];
    need.kinds |= request.kind;
    need.files.push_back(&file);
  }
  std::vector<DetailNeed> needs;
  for (auto& [blob, need] : by_blob) {
    const auto& known = need.files.front()->facts.details;
    if (known && (need.kinds & ~known->kinds) == 0) continue;
    if (known) need.kinds |= known->kinds;
    needs.push_back(std::move(need));
  }
  return needs;
}

}  // namespace

void FactLoader::load_details(const git::Source& source, Tree& tree,
                              const std::vector<store::BlobId>& blobs,
                              const std::vector<DetailRequest>& requests,
                              store::WriteQueue& writes) {
  const std::vector<DetailNeed> needs = detail_needs(tree, blobs, requests);
  if (needs.empty()) return;
  const Stage stage(progress_, "parsing in detail");
  std::mutex mutex;
  const auto keep = [&](const DetailNeed& need, Details details) {
    const auto shared = std::make_shared<Details>(std::move(details));
    for (File* file : need.files) file->facts.details = shared;
    File& first = *need.files.front();
    cache(need.blob, first.facts, writes);
    const std::scoped_lock lock(mutex);
    remember(first);
  };
  workers_.for_each((needs.size() + kDetailBatchFiles - 1) / kDetailBatchFiles, [&](size_t batch) {
    const size_t end = std::min(needs.size(), (batch + 1) * kDetailBatchFiles);
    for (size_t next = batch * kDetailBatchFiles; next < end;) {
      std::vector<std::pair<const DetailNeed*, std::string>> read;
      for (size_t bytes = 0; next < end && bytes < kDetailBatchBytes; ++next) {
        git::Content content = source.read(*source.find(needs[next].files.front()->path));
        bytes += content.bytes.size();
        if (content.problem.empty()) read.emplace_back(&needs[next], std::move(content.bytes));
      }
      std::vector<extract::DetailedBlob> texts;
      for (const auto& [need, text] : read)
        texts.push_back({need->files.front()->language, text, need->kinds});
      std::vector<Details> extracted = extract::extract_details(texts);
      for (size_t i = 0; i < read.size(); ++i) keep(*read[i].first, std::move(extracted[i]));
    }
  });
}

}  // namespace assay::scan
