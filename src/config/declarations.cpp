#include "config/declarations.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "support/resources.h"
#include "support/text.h"

namespace assay::config {
namespace {

using Type = Setting::Type;

/// A declaration, with the part of its key that lies below the table being checked.
struct Candidate {
  std::string_view rest;
  const Setting* declaration;

  std::string_view head() const { return rest.substr(0, rest.find('.')); }
  std::string_view name() const { return head().substr(0, head().find('[')); }
  bool is_leaf() const { return !contains(rest, "."); }
};

bool has_type(const Setting& value, std::string_view type) {
  if (type == "number") return value.type == Type::kNumber && std::isfinite(value.number);
  if (type == "boolean") return value.type == Type::kBoolean;
  const auto is_string = [](const Setting& item) { return item.type == Type::kString; };
  return is_string(value) || (type == "strings" && value.type == Type::kArray &&
                              std::ranges::all_of(value.items, is_string));
}

void check_leaf(const Setting& value, const Setting& declaration) {
  const std::string& type = declaration["type"].text;
  if (!has_type(value, type)) {
    value.fail(fmt::format("'{}' takes a {}", value.key,
                           type == "strings" ? "string or a list of strings" : type));
  }
  const std::vector<std::string> choices = declaration["choices"].strings();
  if (choices.empty()) return;
  for (const std::string& text : value.strings()) {
    if (std::ranges::find(choices, text) != choices.end()) continue;
    value.fail(fmt::format("'{}' cannot be '{}'; use {}", value.key, text, join(choices, ", ")));
  }
}

std::vector<Candidate> matching(const Setting& item, const std::vector<Candidate>& candidates) {
  for (const std::string_view name : {std::string_view(item.key), std::string_view("*")}) {
    std::vector<Candidate> found;
    for (const Candidate& candidate : candidates) {
      if (candidate.name() == name) found.push_back(candidate);
    }
    if (!found.empty()) return found;
  }
  std::set<std::string> known;
  for (const Candidate& candidate : candidates) known.emplace(candidate.name());
  const std::string respelled = replace_all(to_lower(item.key), "-", "_");
  for (const std::string& near :
       {respelled, respelled + 's', respelled.substr(0, respelled.size() - 1)}) {
    if (known.contains(near))
      item.fail(fmt::format("unknown key '{}'; did you mean '{}'?", item.key, near));
  }
  const bool is_top_level = std::ranges::count(declarations(), item.key, &Setting::key) != 0;
  item.fail(fmt::format("unknown key '{}'; the keys here are {}{}", item.key,
                        join({known.begin(), known.end()}, ", "),
                        is_top_level ? "; write it above the first [table]" : ""));
}

void check_table(const Setting& table, const std::vector<Candidate>& candidates) {
  for (const Setting& item : table.items) {
    std::vector<Candidate> below = matching(item, candidates);
    if (below.front().is_leaf()) {
      check_leaf(item, *below.front().declaration);
      continue;
    }
    const bool repeats = below.front().head().ends_with("[]");
    for (Candidate& candidate : below) candidate.rest.remove_prefix(candidate.head().size() + 1);
    if (!repeats) {
      if (item.type != Type::kTable)
        item.fail(fmt::format("'{0}' is a table: write [{0}]", item.key));
      check_table(item, below);
      continue;
    }
    const auto is_table = [](const Setting& entry) { return entry.type == Type::kTable; };
    if (item.type != Type::kArray || !std::ranges::all_of(item.items, is_table)) {
      item.fail(fmt::format("'{0}' is a list of tables: write [[{0}]]", item.key));
    }
    for (const Setting& entry : item.items) check_table(entry, below);
  }
  for (const Candidate& candidate : candidates) {
    if (candidate.is_leaf() && (*candidate.declaration)["required"].boolean_or(false) &&
        !table[candidate.rest].is_set()) {
      table.fail(fmt::format("'{}' is missing", candidate.declaration->key));
    }
  }
}

}  // namespace

const std::vector<Setting>& declarations() {
  static const std::vector<Setting> all = [] {
    std::vector<Setting> found;
    for (const Resource& file : resources_under("queries/settings")) {
      const Setting document = parse_toml(file.content, std::string(file.name));
      found.insert(found.end(), document.items.begin(), document.items.end());
    }
    return found;
  }();
  return all;
}

void check_against_declarations(const Setting& document) {
  std::vector<Candidate> candidates;
  for (const Setting& declaration : declarations())
    candidates.push_back({declaration.key, &declaration});
  check_table(document, candidates);
}

}  // namespace assay::config
