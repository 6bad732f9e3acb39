#include "compare/api/surface.h"

#include <algorithm>
#include <tuple>

#include <re2/re2.h>

#include "analyze/api/api_lister.h"
#include "resolve/macros/macro_table.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

std::string within(const std::string& scope, const std::string& name) {
  return scope.empty() ? name : scope + "::" + name;
}

void leave(std::string& scope) {
  const size_t cut = scope.rfind("::");
  scope.resize(cut == std::string::npos ? 0 : cut);
}

/// As the view `signatures` has it.
std::string text_of(const Declaration& one) {
  const Signature& signature = one.signature;
  if (one.kind == "macro") return one.name;
  std::string text = signature.template_head.empty() ? "" : signature.template_head + " ";
  if (one.kind == "alias")
    return text + "using " + one.name + (signature.type.empty() ? "" : " = " + signature.type);
  if (signature.qualifiers.starts_with("explicit")) text += "explicit ";
  text += (signature.type.empty() ? "" : signature.type + " ") + one.name;
  if (!one.is_callable()) return text;
  std::vector<std::string> parameters;
  for (const Signature::Parameter& parameter : signature.parameters) {
    parameters.emplace_back(trim(parameter.type + " " + parameter.name));
    if (!parameter.default_value.empty()) parameters.back() += " = " + parameter.default_value;
  }
  text += "(" + join(parameters, ", ") + ")";
  if (signature.qualifiers.empty()) return text;
  return text + replace_all(" " + signature.qualifiers, " explicit", "");
}

/// What a macro declares for its own use: a private name, or an object that only runs at start-up.
bool is_machinery(const Declaration& one, const StringSet& private_names) {
  const auto is_private = [&](const std::string& word) { return private_names.contains(word); };
  return one.name.starts_with('_') || contains(one.name, "__") ||
         std::ranges::any_of(name_words(one.qualified_name), is_private) ||
         (one.kind == "variable" && one.has(Symbol::kInternal) && !one.has(Symbol::kConst));
}

}  // namespace

std::string Declaration::scope() const {
  const size_t own = name.size() + 2;
  return qualified_name.substr(0, qualified_name.size() > own ? qualified_name.size() - own : 0);
}

bool Declaration::is_stopgap() const {
  static const RE2 standard(R"(u?int(\d+|ptr|max)_t|s?size_t|ptrdiff_t)");
  return demands > 0 && RE2::FullMatch(qualified_name, standard);
}

void Surface::read_headers(const git::Source& source, HeaderReader& reader) {
  ReadHeaders read = reader.read(headers_, source);
  const std::vector<File>& files = read.tree.files;
  for (const File& file : files) {
    if (!file.facts.cpp) continue;
    for (const Symbol& symbol : file.facts.cpp->symbols) {
      if (symbol.kind == SymbolKind::kNamespace && symbol.has(Symbol::kInline))
        inline_namespaces_.insert(symbol.qualified_name);
    }
  }
  const analyze::ApiLister lister(read.tree, headers_.private_names);
  for (FileId id = 0; id < files.size(); ++id) {
    ReadHeaders::Note& note = read.notes[id];
    if (!files[id].facts.cpp) {
      headers_.unread.insert(note.path);
      continue;
    }
    add_declarations(files[id].facts, note,
                     headers().contains(note.path) ? lister.list(id) : std::vector<size_t>());
    for (const extract::UsingDeclaration& one : note.usings) {
      const std::string name = without_inline_namespaces(one.qualified_name);
      usings_.emplace(name, Declaration{.kind = "using",
                                        .name = one.name,
                                        .qualified_name = name,
                                        .path = note.path,
                                        .line = one.line,
                                        .text = "using " + one.target,
                                        .signature = {.type = one.target}});
    }
    for (const std::string& name : note.friends) friends_.insert(without_inline_namespaces(name));
    unexpanded_.emplace(note.path, std::move(note.unexpanded));
  }
  for (auto& [name, all] : by_name_) std::ranges::stable_sort(all, {}, &Declaration::demands);
}

void Surface::align_with(const Surface& earlier) {
  const auto meaning = [](const Declaration& one) {
    return std::tie(one.kind, one.signature.type);
  };
  for (auto& [name, all] : by_name_) {
    const std::vector<Declaration>& were = earlier.named(name);
    if (all.size() < 2 || were.size() < 2 || !is_one_of(all[0].kind, {"alias", "macro"})) continue;
    const auto same = std::ranges::find(all, meaning(were[0]), meaning);
    if (same != all.end() && std::ranges::count(were, meaning(all[0]), meaning) != 0)
      std::rotate(all.begin(), same, same + 1);
  }
}

void Surface::add_declarations(const SyntaxFacts& facts, const ReadHeaders::Note& note,
                               const std::vector<size_t>& listed) {
  const std::vector<Symbol>& symbols = facts.cpp->symbols;
  std::map<int, const MacroDefinition*> macros;
  for (const MacroDefinition& macro : facts.macros->definitions) macros.emplace(macro.line, &macro);
  for (size_t at = 0; at < symbols.size(); ++at) {
    const Symbol& symbol = symbols[at];
    if (symbol.name.empty() || symbol.kind == SymbolKind::kNamespace) continue;
    Declaration one{.kind = std::string(name_of(symbol.kind)),
                    .name = symbol.name,
                    .qualified_name = without_inline_namespaces(symbol.qualified_name),
                    .path = note.path,
                    .line = symbol.line,
                    .flags = symbol.flags,
                    .access = symbol.access,
                    .macro_parameters = static_cast<int>(symbol.parameters.size()),
                    .signature = facts.signatures->of(static_cast<int>(at)).value_or(Signature()),
                    .demands = resolve::count_demands(facts.cpp->guards[symbol.guard]) +
                               (headers_.optional.contains(note.path) ? 1 : 0),
                    .is_listed = std::ranges::binary_search(listed, at),
                    .is_deprecated = symbol.has(Symbol::kDeprecated) ||
                                     headers_.deprecated.contains({note.path, symbol.line}) ||
                                     headers_.deprecated.contains({note.path, 0})};
    one.text = text_of(one);
    one.is_listed &= !one.is_stopgap();
    if (const auto found = macros.find(symbol.line); one.kind == "macro" && found != macros.end()) {
      const MacroDefinition& macro = *found->second;
      one.macro_form = macro.form;
      one.macro_parameters = static_cast<int>(macro.parameters.size());
      one.is_switch =
          !macro.takes_arguments() && macro.body.empty() && !facts.cpp->guards[macro.guard].empty();
    }
    for (const BaseClass& base : symbol.bases) {
      if (base.access == Access::kPublic) one.bases.push_back(base.name);
    }
    if (const auto macro = note.declaring_macros.find(at); macro != note.declaring_macros.end()) {
      one.macro = macro->second;
      one.is_listed &= !is_machinery(one, headers_.private_names);
    }
    if (is_unread(note.path)) unread_scopes_[{note.path, one.name}].insert(one.scope());
    one.is_scoped_enum = note.scoped_enums.contains({symbol.line, symbol.name});
    if (symbol.kind == SymbolKind::kEnumerator && symbol.parent >= 0) {
      const Symbol& parent = symbols[symbol.parent];
      std::string scope = one.scope();
      if (!parent.name.empty()) leave(scope);
      if (!note.scoped_enums.contains({parent.line, parent.name})) {
        one.bare_name = within(scope, one.name);
        enumerators_.emplace(one.bare_name, one.qualified_name);
      }
    }
    by_name_[one.qualified_name].push_back(std::move(one));
  }
}

std::string Surface::without_inline_namespaces(const std::string& name) const {
  std::string kept;
  size_t start = 0;
  for (size_t cut = 0; (cut = name.find("::", start)) != std::string::npos; start = cut + 2) {
    if (!inline_namespaces_.contains(std::string_view(name).substr(0, cut)))
      kept.append(name, start, cut + 2 - start);
  }
  return kept.append(name, start);
}

const std::vector<Declaration>& Surface::named(const std::string& qualified_name) const {
  static const std::vector<Declaration> kNone;
  auto found = by_name_.find(qualified_name);
  if (found == by_name_.end() && !inline_namespaces_.empty())
    found = by_name_.find(without_inline_namespaces(qualified_name));
  return found == by_name_.end() ? kNone : found->second;
}

const std::vector<Declaration>& Surface::enumerators(const std::string& bare_name) const {
  const auto found = enumerators_.find(bare_name);
  return named(found == enumerators_.end() ? "" : found->second);
}

bool Surface::has_in_other_scope(const Declaration& one) const {
  const auto found = unread_scopes_.find({one.path, one.name});
  return found != unread_scopes_.end() && found->second.size() > found->second.count(one.scope());
}

bool Surface::leaves_unexpanded(const std::string& path, const std::string& macro) const {
  const auto names = unexpanded_.find(path);
  return names != unexpanded_.end() && names->second.contains(macro);
}

const Declaration* Surface::find_using(const std::string& qualified_name) const {
  const auto found = usings_.find(qualified_name);
  return found == usings_.end() ? nullptr : &found->second;
}

const std::vector<Declaration>& Surface::find(const std::string& name, std::string scope) const {
  if (name.starts_with("::")) return named(name.substr(2));
  while (!scope.empty() && named(within(scope, name)).empty()) leave(scope);
  return named(within(scope, name));
}

const Declaration* Surface::find_type(const std::string& name, std::string scope,
                                      int usings) const {
  if (name.starts_with("::")) return find_type(name.substr(2), "", usings);
  for (;; leave(scope)) {
    const Declaration* best = nullptr;
    for (const Declaration& one : named(within(scope, name))) {
      if (one.is_type() && (best == nullptr ||
                            (one.is_record() && one.has(Symbol::kDefinition) && !best->is_listed)))
        best = &one;
    }
    const Declaration* used =
        best == nullptr && usings > 0 ? find_using(within(scope, name)) : nullptr;
    // Inherited constructors have the name of their class.
    if (used != nullptr && last_name_part(used->scope()) != used->name)
      return find_type(used->signature.type, used->scope(), usings - 1);
    if (best != nullptr || scope.empty()) return best;
  }
}

std::string Surface::successor(const std::string& path, const std::string& spelling) const {
  if (headers().contains(path)) return path;
  std::string nearest;
  for (const auto& [other, spelled] : headers()) {
    if (spelled == spelling) return other;
    // Where a destination is not known, a spelling is only the file's name.
    if ((spelled == file_name(spelling) && path_ends_with(other, spelling)) ||
        (spelling == file_name(spelled) && path_ends_with(path, spelled)))
      nearest = other;
  }
  return nearest;
}

bool Surface::reaches(const std::string& header, const std::string& path) const {
  if (header == path) return true;
  const auto [closure, is_new] = closures_.try_emplace(header);
  for (std::vector<std::string> open(is_new ? 1 : 0, header); !open.empty();) {
    const auto edges = headers_.reached.find(open.back());
    open.pop_back();
    if (edges == headers_.reached.end()) continue;
    for (const std::string& next : edges->second.includes) {
      if (closure->second.insert(next).second) open.push_back(next);
    }
  }
  return closure->second.contains(path);
}

}  // namespace assay::compare
