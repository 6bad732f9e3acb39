#include "config/paths.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "support/path.h"
#include "support/text.h"

namespace assay::config {
namespace {

void add_strings(Setting& setting, std::vector<Setting*>& found) {
  if (setting.type == Setting::Type::kString) found.push_back(&setting);
  for (Setting& item : setting.items) add_strings(item, found);
}

std::vector<Setting*> globs_of(Setting& document) {
  std::vector<Setting*> globs;
  for (Setting& setting : document.items) {
    if (is_one_of(setting.key, {"modules", "layers", "roles"})) add_strings(setting, globs);
    for (Setting& field : setting.items) {
      if (setting.key == "api" && field.key != "private_names") add_strings(field, globs);
    }
    if (!is_one_of(setting.key, {"forbid", "suppress"})) continue;
    for (Setting& entry : setting.items) {
      for (Setting& field : entry.items) {
        if (is_one_of(field.key, {"from", "to", "path"})) add_strings(field, globs);
      }
    }
  }
  return globs;
}

}  // namespace

void normalize_paths(Setting& document) {
  // Before a bracket, a backslash is the glob's escape.
  static const RE2 backslash(R"(\\+([^\[\]\\]|$))");
  static const RE2 root(R"(^(?:\.?/)+([^/]))");
  for (Setting* glob : globs_of(document)) {
    RE2::GlobalReplace(&glob->text, backslash, "/\\1");
    RE2::Replace(&glob->text, root, "\\1");
  }
}

std::vector<std::string> unmatched_paths(Setting document, const Tree& tree) {
  std::vector<std::string> sentences;
  for (const Setting* glob : globs_of(document)) {
    if (matches_some_file(tree, glob->text)) continue;
    sentences.push_back(
        fmt::format("{}:{}: '{}' matches no file; paths start at the repository's root.",
                    glob->file, glob->line, glob->text));
  }
  return sentences;
}

bool matches_some_file(const Tree& tree, const std::string& glob) {
  const auto matches = [&](const std::string& path) { return matches_glob(path, glob); };
  // The paths are sorted, and a match starts as the glob does.
  const std::string_view start =
      parent_folder(std::string_view(glob).substr(0, glob.find_first_of("*?[\\")));
  const auto start_of = [&](const File& file) {
    return std::string_view(file.path).substr(0, start.size());
  };
  return std::ranges::any_of(std::ranges::equal_range(tree.files, start, {}, start_of), matches,
                             &File::path) ||
         std::ranges::any_of(tree.outside_paths, matches);
}

}  // namespace assay::config
