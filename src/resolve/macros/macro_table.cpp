#include "resolve/macros/macro_table.h"

#include <algorithm>
#include <limits>

#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// How many earlier definitions of a name are weighed at one use.
constexpr size_t kMostCandidates = 64;
constexpr int kOutOfSight = std::numeric_limits<int>::max();

bool is_undefine(const PlacedMacro* macro) {
  return macro->definition->form == MacroDefinition::Form::kUndefine;
}

/// The parts of a guard between its outermost `&&`.
std::vector<std::string_view> conjuncts(std::string_view guard) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at < guard.size(); ++at) {
    depth += static_cast<int>(guard[at] == '(') - static_cast<int>(guard[at] == ')');
    if (depth == 0 && guard.substr(at).starts_with(" && ")) {
      parts.push_back(guard.substr(start, at - start));
      start = at + 4;
      at += 3;
    }
  }
  if (start < guard.size()) parts.push_back(guard.substr(start));
  return parts;
}

bool implies(std::string_view guard, std::string_view consequence) {
  const auto known = conjuncts(guard);
  return std::ranges::all_of(conjuncts(consequence), [&](std::string_view part) {
    return std::ranges::count(known, part) > 0 ||
           std::ranges::count(known, "(" + std::string(part) + ")") > 0;
  });
}

bool denies(std::string_view guard, std::string_view other) {
  return std::ranges::any_of(conjuncts(guard), [&](std::string_view part) {
    if (part.starts_with("!(") && part.ends_with(')')) {
      return implies(other, part.substr(2, part.size() - 3));
    }
    return part.starts_with('!') && implies(other, part.substr(1));
  });
}

bool can_both_hold(std::string_view use, std::string_view definition) {
  return use == definition ||
         (definition != "0" && !denies(use, definition) && !denies(definition, use));
}

/// Goes back through one file's definitions until one holds whenever the use does. Returns whether
/// there was one.
bool look_back(std::span<const PlacedMacro* const> earlier, std::string_view guard,
               Definitions& found) {
  std::vector<std::string_view> settled;
  const size_t count = std::min(earlier.size(), kMostCandidates);
  for (size_t back = 1; back <= count; ++back) {
    const PlacedMacro* macro = earlier[earlier.size() - back];
    if (!can_both_hold(guard, macro->guard)) continue;
    const bool is_replaced = std::ranges::any_of(
        settled, [&](std::string_view later) { return implies(macro->guard, later); });
    if (!is_replaced && !is_undefine(macro)) found.insert(found.begin(), macro);
    if (implies(guard, macro->guard)) return true;
    settled.push_back(macro->guard);
  }
  return false;
}

auto in_file(const Definitions& definitions, FileId file) {
  return std::ranges::equal_range(definitions, file, {}, &PlacedMacro::file);
}

}  // namespace

MacroTable::MacroTable(const Context& context) : MacroTable(context.tree) {
  for (const config::Setting& list : context.config["list_macros"].items) add_list(list);
}

MacroTable::MacroTable(const Tree& tree) {
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const SyntaxFacts& facts = tree.files[id].facts;
    if (!facts.macros) continue;
    for (const MacroDefinition& definition : facts.macros->definitions) {
      const PlacedMacro& macro = all_.emplace_back(PlacedMacro{
          {&definition, unpack_tokens(definition.body)}, id, facts.cpp->guards[definition.guard]});
      by_name_[definition.name].push_back(&macro);
      for (const MacroToken& token : macro.body) {
        if (!is_word(token) || is_lower(token.text.front())) continue;
        if (macro.parameter(token.text) < 0) users_[token.text].push_back(definition.name);
      }
    }
  }
}

void MacroTable::add_list(const config::Setting& list) {
  MacroDefinition& definition = lists_.emplace_back();
  definition.name = list.key;
  definition.form = MacroDefinition::Form::kFunction;
  definition.parameters = {"apply"};
  for (const std::string& item : list.strings()) {
    for (const std::string_view text : {"apply", "(", item.c_str(), ")"}) {
      pack_token(definition.body, text, false);
    }
  }
  listed_[definition.name] = {&definition, unpack_tokens(definition.body)};
}

const Macro* MacroTable::listed(std::string_view name) const {
  const auto found = listed_.find(name);
  return found == listed_.end() ? nullptr : &found->second;
}

const Definitions& MacroTable::named(std::string_view name) const {
  static const Definitions kNone;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? kNone : found->second;
}

NameSet MacroTable::leading_to(NameSet names) const {
  std::vector<std::string_view> pending(names.begin(), names.end());
  while (!pending.empty()) {
    const auto users = users_.find(pending.back());
    pending.pop_back();
    if (users == users_.end()) continue;
    for (const std::string_view user : users->second) {
      if (names.insert(user).second) pending.push_back(user);
    }
  }
  return names;
}

Definitions FileMacros::in_force(std::string_view name, int line, std::string_view guard) {
  const Definitions& all = table_.named(name);
  Definitions found;
  if (all.empty()) return found;
  const auto own = in_file(all, file_);
  const auto end = std::ranges::partition_point(
      own, [&](const PlacedMacro* macro) { return macro->definition->line < line; });
  if (look_back({own.begin(), end}, guard, found) || !found.empty()) return found;
  for (const PlacedMacro* macro : from_other_files(all.front()->definition->name)) {
    if (can_both_hold(guard, macro->guard)) found.push_back(macro);
  }
  return found;
}

void FileMacros::measure_distances() {
  distances_[file_] = 0;
  std::vector<FileId> order{file_};
  for (size_t next = 0; next < order.size(); ++next) {
    const int distance = distances_[order[next]] + 1;
    for (const IncludeEdge& edge : includes_.includes[order[next]]) {
      if (distances_.emplace(edge.target, distance).second) order.push_back(edge.target);
    }
  }
  // A list of uses in a header may be included by the file that defines the macro.
  for (const FileId includer : includes_.included_by[file_]) {
    distances_.emplace(includer, kOutOfSight - 1);
  }
}

/// Those of the nearest included file; failing that, of the only header that has any, since an
/// include may be unresolved.
const Definitions& FileMacros::from_other_files(std::string_view name) {
  const auto [entry, is_new] = from_others_.try_emplace(name);
  Definitions& best = entry->second;
  if (!is_new) return best;
  if (distances_.empty()) measure_distances();
  const Definitions& all = table_.named(name);
  int best_distance = kOutOfSight;
  int headers = 0;
  for (auto at = all.begin(); at != all.end();) {
    const FileId file = (*at)->file;
    const auto own = in_file(all, file);
    at = own.end();
    const auto seen = distances_.find(file);
    const int distance = seen == distances_.end() ? kOutOfSight : seen->second;
    if (file == file_ || distance > best_distance) continue;
    if (distance == kOutOfSight && !is_header(tree_.files[file].path)) continue;
    const bool is_includer = distance == kOutOfSight - 1;
    const auto end = is_includer ? std::ranges::find_if(own, is_undefine) : own.end();
    Definitions found;
    look_back({own.begin(), end}, "", found);
    if (found.empty()) continue;
    if (distance < best_distance || (distance == kOutOfSight && ++headers == 1)) {
      best = std::move(found);
      best_distance = distance;
    }
  }
  if (best_distance == kOutOfSight && headers > 1) best.clear();
  return best;
}

uint8_t count_demands(std::string_view guard) {
  uint8_t count = !guard.empty() && guard[0] != '!' ? 1 : 0;
  int depth = 0;
  for (size_t at = 0; at < guard.size(); ++at) {
    depth += (guard[at] == '(' ? 1 : 0) - (guard[at] == ')' ? 1 : 0);
    const std::string_view rest = guard.substr(at);
    if (depth == 0 && rest.starts_with("&& ") && !rest.starts_with("&& !")) ++count;
  }
  return count;
}

std::string both_guards(std::string_view first, std::string_view second) {
  if (implies(first, second)) return std::string(first);
  if (implies(second, first)) return std::string(second);
  const auto grouped = [](std::string_view guard) {
    return contains(guard, "||") ? "(" + std::string(guard) + ")" : std::string(guard);
  };
  return grouped(first) + " && " + grouped(second);
}

}  // namespace assay::resolve
