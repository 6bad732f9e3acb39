#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/cells.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

class UnreadFinder {
 public:
  UnreadFinder(Survey& survey, const config::Setting& aliases)
      : survey_(survey), aliases_(aliases) {
    for (const Registration& row : survey.rows) {
      if (row.kind != "kernel" || row.device.empty() || !is_own(row.file)) continue;
      devices_.try_emplace(to_lower(row.device), row.device);
      of_file_[row.file].insert(row.device);
      for (const std::string& macro : {row.macro, row.via}) of_macro_[macro].insert(row.device);
      const BackendFolders::Folder* folder = survey.folders.of(row.file);
      if (folder != nullptr && device_of(folder->name) == row.device) {
        homes_.try_emplace(folder->path, folder);
        ++balance_[parent_folder(folder->path)];
      } else {
        --balance_[parent_folder(survey.tree.files[row.file].path)];
      }
    }
    for (UnreadBackend& unread : survey.unread) unread.backend = device_of(unread.backend);
    // A backend whose switches list nothing may have its table in another idiom.
    std::erase_if(survey.unread, [&](const UnreadBackend& unread) {
      return devices_.contains(to_lower(unread.backend));
    });
  }

  /// A use that may have registered a kernel, on the devices that its name or its place suggests.
  void add_use(const Unexpanded& use) {
    const Words words = name_words(use.macro);
    const bool is_kernel =
        of_macro_.contains(use.macro) || survey_.vocabulary.kind(words) == "kernel";
    if (!is_own(use.file) || !(is_kernel || of_file_.contains(use.file))) return;
    // Only a macro of no known kind that could not be expanded may yet hide a kernel.
    if (!is_kernel && (use.reason == kComputedName || !survey_.vocabulary.kind(words).empty()))
      return;
    std::set<std::string> devices = {
        device_of(use.backend.empty() ? survey_.vocabulary.backend_among(words) : use.backend)};
    if (devices.contains("")) {
      const BackendFolders::Folder* folder = survey_.folders.of(use.file);
      if (folder != nullptr && folder->is_sure) {
        devices = {device_of(folder->name)};
      } else {
        devices = of_macro_.contains(use.macro) ? of_macro_[use.macro] : devices_near(use.file);
      }
    }
    for (const std::string& device : devices) {
      survey_.unread.push_back(
          {device, use.file, use.line, "a use of " + use.macro + " was not read: " + use.reason});
    }
  }

  void add_skipped_files() {
    for (const FileId id : survey_.own_files()) {
      const File& file = survey_.tree.files[id];
      const BackendFolders::Folder* folder = survey_.folders.of(id);
      if (folder == nullptr || !homes_.contains(folder->path) || !is_c_family(file.language) ||
          file.facts.status != FileStatus::kSkipped) {
        continue;
      }
      survey_.unread.push_back(
          {device_of(folder->name), id, 1, "a file of it was skipped: " + file.facts.reason});
    }
  }

  /// The folders beside those that hold kernels, where kernels are kept by backend.
  void add_silent_siblings() {
    std::set<std::string_view> parents;
    std::set<std::string> noted;
    for (const UnreadBackend& unread : survey_.unread) noted.insert(unread.backend);
    for (const auto& [path, home] : homes_) {
      if (!parents.insert(parent_folder(path)).second || balance_[parent_folder(path)] < 0)
        continue;
      for (const BackendFolders::Folder* folder : survey_.folders.siblings(*home)) {
        const std::string device = device_of(folder->name);
        if (!folder->is_sure || devices_.contains(to_lower(device)) || has_kernels(*folder) ||
            !noted.insert(device).second) {
          continue;
        }
        survey_.unread.push_back({device, folder->first_file, 1,
                                  "no table of kernels was found in " + std::string(folder->path)});
      }
    }
  }

 private:
  bool is_own(FileId file) const { return is_frameworks_own(survey_.tree.files[file]); }

  bool has_kernels(const BackendFolders::Folder& folder) const {
    const auto next = of_file_.lower_bound(folder.first_file);
    return next != of_file_.end() && is_under(survey_.tree.files[next->first].path, folder.path);
  }

  /// Those of the file's other kernels, else all.
  std::set<std::string> devices_near(FileId file) const {
    if (const auto found = of_file_.find(file); found != of_file_.end()) return found->second;
    std::set<std::string> all;
    for (const auto& [key, device] : devices_) all.insert(device);
    return all;
  }

  std::string device_of(std::string_view backend) const {
    const std::string device = survey_.vocabulary.device_of(backend, aliases_);
    const auto known = devices_.find(to_lower(device));
    return known != devices_.end() ? known->second : device;
  }

  Survey& survey_;
  const config::Setting& aliases_;
  StringMap<std::string> devices_;  ///< Those with kernels, by their lower case.
  std::map<FileId, std::set<std::string>> of_file_;
  StringMap<std::set<std::string>> of_macro_;
  std::map<std::string_view, const BackendFolders::Folder*> homes_;
  /// By folder: the kernels in its backends' folders, less those that lie in it directly.
  std::map<std::string_view, int> balance_;
};

}  // namespace

void find_unread_backends(Survey& survey, const config::Setting& aliases) {
  UnreadFinder finder(survey, aliases);
  for (const Unexpanded& use : survey.unexpanded) finder.add_use(use);
  finder.add_skipped_files();
  finder.add_silent_siblings();
}

}  // namespace assay::analyze
