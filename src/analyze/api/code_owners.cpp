#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "analyze/api/passes.h"
#include "model/text_facts.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/api.h"

namespace assay::analyze {
namespace {

struct OwnerRule {
  int line = 0;
  std::string glob;
  bool is_shallow = false;  ///< `docs/*` does not reach into subfolders.
  std::vector<std::string> owners;

  bool matches(std::string_view path) const {
    return matches_glob(path, glob) &&
           !(is_shallow && contains(path, "/") && matches_glob(parent_folder(path), glob));
  }
};

std::vector<std::string> owners_in(std::string_view rest) {
  const std::string words = replace_all(rest.substr(0, rest.find('#')), "\t", " ");
  std::vector<std::string> owners;
  for (const std::string_view word : split(words, ' ')) {
    if (contains(word, "@") && !word.ends_with("[bot]")) owners.emplace_back(word);
  }
  return owners;
}

OwnerRule rule_of(int line, std::string pattern, std::vector<std::string> owners) {
  pattern = replace_all(replace_all(pattern, "\\ ", " "), "\\#", "#");
  const bool is_anchored = pattern.find('/') < pattern.size() - 1 || pattern == "/";
  const bool is_shallow = pattern.ends_with("/*");
  if (pattern.starts_with('/')) pattern.erase(0, 1);
  return {line, is_anchored ? pattern : "**/" + pattern, is_shallow, std::move(owners)};
}

/// The rules of each of GitLab's sections; GitHub's form has one with no name.
std::map<std::string, std::vector<OwnerRule>> read_sections(std::string_view text) {
  static const RE2 heading(R"(\^?\[([^\]]+)\](?:\[\d+\])?(\s.*|))");
  static const RE2 entry(R"(((?:\\.|\S)+)(.*))");
  std::map<std::string, std::vector<OwnerRule>> sections;
  std::string section;
  std::vector<std::string> defaults;
  int number = 0;
  for (const std::string_view whole : split_lines(text)) {
    ++number;
    const std::string line = to_valid_utf8(trim(whole));
    std::string head;
    std::string rest;
    if (RE2::FullMatch(line, heading, &head, &rest)) {
      section = to_lower(head);
      defaults = owners_in(rest);
    } else if (!line.starts_with('#') && RE2::FullMatch(line, entry, &head, &rest)) {
      sections[section].push_back(
          rule_of(number, head, contains(rest, "@") ? owners_in(rest) : defaults));
    }
  }
  return sections;
}

const File* find_code_owners(const Tree& tree) {
  for (const char* folder : {".github", "", "docs", ".gitlab"}) {
    if (const auto id = tree.find(path_in(folder, "CODEOWNERS"))) return &tree.files[*id];
  }
  return nullptr;
}

}  // namespace

void analyze_owners(Context& context, Rows& rows) {
  const File* source = find_code_owners(context.tree);
  if (source == nullptr) return;
  if (!source->facts.text || !source->facts.text->content) {
    const std::string& reason = source->facts.reason;
    context.progress.warn(source->path + " is not read: " +
                          (reason.empty() ? "it must be UTF-8 text of at most 32 KiB" : reason));
    return;
  }
  const auto sections = read_sections(*source->facts.text->content);
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const std::string& path = context.tree.files[id].path;
    for (const auto& [name, rules] : sections) {
      const auto last = std::find_if(rules.rbegin(), rules.rend(),
                                     [&](const OwnerRule& rule) { return rule.matches(path); });
      if (last == rules.rend()) continue;
      for (const std::string& owner : last->owners)
        rows.add(table::CodeOwner{.owner = owner, .line = last->line, .file = id});
    }
  }
}

}  // namespace assay::analyze
