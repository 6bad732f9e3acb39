#include "scan/user_policy.h"

#include <algorithm>
#include <filesystem>
#include <functional>

#include <fmt/format.h>

#include "assay/error.h"
#include "support/files.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::scan {
namespace {

namespace fs = std::filesystem;
using RuleLister = std::function<std::vector<rules::RuleText>(const std::string& folder)>;

bool is_sql(std::string_view path) { return to_lower(extension(path)) == ".sql"; }

std::string read_entry(const git::Source& source, const git::Entry& entry) {
  git::Content content = source.read(entry);
  if (content.problem == git::kMissingFile) {
    throw Error(
        fmt::format("this clone lacks {}; to fetch all that it lacks, run `git fetch "
                    "--refetch --no-filter`",
                    entry.path));
  }
  if (!content.problem.empty())
    throw Error(fmt::format("cannot read {}: {}", entry.path, content.problem));
  return std::move(content.bytes);
}

/// `home` is the file's folder from the repository's root, unless the user named the file.
UserPolicy assemble(const std::string& file, const std::string& text,
                    const std::optional<std::string>& home, const RuleLister& list_rules) {
  UserPolicy policy{.settings = config::parse_config(text, file)};
  std::string all = text;
  const config::Setting& folders = policy.settings["rule_folders"];
  for (const std::string& folder : folders.strings()) {
    const std::string slashed = replace_all(folder, "\\", "/");
    if (home && (slashed.starts_with('/') || !resolve_path(*home, slashed))) {
      folders.fail(
          fmt::format("the rule folder '{}' is outside the repository; only a file given "
                      "with --config may name such a folder",
                      folder));
    }
    const std::vector<rules::RuleText> found = list_rules(slashed);
    if (found.empty()) folders.fail(fmt::format("the rule folder '{}' has no .sql file", folder));
    for (const rules::RuleText& rule : found) all += rule.text;
    policy.rules.insert(policy.rules.end(), found.begin(), found.end());
  }
  policy.digest = hex_digest(all);
  return policy;
}

}  // namespace

UserPolicy read_user_policy(const std::string& file, const std::optional<std::string>& home) {
  return assemble(file, read_file(file), home, [&](const std::string& folder) {
    std::vector<rules::RuleText> found;
    std::error_code missing;
    for (const auto& entry :
         fs::recursive_directory_iterator(fs::path(file).parent_path() / folder, missing)) {
      if (!entry.is_regular_file() || !is_sql(entry.path().native())) continue;
      // A commit holds a symbolic link, and not what it leads to.
      if (home && fs::canonical(entry.path()) != entry.path().lexically_normal()) continue;
      found.push_back({entry.path(), read_file(entry.path())});
    }
    std::ranges::sort(found, {}, &rules::RuleText::file);
    return found;
  });
}

UserPolicy read_user_policy(const git::Source& source, const std::string& subfolder) {
  for (const std::string& home : {subfolder, std::string()}) {
    const git::Entry* file = source.find(*resolve_path(home, "assay.toml"));
    if (file == nullptr || file->kind != git::Entry::Kind::kFile) continue;
    return assemble(file->path, read_entry(source, *file), home, [&](const std::string& folder) {
      std::vector<rules::RuleText> found;
      const auto resolved = resolve_path(home, folder);
      for (const git::Entry& entry : source.entries()) {
        if (resolved && entry.kind == git::Entry::Kind::kFile && is_under(entry.path, *resolved) &&
            is_sql(entry.path)) {
          found.push_back({entry.path, read_entry(source, entry)});
        }
      }
      return found;
    });
  }
  return {};
}

}  // namespace assay::scan
