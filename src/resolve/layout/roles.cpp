#include <algorithm>

#include "resolve/layout/layout.h"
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

bool is_in_test_folder(std::string_view path, const StringSet& test_folders) {
  return std::ranges::any_of(split(parent_folder(path), '/'), [&](std::string_view folder) {
    const std::string name = to_lower(folder);
    return test_folders.contains(name) || name.ends_with("_test") || name.ends_with("_tests") ||
           name.ends_with("-tests");
  });
}

Role infer_role(const File& file, const StringSet& test_folders) {
  const std::string name = to_lower(file_name(file.path));
  if (file.facts.generated_banner_line != 0 || is_generated_name(name)) return Role::kGenerated;
  if (is_build_file(file, name)) return Role::kBuild;
  if (is_doc_file(file, name)) return Role::kDoc;
  const bool is_script = file.language == Language::kShell || file.language == Language::kBatch;
  if (!is_script && !is_program(file.language)) return Role::kOther;
  if (is_in_test_folder(file.path, test_folders) || is_test_name(file.path)) return Role::kTest;
  return is_script ? Role::kBuild : Role::kSource;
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
      std::string_view root = file.path;
      while (matches_glob(parent_folder(root), glob) && contains(root, "/"))
        root = parent_folder(root);
      file.module = role == Role::kVendored ? root : "";
    }
  }
}

}  // namespace

StringSet name_set(const config::Setting& names) {
  StringSet set;
  for (const std::string& name : names.strings()) set.insert(to_lower(name));
  return set;
}

void assign_layout(Tree& tree, const config::Config& config) {
  const StringSet test_folders = name_set(config["layout"]["test_folders"]);
  const std::vector<std::string> vendored = find_vendored(tree, config["layout"]);
  for (size_t id = 0; id < tree.files.size(); ++id) {
    File& file = tree.files[id];
    file.module = vendored[id];
    file.role = vendored[id].empty() ? infer_role(file, test_folders) : Role::kVendored;
    if (config["roles"].is_set()) apply_declared_role(file, config["roles"]);
    if (file.module != ".") file.copy_root = file.module;
  }
  assign_purposes(tree, config);
  assign_modules(tree, config);
}

}  // namespace assay::resolve
