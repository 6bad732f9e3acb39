#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "model/cmake_script.h"
#include "model/format.h"
#include "model/provenance.h"
#include "model/text_facts.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/plugins.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using Copies = StringMap<std::string>;

/// A long name still speaks as part of another: ThirdPartyLibs, but not BundledCaster.
bool names_vendor_folder(std::string_view name, const StringSet& names) {
  constexpr size_t kTellingLength = 8;
  return std::ranges::any_of(names, [&](const std::string& known) {
    return known.size() < kTellingLength ? name == known : name.starts_with(known);
  });
}

/// The child of a folder such as third_party/ that holds the path, or "".
std::string_view under_vendor_folder(std::string_view path, const StringSet& anywhere,
                                     const StringSet& shallow) {
  int depth = 0;
  for (size_t start = 0, end = 0; (end = path.find('/', start)) != std::string_view::npos;
       start = end + 1) {
    const std::string name = to_lower(path.substr(start, end - start));
    if (name == "cmake") return {};
    const bool is_shallow =
        depth == 0 ? names_vendor_folder(name, shallow) : depth == 1 && shallow.contains(name);
    if (is_shallow || names_vendor_folder(name, anywhere)) {
      return path.substr(0, path.find('/', end + 1));
    }
    ++depth;
  }
  return {};
}

/// A folder that is named after a library may be the project's backend for it, and hold its header.
bool mostly_includes_outside(const Tree& tree, const SureIncludes& includes,
                             std::string_view folder) {
  const auto is_outside = [&](FileId target) {
    const std::string& path = tree.files[target].path;
    return !is_under(path, folder) && !contains(path, "/" + path_in(file_name(folder), ""));
  };
  const std::string prefix = path_in(folder, "");
  int files = 0;
  int users = 0;
  for (auto file = std::ranges::lower_bound(tree.files, prefix, {}, &File::path);
       file != tree.files.end() && file->path.starts_with(prefix); ++file) {
    files += file->facts.cpp ? 1 : 0;
    users += std::ranges::any_of(includes[file - tree.files.begin()], is_outside) ? 1 : 0;
  }
  return users > 2 && 2 * users > files;
}

void add_known_libraries(const Tree& tree, const config::Setting& libraries,
                         const SureIncludes& includes, Copies& copies) {
  const std::string self = self_description(tree);
  StringMap<std::string> library_of;
  for (const config::Setting& library : libraries.items) {
    const auto is_self = [&](std::string_view name) { return contains(self, name); };
    if (std::ranges::any_of(split(library.key, '|'), is_self)) continue;
    for (const std::string& name : library.strings()) library_of[name] = library.key;
  }
  for (const File& file : tree.files) {
    // A short file of that name is the project's own wrapper.
    constexpr int kLeastLines = 200;
    const auto library = library_of.find(to_lower(file_name(file.path)));
    if (library == library_of.end() || file.facts.lines < kLeastLines) continue;
    std::string_view copy = file.path;
    for (auto folder = parent_folder(copy); !folder.empty(); folder = parent_folder(folder)) {
      for (const std::string_view name : split(library->second, '|')) {
        if (to_lower(file_name(folder)).starts_with(name) && folder != tree.subfolder &&
            !mostly_includes_outside(tree, includes, folder))
          copy = folder;
      }
    }
    copies.emplace(copy, std::string(file_name(file.path)) + " is a file of the library " +
                             std::string(split(library->second, '|').front()));
  }
}

/// An unpacked release keeps its name, as in zlib-1.2.11.
void add_releases(const Tree& tree, const SureIncludes& includes, Copies& copies) {
  static const RE2 release(R"(([A-Za-z][\w+-]*?)[-_]v?\d+(\.\d+)+[a-z]?)");
  const std::string self = self_description(tree);
  std::map<std::string_view, int> files_in;
  int files = 0;
  for (const File& file : tree.files) {
    if (!file.facts.cpp) continue;
    ++files;
    for (const std::string_view folder : folders_of(tree, file.path)) ++files_in[folder];
  }
  for (const auto& [folder, count] : files_in) {
    constexpr int kLeastFiles = 5;
    std::string name;
    if (count >= kLeastFiles && count < files &&
        RE2::FullMatch(file_name(folder), release, &name) && !contains(self, to_lower(name)) &&
        !mostly_includes_outside(tree, includes, folder))
      copies.emplace(folder, std::string(file_name(folder)) + " is named as a release");
  }
}

/// A README may say that its whole folder came from elsewhere.
void add_declared_imports(const Tree& tree, Copies& copies) {
  static const RE2 statement(
      R"((?im)^(all )?(the )?(files|headers|sources|code) in this (directory|folder)\s+)"
      R"((are|is|were|was)\s+(imported|copied|vendored)\s+from\b)",
      RE2::Latin1);
  for (const File& file : tree.files) {
    if (file.facts.text && !file.facts.cpp && folders_of(tree, file.path).size() > 1 &&
        RE2::PartialMatch(file.facts.text->legal_text, statement))
      copies.emplace(parent_folder(file.path), file.path + " says that its files are copies");
  }
}

/// A folder with a licence file.
struct Licensed {
  const File* licence = nullptr;
  const File* notice = nullptr;
  int cpp_files = 0;
  int python_files = 0;
  bool is_bare = true;  ///< Nothing but C, C++ and documents stands beside the licence.
};

/// What the licence and notice files at the top say.
struct OwnLicence {
  bool is_present = false;
  StringSet openings;
  StringSet holders;

  explicit OwnLicence(const Tree& tree) {
    for (const File& file : tree.files) {
      if (!file.facts.provenance || !is_root_licence(tree, file)) continue;
      openings.insert(file.facts.provenance->opening);
      const std::vector<LegalNotice>& notices = file.facts.provenance->notices;
      if (!notices.empty() && !notices[0].holders.empty()) holders.insert(notices[0].holders[0]);
    }
    is_present = !openings.empty() || !tree.subfolder.empty();
  }

  /// Above a scanned subfolder the licence is not read, and any may be the project's.
  bool may_be(const File& licence) const {
    return openings.empty() || openings.contains(licence.facts.provenance->opening);
  }

  bool may_have_written(const File& notice) const {
    const std::vector<LegalNotice>& notices = notice.facts.provenance->notices;
    return may_be(notice) || (!notices.empty() && !notices[0].holders.empty() &&
                              holders.contains(notices[0].holders[0]));
  }
};

/// The key "" counts the whole tree.
std::map<std::string_view, Licensed> find_licensed_folders(const Tree& tree) {
  std::map<std::string_view, Licensed> folders{{"", {}}};
  for (const File& file : tree.files) {
    if (!states_folder_licence(file)) continue;
    // A manual has a page about the project's own licence.
    const std::vector<std::string_view> around = folders_of(tree, file.path);
    const bool is_page = file.role == Role::kDoc && std::ranges::any_of(around, is_docs_folder);
    if (around.size() > 1 && !is_page)
      folders.try_emplace(parent_folder(file.path), Licensed{.licence = &file});
  }
  for (const File& file : tree.files) {
    const bool is_cpp = is_c_family(file.language);
    if (const auto beside = folders.find(parent_folder(file.path)); beside != folders.end()) {
      beside->second.is_bare &= is_cpp || file.role == Role::kDoc || is_license_file(file);
      if (file.facts.provenance && is_license_file(file) && to_lower(stem(file.path)) == "notice")
        beside->second.notice = &file;
    }
    if (!is_cpp && file.language != Language::kPython) continue;
    for (std::string_view folder = file.path; !folder.empty();) {
      folder = parent_folder(folder);
      if (const auto around = folders.find(folder); around != folders.end())
        ++(is_cpp ? around->second.cpp_files : around->second.python_files);
    }
  }
  return folders;
}

/// Folders with a licence of their own, unless they stand at the top or hold much of the code:
/// those are subprojects. The project's own licence is repeated for a part that is packaged apart,
/// and such a part has a manifest or a build file; beside bare sources it came with a copy. So did
/// another's NOTICE, which a fork has to keep.
void add_licensed_folders(const Tree& tree, Copies& copies) {
  const OwnLicence own(tree);
  if (!own.is_present) return;
  const std::map<std::string_view, Licensed> folders = find_licensed_folders(tree);
  const Licensed& whole = folders.at("");
  for (const auto& [folder, in] : folders) {
    const int files = in.cpp_files > 0 ? in.cpp_files : in.python_files;
    if (in.licence == nullptr || files == 0 ||
        3 * files >= whole.cpp_files + (in.cpp_files > 0 ? 0 : whole.python_files))
      continue;
    constexpr size_t kLeastDepth = 3;
    const bool is_deep = folders_of(tree, in.licence->path).size() >= kLeastDepth;
    if (!own.may_be(*in.licence) && (in.cpp_files > 0 || is_deep)) {
      copies.emplace(folder, in.licence->path + " is not the project's licence");
    } else if (in.notice != nullptr && !own.may_have_written(*in.notice)) {
      copies.emplace(folder, in.notice->path + " is not the project's notice");
    } else if (in.is_bare && in.cpp_files > 0 && is_deep) {
      copies.emplace(folder, in.licence->path + " stands beside bare sources");
    }
  }
}

}  // namespace

bool is_license_file(const File& file) { return format_of(file.path) == Format::kLicense; }

bool is_unmarked_code(const File& file) { return file.facts.cpp && file.role != Role::kVendored; }

bool is_root_licence(const Tree& tree, const File& file) {
  return parent_folder(file.path) == tree.subfolder && is_license_file(file);
}

bool states_folder_licence(const File& file) {
  return !file.facts.cpp && file.facts.provenance &&
         is_one_of(to_lower(stem(file.path)), {"license", "licence", "copying", "unlicense"}) &&
         is_license_file(file);
}

std::string project_name(const Tree& tree) {
  const auto top = tree.find(path_in(tree.subfolder, "CMakeLists.txt"));
  if (!top || !tree.files[*top].facts.cmake) return {};
  for (const CMakeCommand& command : tree.files[*top].facts.cmake->commands) {
    if (command.name == "project" && !command.arguments.empty())
      return to_lower(command.arguments[0].text);
  }
  return {};
}

std::string self_description(const Tree& tree) {
  constexpr size_t kReadmeBytes = 200;
  std::string text = tree.subfolder + " " + project_name(tree);
  for (const File& file : tree.files) {
    if (parent_folder(file.path) == tree.subfolder && file.facts.text &&
        format_of(file.path) == Format::kReadme)
      text += " " + file.facts.text->legal_text.substr(0, kReadmeBytes);
  }
  return to_lower(text);
}

void mark_copies(Tree& tree, const Copies& reasons) {
  if (reasons.empty()) return;
  for (File& file : tree.files) {
    if (!file.copy_root.empty() && (file.facts.cpp || file.copy_root != file.path)) continue;
    for (std::string_view path = file.path; !path.empty(); path = parent_folder(path)) {
      const auto copy = reasons.find(path);
      if (copy == reasons.end()) continue;
      file.role = Role::kVendored;
      file.role_reason = copy->second;
      file.copy_root = path;
    }
  }
}

void mark_copied_folders(Tree& tree, const config::Setting& layout, const SureIncludes& includes) {
  const StringSet anywhere = name_set(layout["vendor_folders"]);
  const StringSet shallow = name_set(layout["shallow_vendor_folders"]);
  std::vector<std::string_view> by_name(tree.files.size());
  for (FileId id = 0; id < by_name.size(); ++id) {
    const File& file = tree.files[id];
    // A folder of build recipes alone is the project's own way to fetch the library.
    const bool is_code = is_c_family(file.language) || file.language == Language::kPython ||
                         file.language == Language::kJavaScript ||
                         file.language == Language::kAssembly;
    if (!is_code) continue;
    const std::string_view copy = under_vendor_folder(file.path, anywhere, shallow);
    if (copy.size() > tree.subfolder.size()) by_name[id] = copy;
  }
  const Plugins plugins(tree, includes, by_name, OwnLicence(tree).holders);
  Copies copies;
  for (FileId id = 0; id < by_name.size(); ++id) {
    if (by_name[id].empty()) continue;
    // third_party/ says whose the code is; vendor/ or external/ may say what it is for.
    const bool is_sure = !under_vendor_folder(tree.files[id].path, anywhere, {}).empty();
    const auto copy = is_sure ? by_name[id] : plugins.copy_around(tree.files[id], by_name[id]);
    if (!copy.empty())
      copies.try_emplace(std::string(copy), "lies in " + std::string(parent_folder(by_name[id])));
  }
  add_known_libraries(tree, layout["libraries"], includes, copies);
  add_licensed_folders(tree, copies);
  add_releases(tree, includes, copies);
  add_declared_imports(tree, copies);
  mark_copies(tree, copies);
}

}  // namespace assay::resolve
