#include "rules/suppressions.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/cpp_structure.h"
#include "rules/fingerprints.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::rules {
namespace {

constexpr size_t kSuppressionsNamed = 20;

void accept_finding(Finding& finding, const std::string& reason, std::string_view where, int line) {
  finding.suppression = reason.empty() ? "no reason given" : reason;
  finding.suppressed_at = fmt::format("{}:{}", where, line);
}

/// By the lines that they cover: a comment's own and the next, and the name of a declaration that
/// starts on the next.
std::multimap<int, const IgnoreComment*> comments_by_line(const File& file, std::string_view rule) {
  std::map<int, const IgnoreComment*> comments;
  for (const IgnoreComment& comment : file.facts.ignores) {
    if (comment.rule == rule) comments[comment.line] = &comment;
  }
  std::multimap<int, const IgnoreComment*> covered;
  if (!comments.empty() && file.facts.cpp) {
    for (const Symbol& symbol : file.facts.cpp->symbols) {
      const auto above = comments.find(symbol.first_line - 1);
      if (above != comments.end() && symbol.line != symbol.first_line &&
          !covered.contains(symbol.line))
        covered.emplace(symbol.line, above->second);
    }
  }
  for (const auto& [line, comment] : comments) {
    covered.emplace(line, comment);
    covered.emplace(line + 1, comment);
  }
  return covered;
}

void apply_comments(Outcome& outcome, const Tree& tree) {
  const File* file = nullptr;
  std::multimap<int, const IgnoreComment*> covered;
  for (Finding& finding : outcome.findings) {
    if (file != &tree.files[finding.file]) {
      file = &tree.files[finding.file];
      covered = comments_by_line(*file, outcome.rule->id);
    }
    for (auto [each, end] = covered.equal_range(finding.line); each != end; ++each) {
      accept_finding(finding, each->second->reason, file->path, each->second->line);
      outcome.used_comments.emplace(finding.file, each->second->line);
    }
  }
}

void apply_entries(Outcome& outcome, const std::vector<FingerprintForms>& forms, const Tree& tree,
                   const std::vector<config::Setting>& entries) {
  // Those with no fingerprint stand under the empty one.
  StringMap<std::vector<size_t>> by_fingerprint;
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::vector<std::string> rules = entries[i]["rule"].strings();
    if (rules.empty() || std::ranges::count(rules, outcome.rule->id) != 0)
      by_fingerprint[entries[i]["fingerprint"].text].push_back(i);
  }
  const auto try_entries = [&](Finding& finding, const std::string& fingerprint) {
    const auto found = by_fingerprint.find(fingerprint);
    if (found == by_fingerprint.end()) return;
    const auto holds_file = [&](const std::string& glob) {
      return matches_glob(tree.files[finding.file].path, glob);
    };
    for (const size_t i : found->second) {
      const config::Setting& entry = entries[i];
      if (fingerprint.empty() && entry["fingerprint"].is_set()) continue;
      if (entry["symbol"].is_set() && entry["symbol"].text != finding.symbol) continue;
      const std::vector<std::string> globs = entry["path"].strings();
      if (!globs.empty() && std::ranges::none_of(globs, holds_file)) continue;
      accept_finding(finding, entry["reason"].text, entry.file, entry.line);
      ++outcome.entry_matches[i];
    }
  };
  for (size_t i = 0; i < forms.size(); ++i) {
    try_entries(outcome.findings[i], "");
    for (const std::string& form : forms[i]) try_entries(outcome.findings[i], form);
  }
}

/// The rules that ran to their end.
using Finished = StringMap<const Outcome*>;

void review_entries(const Finished& finished, const Tree& tree,
                    const std::vector<config::Setting>& entries, std::vector<std::string>& said) {
  std::vector<size_t> matches(entries.size());
  for (const auto& [id, outcome] : finished) {
    for (const auto& [entry, count] : outcome->entry_matches) matches[entry] += count;
  }
  const auto has_run = [&](const std::string& id) { return finished.contains(id); };
  for (size_t i = 0; i < entries.size(); ++i) {
    const config::Setting& entry = entries[i];
    if (matches[i] > 1 && entry["fingerprint"].is_set()) {
      said.push_back(fmt::format(
          "{}:{}: the fingerprint {} holds too little of a path, and matches {} findings; "
          "`suppressed_findings` gives each its own.",
          entry.file, entry.line, entry["fingerprint"].text, matches[i]));
    } else if (matches[i] == 0 && tree.subfolder.empty() &&
               std::ranges::all_of(entry["rule"].strings(), has_run)) {
      said.push_back(fmt::format("{}:{}: this suppression matches no finding{}.", entry.file,
                                 entry.line,
                                 entry["rule"].is_set() ? "" : " of the rules that ran"));
    }
  }
}

void review_comments(const Finished& finished, StringSet known, const Tree& tree,
                     std::vector<std::string>& said) {
  bool knows_shipped_rules = false;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    // A document or a file of data may show such a comment as an example.
    if (!file.is_hand_written() || file.role == Role::kDoc || file.role == Role::kOther) continue;
    for (const IgnoreComment& comment : file.facts.ignores) {
      if (const auto rule = finished.find(comment.rule); rule != finished.end()) {
        if (rule->second->used_comments.contains({id, comment.line})) continue;
        said.push_back(fmt::format("{}:{}: this suppression of {} matches no finding.", file.path,
                                   comment.line, comment.rule));
        continue;
      }
      if (!knows_shipped_rules) {
        for (const Rule& rule : load_rules({})) known.insert(rule.id);
        knows_shipped_rules = true;
      }
      if (known.contains(comment.rule)) continue;
      said.push_back(fmt::format("{}:{}: this suppression matches no finding: {} is no rule.",
                                 file.path, comment.line, comment.rule));
    }
  }
}

}  // namespace

void identify_and_suppress(Outcome& outcome, const Tree& tree, const config::Config& config) {
  std::vector<FindingKey> keys;
  keys.reserve(outcome.findings.size());
  for (const Finding& finding : outcome.findings)
    keys.push_back({outcome.rule->id, finding.identity, tree.files[finding.file].path});
  const std::vector<FingerprintForms> forms = fingerprint_forms(keys);
  for (size_t i = 0; i < forms.size(); ++i) outcome.findings[i].fingerprint = forms[i].back();
  if (outcome.rule->severity == "strength") return;
  apply_entries(outcome, forms, tree, config["suppress"].items);
  apply_comments(outcome, tree);
}

std::vector<std::string> suppression_notices(const std::vector<Outcome>& outcomes, const Tree& tree,
                                             const config::Config& config) {
  Finished finished;
  StringSet known;
  for (const config::Setting& rule : config["rules"].items) known.insert(rule.key);
  for (const Outcome& outcome : outcomes) {
    known.insert(outcome.rule->id);
    if (outcome.missing_input.empty()) finished.emplace(outcome.rule->id, &outcome);
  }
  if (finished.empty()) return {};
  std::vector<std::string> said;
  review_entries(finished, tree, config["suppress"].items, said);
  review_comments(finished, std::move(known), tree, said);
  if (const size_t count = said.size(); count > kSuppressionsNamed) {
    said.resize(kSuppressionsNamed);
    said.push_back(fmt::format("Suppressions with such faults: {} in all.", count));
  }
  return said;
}

}  // namespace assay::rules
