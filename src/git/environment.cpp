#include "git/environment.h"

#include <cstdlib>
#include <filesystem>
#include <vector>

#include <fmt/format.h>
#include <re2/re2.h>

#include "git/library.h"
#include "support/text.h"

namespace assay::git {
namespace {

constexpr const char* kSafeKey = "safe.directory";

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

std::string real_path(const std::string& path) {
  std::error_code unresolved;
  const std::string real = std::filesystem::canonical(path, unresolved);
  return unresolved ? std::filesystem::absolute(path).string() : real;
}

void add_from_file(const std::string& path, std::vector<std::string>& values) {
  OwnedConfig config;
  if (path.empty() || git_config_open_ondisk(config.out(), path.c_str()) != 0) return;
  const auto visit = [](const git_config_entry* entry, void* all) {
    static_cast<std::vector<std::string>*>(all)->emplace_back(entry->value ? entry->value : "");
    return 0;
  };
  git_config_get_multivar_foreach(config.get(), kSafeKey, nullptr, visit, &values);
}

void add_from_files(std::vector<std::string>& values) {
  const auto usual = [](int (*find)(git_buf*)) {
    Buffer path;
    return find(&path) == 0 ? path.text() : "";
  };
  int skips_system = 0;
  git_config_parse_bool(&skips_system, variable("GIT_CONFIG_NOSYSTEM").c_str());
  if (skips_system == 0) {
    const char* system = std::getenv("GIT_CONFIG_SYSTEM");
    add_from_file(system != nullptr ? system : usual(git_config_find_system), values);
  }
  if (const char* global = std::getenv("GIT_CONFIG_GLOBAL")) {
    add_from_file(global, values);
    return;
  }
  add_from_file(usual(git_config_find_xdg), values);
  add_from_file(usual(git_config_find_global), values);
}

void add_from_variables(std::vector<std::string>& values) {
  const long count = std::strtol(variable("GIT_CONFIG_COUNT").c_str(), nullptr, 10);
  for (long i = 0; i < count; ++i) {
    const std::string key = variable(fmt::format("GIT_CONFIG_KEY_{}", i));
    if (key.empty()) break;
    if (to_lower(key) == kSafeKey)
      values.push_back(variable(fmt::format("GIT_CONFIG_VALUE_{}", i)));
  }
  // `git -c` passes on 'key'='value', or 'key=value' before git 2.31, quoted as for a shell.
  static const RE2 pair(R"(\s*'([^'=]*)(?:'=')?=?((?:[^']|'\\['!]')*)'=?)", RE2::Latin1);
  const std::string parameters = variable("GIT_CONFIG_PARAMETERS");
  re2::StringPiece rest = parameters;
  for (std::string key, value; RE2::Consume(&rest, pair, &key, &value);) {
    if (to_lower(key) == kSafeKey)
      values.push_back(replace_all(replace_all(value, R"('\'')", "'"), R"('\!')", "!"));
  }
}

bool trusts(std::string value, const std::string& root) {
  if (value == "*") return true;
  if (value.starts_with("~/")) value.replace(0, 1, variable("HOME"));
  if (value != "." && !value.starts_with('/')) return false;
  if (!value.ends_with("/*")) return real_path(value) == root;
  const std::string folder = real_path(value.substr(0, value.size() - 1));
  return root.starts_with(folder.ends_with('/') ? folder : folder + '/');
}

}  // namespace

std::optional<NamedRepository> repository_from_environment() {
  const std::string git_folder = variable("GIT_DIR");
  if (git_folder.empty()) return std::nullopt;
  const std::string work_tree = variable("GIT_WORK_TREE");
  return NamedRepository{real_path(git_folder), work_tree.empty() ? "" : real_path(work_tree)};
}

bool is_safe_directory(const std::string& root) {
  start_library();
  std::vector<std::string> values;
  add_from_files(values);
  add_from_variables(values);
  bool is_safe = false;
  // An empty value forgets those before it.
  for (const std::string& value : values)
    is_safe = !value.empty() && (is_safe || trusts(value, real_path(root)));
  return is_safe;
}

}  // namespace assay::git
