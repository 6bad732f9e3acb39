#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "resolve/layout/homes.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

// Sizes are lines of source, and a few more for each file.
constexpr int64_t kLinesForAFile = 10;
constexpr int64_t kLargeTree = 20'000;
constexpr double kMostShareOfLargeTree = 0.25;
constexpr double kMostShareOfSmallTree = 0.6;
/// A folder of this size is split in any tree.
constexpr int64_t kSubsystemLines = 40'000;
constexpr int64_t kLeastModuleLines = 300;
constexpr double kLeastModuleShare = 0.005;
/// A library is a module from this size on, even if the folder around it is not split.
constexpr int64_t kLeastLibraryLines = 3000;
constexpr double kLeastLibraryShare = 0.1;

/// A folder of the tree in which public headers have moved in with their sources.
struct Place {
  std::string_view real_folder;  ///< Differs if there are only such headers.
  int64_t source = 0;            ///< In and below it, as are the next two.
  int64_t cpp_source = 0;
  int64_t tests = 0;
  bool has_files = false;  ///< That are not in the folders below it.
  bool is_package = false;
  bool is_closed = false;  ///< It is or lies in a declared module.
  bool is_module = false;
  bool is_split = false;
  int child_modules = 0;
  Place* above = nullptr;
  Place* module = nullptr;  ///< The nearest at or above it.
};

class ModuleTree {
 public:
  ModuleTree(const Tree& tree, const config::Config& config, const Libraries& libraries)
      : tree_(tree),
        libraries_(libraries),
        homes_(tree),
        declared_(config["modules"].strings()),
        containers_(name_set(config["layout"]["container_folders"])),
        private_folders_(name_set(config["layout"]["private_folders"])),
        root_(places_[tree.subfolder]) {
    for (std::string& glob : declared_) {
      if (glob.ends_with('/')) glob.pop_back();
    }
    root_.real_folder = tree.subfolder;
    root_.is_module = root_.is_split = true;
    for (const File& file : tree.files) place_of_file_.push_back(&add(file));
    // A folder sorts before all that it holds.
    for (auto& [home, place] : places_) {
      if (&place != &root_) decide(home, place);
      place.module = place.is_module ? &place : place.above->module;
    }
    drop_empty_levels();
  }

  std::string module_of(FileId file) const { return name_of(*place_of_file_[file]->module); }

  StringMap<std::string> parents() const {
    StringMap<std::string> parents;
    for (const auto& [home, place] : places_) {
      if (place.is_module)
        parents.emplace(name_of(place), place.above ? name_of(*place.above->module) : "");
    }
    return parents;
  }

 private:
  static std::string name_of(const Place& place) {
    return place.real_folder.empty() ? "." : std::string(place.real_folder);
  }

  bool is_declared(std::string_view folder) const {
    return std::ranges::any_of(declared_, [&](const std::string& glob) {
      return matches_glob(folder, glob) && !matches_glob(parent_folder(folder), glob);
    });
  }

  Place& place_at(std::string_view home, std::string_view real_folder) {
    const auto [entry, is_new] = places_.try_emplace(std::string(home));
    Place& place = entry->second;
    if (!is_new) return place;
    place.real_folder = tree_.folders.contains(home) ? entry->first : real_folder;
    place.above = &place_at(parent_folder(home), parent_folder(real_folder));
    return place;
  }

  Place& add(const File& file) {
    const std::string_view folder = parent_folder(file.path);
    const bool stays = std::ranges::any_of(
        declared_, [&](const std::string& glob) { return matches_glob(folder, glob); });
    Place& home = place_at(stays ? folder : homes_.of(folder), folder);
    home.has_files = true;
    home.is_package |= file_name(file.path) == "__init__.py";
    const int64_t size =
        kLinesForAFile + (file.facts.cpp ? file.facts.cpp->code_lines : file.facts.lines);
    for (Place* place = &home; place != nullptr; place = place->above) {
      if (file.role == Role::kTest) place->tests += size;
      if (file.role != Role::kSource) continue;
      place->source += size;
      if (is_c_family(file.language)) place->cpp_source += size;
    }
    return home;
  }

  bool is_oversized(const Place& place) const {
    const auto exceeds = [](int64_t size, int64_t total) {
      const double share = total >= kLargeTree ? kMostShareOfLargeTree : kMostShareOfSmallTree;
      return static_cast<double>(size) > share * static_cast<double>(total);
    };
    return place.source >= kSubsystemLines || exceeds(place.source, root_.source) ||
           exceeds(place.cpp_source, root_.cpp_source);
  }

  bool reaches(int64_t size, int64_t lines, double share) const {
    return size >= lines || static_cast<double>(size) >= share * static_cast<double>(root_.source);
  }

  bool is_library(std::string_view home, const Place& place) const {
    return (libraries_.folders.contains(home) || (place.is_package && !place.above->is_package)) &&
           place.source > 0 && place.source < place.above->module->source &&
           reaches(place.source, kLeastLibraryLines, kLeastLibraryShare);
  }

  void decide(std::string_view home, Place& place) const {
    const Place& above = *place.above;
    place.is_module = is_declared(home);
    place.is_closed = place.is_module || above.is_closed;
    if (place.is_closed) return;
    const std::string name = to_lower(file_name(home));
    const bool is_container = containers_.contains(name);
    if (&above == &root_) {
      place.is_module = place.source == 0 || is_container ||
                        reaches(place.source + place.tests, kLeastModuleLines, kLeastModuleShare);
      place.is_split = is_container || is_oversized(place);
    } else if (is_container && above.is_module && 2 * place.source > above.source) {
      // net/src is the module net itself.
      place.is_split = above.is_split;
    } else if (!private_folders_.contains(name) || is_oversized(place)) {
      const bool is_large_enough =
          place.source > 0 && reaches(place.source, kLeastModuleLines, kLeastModuleShare);
      place.is_module = (above.is_split && is_large_enough) || is_library(home, place);
      place.is_split = place.is_module && is_oversized(place);
    }
  }

  /// A folder with no file of its own is a level of the tree only if it groups several modules.
  void drop_empty_levels() {
    for (auto& [home, place] : places_) {
      place.module->has_files |= place.has_files;
      if (place.is_module && place.above) ++place.above->module->child_modules;
    }
    for (auto& [home, place] : places_) {
      if (&place != &root_ && !place.has_files &&
          (place.child_modules < 2 || containers_.contains(to_lower(file_name(home)))))
        place.is_module = false;
      place.module = place.is_module ? &place : place.above->module;
    }
  }

  const Tree& tree_;
  const Libraries& libraries_;
  Homes homes_;
  std::vector<std::string> declared_;
  StringSet containers_;
  StringSet private_folders_;
  std::map<std::string, Place> places_;
  Place& root_;
  std::vector<const Place*> place_of_file_;
};

}  // namespace

void assign_modules(Tree& tree, const config::Config& config, const Libraries& libraries) {
  const ModuleTree modules(tree, config, libraries);
  for (FileId id = 0; id < tree.files.size(); ++id) tree.files[id].module = modules.module_of(id);
  tree.module_parents = modules.parents();
}

}  // namespace assay::resolve
