#include <algorithm>

#include <fmt/core.h>

#include "model/cpp_structure.h"
#include "rules/outcome.h"
#include "support/path.h"

namespace assay::rules {
namespace {

/// A comment covers its own line and the next, and a declaration that starts on the next.
bool covers(const IgnoreComment& comment, const File& file, int line) {
  if (line == comment.line || line == comment.line + 1) return true;
  return file.facts.cpp && std::ranges::any_of(file.facts.cpp->symbols, [&](const Symbol& symbol) {
           return symbol.first_line == comment.line + 1 && symbol.line == line;
         });
}

bool accepts(const config::Setting& entry, const Finding& finding, const File& file) {
  const auto agrees = [&](std::string_view key, const std::string& value) {
    return !entry[key].is_set() || entry[key].text == value;
  };
  const std::vector<std::string> globs = entry["path"].strings();
  return agrees("symbol", finding.symbol) && agrees("fingerprint", finding.fingerprint) &&
         (globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
            return matches_glob(file.path, glob);
          }));
}

}  // namespace

void apply_suppressions(Outcome& outcome, const Tree& tree, const config::Config& config) {
  if (outcome.rule->severity == "strength") return;
  const std::string& id = outcome.rule->id;
  std::vector<const config::Setting*> entries;
  for (const config::Setting& entry : config["suppress"].items) {
    const std::vector<std::string> rules = entry["rule"].strings();
    if (rules.empty() || std::ranges::count(rules, id) != 0) entries.push_back(&entry);
  }
  for (Finding& finding : outcome.findings) {
    const File& file = tree.files[finding.file];
    const auto accept = [&](const std::string& reason, std::string_view where, int line) {
      finding.suppression = reason.empty() ? "no reason given" : reason;
      finding.suppressed_at = fmt::format("{}:{}", where, line);
    };
    for (const config::Setting* entry : entries) {
      if (accepts(*entry, finding, file)) accept((*entry)["reason"].text, entry->file, entry->line);
    }
    for (const IgnoreComment& comment : file.facts.ignores) {
      if (comment.rule == id && covers(comment, file, finding.line))
        accept(comment.reason, file.path, comment.line);
    }
  }
}

}  // namespace assay::rules
