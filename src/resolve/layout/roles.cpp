#include <algorithm>
#include <tuple>

#include "model/provenance.h"
#include "model/python_module.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

bool is_program(Language language) {
  using enum Language;
  constexpr std::array kOthers = {kOpenCl, kMetal, kPython, kProtobuf,   kAssembly,
                                  kJava,   kGo,    kRust,   kJavaScript, kSql};
  return is_c_family(language) || std::ranges::find(kOthers, language) != kOthers.end();
}

bool is_build_file(const File& file, const std::string& name) {
  using enum Language;
  constexpr std::array kLanguages = {kCMake, kMake, kBazel, kMeson, kDocker};
  return std::ranges::find(kLanguages, file.language) != kLanguages.end() ||
         name.ends_with(".cmake.in") || name.starts_with("makefile.") ||
         is_one_of(name, {"setup.py", "setup.py.in", "setup.cfg", "pyproject.toml", "conanfile.py",
                          "conanfile.txt", "vcpkg.json", ".gitmodules", "configure",
                          "cmakelists.txt.in", "cmakepresets.json", "requirements.txt"});
}

bool is_doc_file(const File& file, const std::string& name) {
  if (file.language == Language::kMarkdown || file.language == Language::kRestructuredText)
    return true;
  if (file.language != Language::kText && file.language != Language::kUnknown) return false;
  const bool in_docs = contains("/" + file.path, "/doc/") || contains("/" + file.path, "/docs/");
  return (file.language == Language::kText && in_docs) ||
         is_one_of(extension(name), {".adoc", ".dox"}) ||
         is_one_of(stem(name), {"readme", "changelog", "changes", "news", "history", "install",
                                "contributing"});
}

bool is_generated_name(std::string_view name) {
  return name.ends_with(".pb.h") || name.ends_with(".pb.cc") || name.ends_with("_pb2.py") ||
         name.ends_with("_pb2_grpc.py");
}

bool is_test_name(std::string_view path) {
  const std::vector<std::string> words = name_words(stem(path));
  if (words.empty()) return false;
  const auto says_test = [](std::string_view word) {
    return is_one_of(word, {"test", "tests", "unittest", "unittests", "tester", "gtest", "testutil",
                            "testutils", "testharness", "testhelper", "conftest"});
  };
  const bool helps_tests =
      words.size() > 2 && words[words.size() - 2] == "test" &&
      is_one_of(words.back(), {"util", "utils", "helper", "helpers", "base", "common"});
  const bool measures =
      words.size() > 1 && is_one_of(words.back(), {"bench", "benchmark", "fuzzer"});
  return says_test(words.front()) || says_test(words.back()) || helps_tests || measures ||
         contains(file_name(path), ".test.") || contains(file_name(path), ".tests.");
}

/// As in unit-test, test-suite or EngineTest.
bool names_tests(std::string_view folder) {
  const std::vector<std::string> words = name_words(folder);
  return to_lower(folder).ends_with("tests") ||
         (words.size() > 1 && (words.front() == "test" || words.back() == "test"));
}

/// A library's base class for tests has no test of its own.
bool defines_test_case(const PythonModule& module) {
  return std::ranges::any_of(module.symbols, [&](const PythonSymbol& method) {
    if (method.kind != PythonSymbol::Kind::kMethod || !method.name.starts_with("test"))
      return false;
    const PythonSymbol& owner = module.symbols[method.parent];
    return owner.parent < 0 &&
           std::ranges::any_of(
               owner.bases, [](const std::string& base) { return base.ends_with("TestCase"); });
  });
}

/// The outermost folder of the path whose name `fits`, or "".
std::string_view folder_named(std::string_view path, const auto& fits) {
  std::string_view found;
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    if (fits(file_name(folder))) found = folder;
  }
  return found;
}

/// The evidence that a tool wrote the file, or "".
std::string why_generated(const File& file, const StringSet& generated_folders) {
  if (file.facts.generated_banner_line != 0)
    return "the banner at line " + std::to_string(file.facts.generated_banner_line);
  if (is_generated_name(to_lower(file_name(file.path)))) return "its name";
  if (file.facts.provenance && file.facts.provenance->is_data) return "it is an array of data";
  // A script in such a folder is as likely the generator.
  if (!is_c_family(file.language)) return {};
  const std::string_view folder = folder_named(
      file.path, [&](std::string_view name) { return generated_folders.contains(to_lower(name)); });
  return folder.empty() ? "" : "lies in " + std::string(folder);
}

/// The role that the file would have as the project's own writing, and its evidence.
std::pair<Role, std::string> written_role(const File& file, const StringSet& test_folders) {
  const std::string name = to_lower(file_name(file.path));
  if (is_build_file(file, name)) return {Role::kBuild, ""};
  if (is_doc_file(file, name)) return {Role::kDoc, ""};
  const bool is_script = file.language == Language::kShell || file.language == Language::kBatch;
  if (!is_script && !is_program(file.language)) return {Role::kOther, ""};
  const std::string_view tests = folder_named(file.path, [&](std::string_view folder) {
    return test_folders.contains(to_lower(folder)) || names_tests(folder);
  });
  if (!tests.empty()) return {Role::kTest, "lies in " + std::string(tests)};
  if (is_test_name(file.path)) return {Role::kTest, "its name"};
  if (file.facts.python && defines_test_case(*file.facts.python))
    return {Role::kTest, "it defines a TestCase with tests"};
  return {is_script ? Role::kBuild : Role::kSource, ""};
}

/// As in git, a pattern with no slash matches a name at any depth.
bool attribute_matches(std::string_view path, std::string_view pattern) {
  if (!contains(pattern, "/")) return matches_glob(file_name(path), pattern);
  return matches_glob(path, pattern.substr(pattern.starts_with('/') ? 1 : 0));
}

/// The outermost folder around the file, or the file itself, that the glob covers whole.
std::string_view root_of_match(std::string_view path, std::string_view glob) {
  while (contains(path, "/") && matches_glob(parent_folder(path), glob)) path = parent_folder(path);
  return path;
}

/// A deeper file and a later line win. An attribute that is turned off undoes that role alone.
void apply_attributes(Tree& tree, const StringSet& test_folders) {
  std::vector<const File*> lists;
  for (const File& file : tree.files) {
    if (file.facts.provenance && !file.facts.provenance->attributes.empty()) lists.push_back(&file);
  }
  std::ranges::stable_sort(lists, {}, [](const File* list) { return list->path.size(); });
  for (const File* list : lists) {
    const std::string prefix = path_in(parent_folder(list->path), "");
    for (auto file = std::ranges::lower_bound(tree.files, prefix, {}, &File::path);
         file != tree.files.end() && file->path.starts_with(prefix); ++file) {
      for (const OriginAttribute& line : list->facts.provenance->attributes) {
        if (!attribute_matches(std::string_view(file->path).substr(prefix.size()), line.pattern))
          continue;
        const Role role =
            line.kind == OriginAttribute::Kind::kVendored ? Role::kVendored : Role::kGenerated;
        // A copy stays one, whoever wrote it upstream.
        if (line.is_set ? file->role == Role::kVendored : file->role != role) continue;
        // The build files among copies are often the project's own way to fetch them.
        if (line.is_set && role == Role::kVendored && file->role == Role::kBuild) continue;
        file->role = line.is_set ? role : written_role(*file, test_folders).first;
        file->role_reason = list->path + ":" + std::to_string(line.line);
        file->copy_root.clear();
      }
    }
  }
}

/// The most specific glob of the `roles` settings decides.
void apply_declared_role(File& file, const config::Setting& roles) {
  size_t longest = 0;
  for (auto number = static_cast<int>(Role::kSource); number <= static_cast<int>(Role::kOther);
       ++number) {
    const auto role = static_cast<Role>(number);
    // A folder declared as code still has its build files, documents and data.
    const bool is_for_code = role == Role::kSource || role == Role::kTest;
    for (const std::string& glob : roles[name_of(role)].strings()) {
      if (glob.size() < longest || !matches_glob(file.path, glob)) continue;
      if (is_for_code && !is_program(file.language) && extension(glob).empty()) continue;
      longest = glob.size();
      file.role = role;
      file.role_reason = "declared as " + glob;
      file.copy_root = role == Role::kVendored ? root_of_match(file.path, glob) : "";
    }
  }
}

}  // namespace

StringSet name_set(const config::Setting& names) {
  StringSet set;
  for (const std::string& name : names.strings()) set.insert(to_lower(name));
  return set;
}

bool is_docs_folder(std::string_view folder) {
  return is_one_of(to_lower(file_name(folder)), {"doc", "docs", "documentation", "website"});
}

std::vector<std::string_view> folders_of(const Tree& tree, std::string_view path) {
  std::vector<std::string_view> folders;
  for (size_t end = tree.subfolder.size();
       (end = path.find('/', end + 1)) != std::string_view::npos;)
    folders.push_back(path.substr(0, end));
  return folders;
}

void assign_layout(Tree& tree, const config::Config& config) {
  const config::Setting& layout = config["layout"];
  StringSet test_folders = name_set(layout["test_folders"]);
  // A library for tests or benchmarks keeps its product in folders of its own name.
  test_folders.erase(project_name(tree));
  const StringSet generated_folders = name_set(layout["generated_folders"]);
  for (File& file : tree.files) {
    file.role = Role::kGenerated;
    file.role_reason = why_generated(file, generated_folders);
    if (file.role_reason.empty())
      std::tie(file.role, file.role_reason) = written_role(file, test_folders);
  }
  const SureIncludes includes = find_sure_includes(tree);
  mark_copied_folders(tree, layout, includes);
  const Libraries libraries = find_libraries(tree);
  mark_foreign_notices(tree, libraries, includes);
  mark_strangers(tree, includes);
  mark_sister_projects(tree, includes);
  mark_shelved_copies(tree, includes);
  mark_test_support(tree, layout, includes);
  apply_attributes(tree, test_folders);
  if (config["roles"].is_set()) {
    for (File& file : tree.files) apply_declared_role(file, config["roles"]);
  }
  assign_purposes(tree, config, includes);
  if (mark_registered_tests(tree, layout, includes)) assign_purposes(tree, config, includes);
  assign_modules(tree, config, libraries);
}

}  // namespace assay::resolve
