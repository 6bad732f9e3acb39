#include <algorithm>
#include <map>

#include "model/cmake_script.h"
#include "model/format.h"
#include "model/provenance.h"
#include "model/text_facts.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using Copies = StringMap<std::string>;

/// How the project names itself, so that a library is not taken for a copy of itself.
std::string self_description(const Tree& tree) {
  constexpr size_t kReadmeBytes = 200;
  std::string text = tree.subfolder;
  for (const File& file : tree.files) {
    if (parent_folder(file.path) != tree.subfolder) continue;
    if (file.facts.text && format_of(file.path) == Format::kReadme)
      text += " " + file.facts.text->legal_text.substr(0, kReadmeBytes);
    if (!file.facts.cmake) continue;
    for (const CMakeCommand& command : file.facts.cmake->commands) {
      if (command.name == "project" && !command.arguments.empty())
        text += " " + command.arguments[0].text;
    }
  }
  return to_lower(text);
}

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
    if (names_vendor_folder(name, anywhere) || (depth < 2 && shallow.contains(name))) {
      return path.substr(0, path.find('/', end + 1));
    }
    ++depth;
  }
  return {};
}

void add_known_libraries(const Tree& tree, const config::Setting& libraries, Copies& copies) {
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
        if (to_lower(file_name(folder)).starts_with(name) && folder != tree.subfolder)
          copy = folder;
      }
    }
    copies.emplace(copy, std::string(file_name(file.path)) + " is a file of the library " +
                             std::string(split(library->second, '|').front()));
  }
}

/// Folders with a licence of their own, unless they stand at the top or hold much of the code:
/// those are subprojects. The project's own licence is repeated for a part that is packaged apart,
/// and such a part has a manifest or a build file; beside bare sources it came with a copy.
void add_licensed_folders(const Tree& tree, Copies& copies) {
  StringSet own;
  std::map<std::string_view, const File*> licence_of;
  for (const File& file : tree.files) {
    if (!file.facts.provenance || !is_license_file(file)) continue;
    if (parent_folder(file.path) == tree.subfolder) {
      own.insert(file.facts.provenance->opening);
    } else if (is_one_of(to_lower(stem(file.path)), {"license", "licence", "copying"})) {
      // A NOTICE or a zlib-license.txt may be about a few of the folder's files only.
      licence_of.emplace(parent_folder(file.path), &file);
    }
  }
  if (own.empty()) return;
  std::map<std::string_view, int> code_files;
  std::map<std::string_view, bool> is_bare;
  for (const File& file : tree.files) {
    const bool is_code = is_c_family(file.language);
    if (licence_of.contains(parent_folder(file.path)) && file.role != Role::kDoc &&
        !is_license_file(file))
      is_bare.try_emplace(parent_folder(file.path), true).first->second &= is_code;
    if (!is_code) continue;
    ++code_files[""];
    for (auto folder = parent_folder(file.path); !folder.empty(); folder = parent_folder(folder)) {
      if (licence_of.contains(folder)) ++code_files[folder];
    }
  }
  for (const auto& [folder, licence] : licence_of) {
    if (parent_folder(folder) == tree.subfolder || code_files[folder] == 0 ||
        code_files[folder] * 3 >= code_files[""])
      continue;
    constexpr size_t kLeastDepth = 3;
    if (!own.contains(licence->facts.provenance->opening)) {
      copies.emplace(folder, licence->path + " is not the project's licence");
    } else if (is_bare[folder] && folders_of(tree, licence->path).size() >= kLeastDepth) {
      copies.emplace(folder, licence->path + " stands beside bare sources");
    }
  }
}

}  // namespace

bool is_license_file(const File& file) { return format_of(file.path) == Format::kLicense; }

void mark_copies(Tree& tree, const Copies& reasons) {
  if (reasons.empty()) return;
  for (File& file : tree.files) {
    if (!file.copy_root.empty()) continue;
    for (std::string_view path = file.path; !path.empty(); path = parent_folder(path)) {
      const auto copy = reasons.find(path);
      if (copy == reasons.end()) continue;
      file.role = Role::kVendored;
      file.role_reason = copy->second;
      file.copy_root = path;
    }
  }
}

void mark_copied_folders(Tree& tree, const config::Setting& layout) {
  const StringSet anywhere = name_set(layout["vendor_folders"]);
  const StringSet shallow = name_set(layout["shallow_vendor_folders"]);
  Copies copies;
  for (const File& file : tree.files) {
    // A folder of build recipes alone is the project's own way to fetch the library.
    const bool is_code = is_c_family(file.language) || file.language == Language::kPython ||
                         file.language == Language::kJavaScript ||
                         file.language == Language::kAssembly;
    if (!is_code) continue;
    const std::string_view copy = under_vendor_folder(file.path, anywhere, shallow);
    if (copy.size() > tree.subfolder.size())
      copies.try_emplace(std::string(copy), "lies in " + std::string(parent_folder(copy)));
  }
  add_known_libraries(tree, layout["libraries"], copies);
  add_licensed_folders(tree, copies);
  mark_copies(tree, copies);
}

}  // namespace assay::resolve
