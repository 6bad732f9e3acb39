#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "extract/docs/legal_notice.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// Letters only, so that a reflowed or re-dated copy of the project's own licence still matches.
std::string licence_opening(const Tree& tree, std::string_view path) {
  constexpr size_t kLetters = 120;
  std::string text = to_lower(tree.read(path).value_or(""));
  std::erase_if(text, [](char c) { return !is_letter(c); });
  // The Apache licence comes as its full text or as a short notice.
  return contains(text.substr(0, kLetters), "apachelicense") ? "apache" : text.substr(0, kLetters);
}

/// How the project names itself, so that a library is not taken for a copy of itself.
std::string self_description(const Tree& tree) {
  static const RE2 project(R"((?im)^\s*project\s*\(\s*"?([\w.+-]+))");
  constexpr size_t kReadmeBytes = 200;
  std::string name;
  RE2::PartialMatch(tree.read("CMakeLists.txt").value_or(""), project, &name);
  return to_lower(name + " " + tree.read("README.md").value_or("").substr(0, kReadmeBytes));
}

/// The child of a folder such as third_party/ that holds the path, or "".
std::string_view under_vendor_folder(std::string_view path, const StringSet& anywhere,
                                     const StringSet& shallow) {
  int depth = 0;
  for (size_t start = 0, end = 0; (end = path.find('/', start)) != std::string_view::npos;
       start = end + 1) {
    const std::string name = to_lower(path.substr(start, end - start));
    if (name == "cmake") return {};
    if (anywhere.contains(name) || (depth < 2 && shallow.contains(name))) {
      return path.substr(0, path.find('/', end + 1));
    }
    ++depth;
  }
  return {};
}

void add_known_libraries(const Tree& tree, const config::Setting& libraries, StringSet& copies) {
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
    copies.emplace(copy);
  }
}

/// Folders with a licence of their own, unless they stand at the top or hold much of the code:
/// those are subprojects.
void add_licensed_folders(const Tree& tree, StringSet& copies) {
  StringSet own;
  std::map<std::string_view, std::string_view> licence_of;
  for (const File& file : tree.files) {
    if (!is_license_file(file)) continue;
    if (parent_folder(file.path) == tree.subfolder) {
      own.insert(licence_opening(tree, file.path));
    } else if (is_one_of(to_lower(stem(file.path)), {"license", "licence", "copying"})) {
      // A NOTICE or a zlib-license.txt may be about a few of the folder's files only.
      licence_of.emplace(parent_folder(file.path), file.path);
    }
  }
  if (own.empty()) return;
  std::map<std::string_view, int> code_files;
  for (const File& file : tree.files) {
    if (!is_c_family(file.language)) continue;
    ++code_files[""];
    for (auto folder = parent_folder(file.path); !folder.empty(); folder = parent_folder(folder)) {
      if (licence_of.contains(folder)) ++code_files[folder];
    }
  }
  for (const auto& [folder, licence] : licence_of) {
    if (parent_folder(folder) != tree.subfolder && code_files[folder] > 0 &&
        code_files[folder] * 3 < code_files[""] && !own.contains(licence_opening(tree, licence))) {
      copies.emplace(folder);
    }
  }
}

/// The holders and terms that the project's licence or a tenth of its files state.
StringSet own_notice_keys(const Tree& tree, const std::vector<std::string>& roots) {
  constexpr int kOneIn = 10;
  StringSet own;
  StringMap<int> uses;
  int files = 0;
  for (size_t id = 0; id < roots.size(); ++id) {
    const File& file = tree.files[id];
    if (file.facts.comments && roots[id].empty()) {
      ++files;
      ++uses[file.facts.comments->notice.terms];
      for (const std::string& holder : file.facts.comments->notice.holders) ++uses[holder];
    } else if (parent_folder(file.path) == tree.subfolder && is_license_file(file)) {
      const LegalNotice notice = extract::read_legal_notice(tree.read(file.path).value_or(""));
      own.insert(notice.terms);
      // Further holders are often those of the third parties.
      if (!notice.holders.empty()) own.insert(notice.holders.front());
    }
  }
  for (const auto& [key, count] : uses) {
    if (count * kOneIn >= files) own.insert(key);
  }
  own.erase("");
  return own;
}

/// Finds the files whose notice has neither the project's holder nor its terms. A contributor may
/// sign a file, but keeps the terms.
void add_loose_copies(const Tree& tree, std::vector<std::string>& roots) {
  const StringSet own = own_notice_keys(tree, roots);
  const auto is_own = [&](const std::string& key) { return own.contains(key); };
  for (size_t id = 0; id < roots.size() && !own.empty(); ++id) {
    const auto& comments = tree.files[id].facts.comments;
    if (!comments || !roots[id].empty()) continue;
    const auto& [holders, terms] = comments->notice;
    if (holders.empty() || terms.empty()) continue;
    if (!is_own(terms) && std::ranges::none_of(holders, is_own)) roots[id] = ".";
  }
}

}  // namespace

bool is_license_file(const File& file) {
  static const RE2 name(
      "(?i)(^|[-_.])((un)?licen[cs]es?|copying|copyright|notices?|thirdpartynotices?)([-_.\\d]|$)");
  static const RE2 folder("(?i)(.*[-_])?licen[cs]es?");
  const bool is_prose = file.language == Language::kUnknown || file.language == Language::kText ||
                        file.language == Language::kMarkdown ||
                        file.language == Language::kRestructuredText;
  return is_prose && (RE2::PartialMatch(file_name(file.path), name) ||
                      RE2::FullMatch(file_name(parent_folder(file.path)), folder));
}

std::vector<std::string> find_vendored(const Tree& tree, const config::Setting& layout) {
  const StringSet anywhere = name_set(layout["vendor_folders"]);
  const StringSet shallow = name_set(layout["shallow_vendor_folders"]);
  StringSet copies;
  for (const File& file : tree.files) {
    // A folder of build recipes alone is the project's own way to fetch the library.
    const bool is_code = is_c_family(file.language) || file.language == Language::kPython ||
                         file.language == Language::kJavaScript ||
                         file.language == Language::kAssembly;
    if (!is_code) continue;
    const std::string_view copy = under_vendor_folder(file.path, anywhere, shallow);
    if (copy.size() > tree.subfolder.size()) copies.emplace(copy);
  }
  add_known_libraries(tree, layout["libraries"], copies);
  add_licensed_folders(tree, copies);

  std::vector<std::string> roots(tree.files.size());
  for (size_t id = 0; id < roots.size() && !copies.empty(); ++id) {
    for (std::string_view path = tree.files[id].path; !path.empty(); path = parent_folder(path)) {
      if (copies.contains(path)) roots[id] = path;
    }
  }
  add_loose_copies(tree, roots);
  return roots;
}

}  // namespace assay::resolve
