#include "analyze/advisories/advisory_files.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <sys/stat.h>
#include <zip.h>
#include <zlib.h>

#include "assay/error.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr size_t kMaxAdvisoryBytes = size_t{1} << 30;
constexpr size_t kFilesInBatch = 256;

bool is_zip_name(std::string_view name) { return to_lower(extension(name)) == ".zip"; }

/// Hidden files and folders are those of git, of a forge or of an archiver.
bool may_hold_records(std::string_view relative_path) {
  std::string name =
      to_lower(relative_path.starts_with("./") ? relative_path.substr(2) : relative_path);
  if (name.starts_with('.') || contains(name, "/.")) return false;
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return is_one_of(extension(name), {".json", ".yaml", ".yml"});
}

std::vector<std::string> list_advisory_files(const std::string& path) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  try {
    if (!fs::exists(path)) throw Error(fmt::format("--advisories: {} does not exist", path));
    if (!fs::is_directory(path)) return {path};
    for (auto entry = fs::recursive_directory_iterator(path); entry != fs::end(entry); ++entry) {
      const std::string_view name = file_name(entry->path().native());
      if (name.starts_with('.')) {
        entry.disable_recursion_pending();
      } else if ((may_hold_records(name) || is_zip_name(name)) && entry->is_regular_file()) {
        files.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("--advisories: cannot read {}: {}", path, error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

/// `read` fills a buffer, and returns how much it wrote, or less than 0 for a failure.
std::string read_to_end(const auto& read) {
  constexpr size_t kFirstChunk = size_t{8} << 10;
  std::string text;
  for (int64_t count = 1; count > 0;) {
    const size_t size = text.size();
    if (size >= kMaxAdvisoryBytes) throw Error("it holds more than 1 GiB");
    text.resize(size + std::clamp(size, kFirstChunk, kFirstChunk << 10));
    count = read(text.data() + size, static_cast<unsigned>(text.size() - size));
    if (count < 0) throw Error("it is damaged");
    text.resize(size + static_cast<size_t>(count));
  }
  return text;
}

/// zlib passes a file that is not compressed through.
std::string read_plain_or_gzip(const std::string& path) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) throw Error(std::generic_category().message(errno));
  return read_to_end([&](char* buffer, unsigned size) { return gzread(file.get(), buffer, size); });
}

void read_zip(const std::string& path, const SubjectFilter& is_wanted, Advisories& into) {
  int code = 0;
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open(path.c_str(), ZIP_RDONLY, &code),
                                                         zip_discard);
  if (!archive) throw Error("it is not a whole zip file");
  const auto entries = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  for (zip_uint64_t at = 0; at < entries; ++at) {
    const char* inner = zip_get_name(archive.get(), at, 0);
    if (inner == nullptr || !may_hold_records(inner)) continue;
    const std::string name = fmt::format("{}/{}", path, inner);
    try {
      const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
          zip_fopen_index(archive.get(), at, 0), zip_fclose);
      if (!file) throw Error(zip_strerror(archive.get()));
      const auto read = [&](char* buffer, unsigned size) {
        return zip_fread(file.get(), buffer, size);
      };
      read_records(name, read_to_end(read), is_wanted, into);
    } catch (const Error& error) {
      into.skipped.emplace_back(name, error.what());
    }
  }
}

void read_advisory_file(const std::string& path, const SubjectFilter& is_wanted, Advisories& into) {
  try {
    if (is_zip_name(path)) return read_zip(path, is_wanted, into);
    read_records(path, read_plain_or_gzip(path), is_wanted, into);
  } catch (const Error& error) {
    into.skipped.emplace_back(path, error.what());
  }
}

}  // namespace

Advisories load_advisories(const std::string& path, const SubjectFilter& is_wanted,
                           const Workers& workers) {
  const std::vector<std::string> files = list_advisory_files(path);
  const size_t batch = std::min(kFilesInBatch, 1 + files.size() / kFilesInBatch);
  std::vector<Advisories> parts((files.size() + batch - 1) / batch);
  workers.for_each(parts.size(), [&](size_t part) {
    for (size_t at = part * batch; at < std::min(files.size(), (part + 1) * batch); ++at)
      read_advisory_file(files[at], is_wanted, parts[part]);
  });
  Advisories all;
  for (Advisories& part : parts) {
    std::ranges::move(part.relevant, std::back_inserter(all.relevant));
    std::ranges::move(part.skipped, std::back_inserter(all.skipped));
    all.osv_records += part.osv_records;
    all.nvd_records += part.nvd_records;
  }
  if (all.osv_records + all.nvd_records > 0) return all;
  const std::string cause =
      all.skipped.empty() ? ""
                          : fmt::format(" ({}: {})", all.skipped[0].first, all.skipped[0].second);
  throw Error(fmt::format("--advisories: {} holds no record of OSV or of the NVD{}", path, cause));
}

std::string advisories_digest(const std::string& path) {
  if (path.empty()) return "";
  uint64_t digest = 0;
  for (const std::string& file : list_advisory_files(path)) {
    struct stat status{};
    stat(file.c_str(), &status);
    digest = hash64(fmt::format("{}|{}|{}|{}.{}", file, status.st_ino, status.st_size,
                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec),
                    digest);
  }
  return std::to_string(digest);
}

}  // namespace assay::analyze
