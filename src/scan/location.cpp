#include "scan/location.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>

#include "assay/error.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::scan {
namespace {

namespace fs = std::filesystem;

fs::path data_folder() {
  const char* data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && *data == '/') return fs::path(data) / "assay";
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0')
    throw Error("neither XDG_DATA_HOME nor HOME is set; name the index with --db");
  return fs::path(home) / ".local/share/assay";
}

bool is_tracked(const git::Repository& repository, const std::string& folder) {
  if (!repository.has_commits()) return false;
  const auto head = repository.open_commit(repository.resolve("HEAD").id);
  return std::ranges::any_of(head->entries(), [&](const git::Entry& entry) {
    return entry.kind != git::Entry::Kind::kGitlink && is_under(entry.path, folder);
  });
}

/// "x" for /src/x, /src/x.git and /src/x/.git.
std::string name_of_root(const fs::path& root) {
  const fs::path folder = root.filename() == ".git" ? root.parent_path() : root;
  return (folder.extension() == ".git" ? folder.stem() : folder.filename()).string();
}

}  // namespace

Location locate(const std::string& path, const std::string& database, bool needs_git) {
  std::error_code failure;
  const fs::path folder = fs::canonical(path, failure);
  if (failure) throw Error(fmt::format("cannot read {}: {}", path, failure.message()));
  if (!fs::is_directory(folder))
    throw Error(fmt::format("{} is a file; give a repository or a folder", path));

  Location location{.repository = git::Repository::discover(folder), .root = folder};
  if (location.repository) {
    const std::string& work_tree = location.repository->work_tree();
    const fs::path root =
        fs::canonical(work_tree.empty() ? location.repository->common_folder() : work_tree);
    const std::string subfolder = folder.lexically_relative(root);
    const bool is_inside = !work_tree.empty() && subfolder != "." && !is_under(subfolder, "..") &&
                           !is_under(subfolder, ".git");
    if (is_inside && !needs_git && !is_tracked(*location.repository, subfolder)) {
      location.repository.reset();
    } else {
      location.root = root;
      if (is_inside) location.subfolder = subfolder;
    }
  }
  location.name = name_of_root(location.root);
  if (!database.empty()) {
    location.index_path = fs::absolute(database);
    return location;
  }
  // The work trees of one repository share an index.
  const std::string home = location.repository
                               ? fs::canonical(location.repository->common_folder()).string()
                               : location.root;
  location.index_path =
      data_folder() / fmt::format("{}-{}.db", name_of_root(home), hex_digest(home).substr(0, 8));
  return location;
}

}  // namespace assay::scan
