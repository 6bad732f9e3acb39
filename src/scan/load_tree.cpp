#include "scan/load_tree.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <span>

#include "extract/extract_blob.h"
#include "store/syntax_codec.h"
#include "support/build_info.h"
#include "support/path.h"

namespace assay::scan {
namespace {

constexpr size_t kBatchFiles = 128;
constexpr size_t kStoredAtOnce = 256;
/// A batch of large files is cut short, since its text is held several times over.
constexpr size_t kBatchBytes = size_t{2} << 20;

SyntaxFacts skipped(std::string reason) {
  return {.status = FileStatus::kSkipped, .reason = std::move(reason), .is_text = false};
}

/// All that the extractors know of a path.
std::string reading_of(std::string_view path) {
  const std::string_view format = name_of(format_of(path));
  return std::string(name_of(language_of(path))).append(format.empty() ? "" : " ").append(format);
}

std::string cache_key(std::string_view git_id, std::string_view language) {
  return std::string(git_id).append(language);
}

}  // namespace

Tree list_tree(const git::Source& source, const std::string& subfolder) {
  Tree tree{.subfolder = subfolder};
  for (const git::Entry& entry : source.entries()) {
    const bool is_gitlink = entry.kind == git::Entry::Kind::kGitlink;
    std::string_view folder = is_gitlink ? entry.path : parent_folder(entry.path);
    while (!folder.empty() && tree.folders.emplace(folder).second) folder = parent_folder(folder);
    if (!is_under(entry.path, subfolder)) {
      if (!is_gitlink) tree.outside_paths.push_back(entry.path);
    } else if (is_gitlink) {
      tree.gitlinks.push_back({entry.path, entry.id});
    } else {
      tree.files.push_back(
          {.path = entry.path, .blob = entry.id, .language = language_of(entry.path)});
    }
  }
  return tree;
}

FileReader reader_of(const git::Source& source) {
  return [&source](std::string_view path) -> std::optional<std::string> {
    const git::Entry* entry = source.find(path);
    if (entry == nullptr || entry->kind != git::Entry::Kind::kFile) return std::nullopt;
    git::Content content = source.read(*entry);
    return content.problem.empty() ? std::optional(std::move(content.bytes)) : std::nullopt;
  };
}

/// One distinct blob, and the files that have it.
struct FactLoader::Need {
  std::string key;
  const git::Entry* entry;
  Language language;
  std::vector<FileId> files;
  store::BlobId blob = 0;
  bool has_rows = false;
  bool is_extracted = false;
  std::optional<SyntaxFacts> facts;
};

std::vector<store::BlobId> FactLoader::load(const git::Source& source, Tree& tree,
                                            store::WriteQueue& writes) {
  std::vector<Need> needs = list_needs(source, tree);
  read_cache(needs);
  extract_missing(source, needs);
  store_rows(needs, writes);
  std::vector<store::BlobId> blobs(tree.files.size());
  last_loaded_.clear();
  for (Need& need : needs) {
    for (const FileId file : need.files) {
      tree.files[file].facts = *need.facts;
      blobs[file] = need.blob;
      // Read, but not as C: see Format::kSharedExtension.
      if (is_c_family(need.language) && need.facts->text && !need.facts->cpp)
        tree.files[file].language = Language::kUnknown;
    }
    if (need.blob != 0 && keeps_facts_)
      last_loaded_.emplace(std::move(need.key), std::move(*need.facts));
  }
  return blobs;
}

std::vector<FactLoader::Need> FactLoader::list_needs(const git::Source& source, Tree& tree) {
  std::vector<Need> needs;
  StringMap<size_t> positions;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    File& file = tree.files[id];
    const git::Entry* entry = source.find(file.path);
    if (entry->kind == git::Entry::Kind::kSymlink) {
      file.facts = skipped(kSymlinkReason);
      continue;
    }
    const std::string key =
        cache_key(file.blob.empty() ? file.path : file.blob, reading_of(file.path));
    const auto [position, is_new] = positions.emplace(key, needs.size());
    if (is_new) needs.push_back({.key = key, .entry = entry, .language = file.language});
    needs[position->second].files.push_back(id);
  }
  for (auto row = index_.database().query(
           "SELECT git_id, language, id FROM blob WHERE extractor = ?", kExtractorDigest);
       row.step();) {
    const auto position = positions.find(cache_key(row.value(0).text, row.value(1).text));
    if (position == positions.end()) continue;
    needs[position->second].blob = row.integer(2);
    needs[position->second].has_rows = true;
  }
  return needs;
}

void FactLoader::read_cache(std::vector<Need>& needs) {
  const Stage stage(progress_, "reading the cache");
  store::Statement select =
      index_.database().prepare("SELECT facts FROM syntax_cache WHERE blob_id = ?");
  std::mutex database_mutex;
  workers_.for_each(needs.size(), [&](size_t position) {
    Need& need = needs[position];
    if (!need.has_rows) return;
    if (const auto known = last_loaded_.find(need.key); known != last_loaded_.end()) {
      need.facts = known->second;
      return;
    }
    std::string bytes;
    {
      const std::scoped_lock lock(database_mutex);
      if (select.with(need.blob).step()) bytes = select.text(0);
    }
    need.facts = store::decode(bytes);
  });
}

void FactLoader::extract_missing(const git::Source& source, std::vector<Need>& needs) {
  const Stage stage(progress_, "parsing");
  // Ids are given out beforehand, so that they do not depend on which thread is first.
  store::BlobId next_blob = store::next_id(index_.database(), "blob");
  std::vector<Need*> missing;
  for (Need& need : needs) {
    if (need.facts) continue;
    if (!need.has_rows) need.blob = next_blob++;
    missing.push_back(&need);
  }
  std::atomic<size_t> done = 0;
  workers_.for_each((missing.size() + kBatchFiles - 1) / kBatchFiles, [&](size_t batch) {
    const size_t end = std::min(missing.size(), (batch + 1) * kBatchFiles);
    for (size_t next = batch * kBatchFiles; next < end;) {
      std::vector<Need*> read;
      std::vector<std::string> texts;
      for (size_t bytes = 0; next < end && bytes < kBatchBytes; ++next) {
        git::Content content = source.read(*missing[next]->entry);
        if (!content.problem.empty()) {
          missing[next]->facts = skipped(std::move(content.problem));
          missing[next]->blob = 0;
          continue;
        }
        bytes += content.bytes.size();
        read.push_back(missing[next]);
        texts.push_back(std::move(content.bytes));
      }
      std::vector<extract::Blob> blobs;
      for (size_t i = 0; i < read.size(); ++i)
        blobs.push_back({read[i]->language, texts[i], format_of(read[i]->entry->path)});
      std::vector<SyntaxFacts> extracted = extract::extract_blobs(blobs);
      for (size_t i = 0; i < read.size(); ++i) {
        read[i]->facts = std::move(extracted[i]);
        read[i]->is_extracted = true;
      }
      stage.advance(done += read.size(), missing.size());
    }
  });
}

void FactLoader::cache(store::BlobId blob, SyntaxFacts& facts, store::WriteQueue& writes) {
  writes.add([this, blob, bytes = store::encode(facts)] { index_.cache_facts(blob, bytes); });
}

/// One job after all parsing, so that it fills the time in which the first passes use one thread.
void FactLoader::store_rows(const std::vector<Need>& needs, store::WriteQueue& writes) {
  std::vector<Need> added;
  std::ranges::copy_if(needs, std::back_inserter(added), &Need::is_extracted);
  if (added.empty()) return;
  writes.add([this, added = std::move(added)]() mutable {
    store::Statement add_blob = index_.database().prepare("INSERT INTO blob VALUES (?, ?, ?, ?)");
    for (size_t first = 0; first < added.size(); first += kStoredAtOnce) {
      const auto some =
          std::span(added).subspan(first, std::min(kStoredAtOnce, added.size() - first));
      std::vector<std::string> encoded(some.size());
      std::vector<std::pair<store::BlobId, Rows>> rows(some.size());
      workers_.for_each(some.size(), [&](size_t i) {
        encoded[i] = store::encode(*some[i].facts);
        if (!some[i].has_rows) rows[i] = {some[i].blob, store::tabulate(*some[i].facts)};
      });
      for (size_t i = 0; const Need& need : some) {
        index_.cache_facts(need.blob, encoded[i++]);
        if (!need.has_rows)
          add_blob.with(need.blob, need.entry->id, reading_of(need.entry->path), kExtractorDigest)
              .step();
      }
      index_.add_blob_rows(rows);
    }
  });
  // Committed by itself, so that a scan which is stopped later need not parse again.
  writes.add_commit();
}

void FactLoader::remember(const File& file) {
  if (keeps_facts_) last_loaded_[cache_key(file.blob, name_of(file.language))] = file.facts;
}

store::BlobId FactLoader::store_variant(File& file, store::WriteQueue& writes) {
  store::BlobId blob = 0;
  writes.add([&] {
    index_.database().run("INSERT INTO blob (git_id, language, extractor) VALUES (?, ?, 'precise')",
                          file.blob, name_of(file.language));
    blob = index_.database().last_row_id();
    index_.add_blob_rows(std::array{std::pair(blob, store::tabulate(file.facts))});
  });
  writes.finish();
  return blob;
}

}  // namespace assay::scan
