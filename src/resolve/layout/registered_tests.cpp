#include <algorithm>
#include <map>

#include "model/cmake_script.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

struct SignsOfTests {
  bool has_program = false;
  bool registers_test = false;
  bool is_used_by_core = false;

  bool are_enough() const { return has_program && registers_test && !is_used_by_core; }
};

bool calls_add_test(const File& file) {
  return file.facts.cmake &&
         std::ranges::count(file.facts.cmake->commands, "add_test", &CMakeCommand::name) > 0;
}

/// For each file, the outermost folder around it that has one of the names, or "".
std::vector<std::string_view> find_named_folders(const Tree& tree, const StringSet& names) {
  std::vector<std::string_view> found;
  found.reserve(tree.files.size());
  for (const File& file : tree.files) {
    const std::vector<std::string_view> folders = folders_of(tree, file.path);
    const auto named = std::ranges::find_if(folders, [&](std::string_view folder) {
      return names.contains(to_lower(file_name(folder)));
    });
    found.push_back(named == folders.end() ? std::string_view() : *named);
  }
  return found;
}

}  // namespace

bool mark_registered_tests(Tree& tree, const config::Setting& layout,
                           const SureIncludes& includes) {
  StringSet names = name_set(layout["possible_test_folders"]);
  names.erase(project_name(tree));
  const std::vector<std::string_view> folder_of = find_named_folders(tree, names);
  std::map<std::string_view, SignsOfTests> signs;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    const bool is_code = file.role == Role::kSource && file.facts.cpp;
    if (!folder_of[id].empty()) {
      signs[folder_of[id]].has_program |= is_code && is_program_entry(file);
      signs[folder_of[id]].registers_test |= calls_add_test(file);
    } else if (is_code && file.purpose == Purpose::kCore) {
      for (const FileId target : includes[id]) signs[folder_of[target]].is_used_by_core = true;
    }
  }
  bool has_found = false;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    File& file = tree.files[id];
    // A role that has a reason was declared.
    if (file.role != Role::kSource || !file.role_reason.empty() ||
        !signs[folder_of[id]].are_enough())
      continue;
    file.role = Role::kTest;
    file.role_reason = "lies in " + std::string(folder_of[id]) + ", whose programs CTest runs";
    has_found = true;
  }
  return has_found;
}

}  // namespace assay::resolve
