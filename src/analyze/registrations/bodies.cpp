#include "analyze/registrations/bodies.h"

#include <algorithm>

#include "resolve/macros/arguments.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr int kMostMacroHops = 3;
/// A name with more definitions says nothing of which one is meant.
constexpr size_t kMostDefinitions = 512;

struct PlacedFunction {
  FileId file;
  const Symbol* symbol;
};

/// The functions with one name, and the methods of the classes with it.
using FunctionsByName = std::unordered_map<std::string_view, std::vector<PlacedFunction>>;

void find_definitions(const Tree& tree, FunctionsByName& wanted) {
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (!tree.files[id].facts.cpp) continue;
    for (const Symbol& symbol : tree.files[id].facts.cpp->symbols) {
      if (!symbol.is_callable() || !symbol.has(Symbol::kDefinition) ||
          symbol.has(Symbol::kConstructor) || symbol.has(Symbol::kDestructor)) {
        continue;
      }
      for (const std::string_view name : {plain_name(symbol.name), owner_of(symbol)}) {
        if (const auto found = wanted.find(name); found != wanted.end())
          found->second.push_back({id, &symbol});
      }
    }
  }
}

/// Whether every function that the macro defines only refuses.
bool defines_refusals(const resolve::PlacedMacro& macro, const resolve::MacroTable& table) {
  bool refuses = false;
  for (size_t at = 1; at < macro.body.size(); ++at) {
    if (!macro.body[at].is("{") || !is_one_of(macro.body[at - 1].text, {")", "const", "override"}))
      continue;
    const resolve::TokenSpan body = resolve::inside(macro.body, at);
    if (through_macros(effect_of(body), table).kind != Effect::Kind::kRefuses) return false;
    refuses = true;
    at += body.size();
  }
  return refuses;
}

class StubJudge {
 public:
  explicit StubJudge(const Survey& survey)
      : tree_(survey.tree),
        table_(survey.macros),
        vocabulary_(survey.vocabulary),
        folders_(survey.folders) {}

  bool is_stub_macro(const std::string& name) {
    const auto [known, is_new] = macros_.try_emplace(name);
    if (is_new) {
      const resolve::Definitions& definitions = table_.named(name);
      known->second = !definitions.empty() && std::ranges::all_of(definitions, [&](auto* macro) {
        return defines_refusals(*macro, table_);
      });
    }
    return known->second;
  }

  /// Only the definitions nearest to the registration count: each backend may have its own.
  bool is_stub(const Registration& row, const std::vector<PlacedFunction>& definitions) const {
    if (definitions.size() > kMostDefinitions) return false;
    const std::string_view path = tree_.files[row.file].path;
    const auto nearness = [&](const PlacedFunction& function) {
      const std::string_view other = tree_.files[function.file].path;
      return std::pair(shared_folders(path, other), stem(path) == stem(other));
    };
    std::pair<size_t, bool> nearest;
    for (const PlacedFunction& function : definitions)
      nearest = std::max(nearest, nearness(function));
    bool refuses = false;
    for (const PlacedFunction& function : definitions) {
      if (nearness(function) != nearest) continue;
      const BackendFolders::Folder* home = folders_.of(function.file);
      if (home != nullptr && home != folders_.of(row.file)) return false;
      const Effect effect =
          effect_of_function(tree_.files[function.file], *function.symbol, table_);
      if (!effect.is_idle()) return false;
      const std::string_view name = plain_name(function.symbol->name);
      const bool is_the_work =
          name == plain_name(row.implementation) || vocabulary_.has("work_words", name_words(name));
      if (is_the_work && effect.kind == Effect::Kind::kRefuses) refuses = true;
    }
    return refuses;
  }

 private:
  const Tree& tree_;
  const resolve::MacroTable& table_;
  const Vocabulary& vocabulary_;
  const BackendFolders& folders_;
  StringMap<bool> macros_;
};

}  // namespace

std::string_view plain_name(std::string_view written) {
  const std::string_view last = last_name_part(written);
  return last.substr(last.starts_with('&') ? 1 : 0,
                     last.find('<') - (last.starts_with('&') ? 1 : 0));
}

std::string_view owner_of(const Symbol& symbol) {
  const std::string_view whole = symbol.qualified_name;
  if (whole.size() < symbol.name.size() + 2) return {};
  return plain_name(whole.substr(0, whole.size() - symbol.name.size() - 2));
}

Effect through_macros(const Effect& effect, const resolve::MacroTable& table) {
  Effect inner = effect;
  for (int hop = 0; hop < kMostMacroHops && inner.kind == Effect::Kind::kForwards; ++hop) {
    const resolve::Definitions& definitions = table.named(inner.callee);
    if (definitions.size() != 1) break;
    inner = effect_of(resolve::TokenSpan(definitions[0]->body));
  }
  return inner.kind == Effect::Kind::kRefuses ? inner : effect;
}

Effect effect_of_function(const File& file, const Symbol& function,
                          const resolve::MacroTable& table) {
  if (!file.facts.macros) return {};
  const std::vector<ShortBody>& bodies = file.facts.macros->dispatch.short_bodies;
  const auto symbol = static_cast<int>(&function - file.facts.cpp->symbols.data());
  const auto found = std::ranges::lower_bound(bodies, symbol, {}, &ShortBody::symbol);
  if (found == bodies.end() || found->symbol != symbol) return {};
  return through_macros(found->effect, table);
}

void mark_stubs(Survey& survey) {
  FunctionsByName functions;
  for (const Registration& row : survey.rows) {
    if (row.kind == "kernel" && row.idiom != "methods") functions[plain_name(row.implementation)];
  }
  functions.erase("");
  find_definitions(survey.tree, functions);
  StubJudge judge(survey);
  for (Registration& row : survey.rows) {
    if (row.kind != "kernel" || row.idiom == "methods") continue;
    const auto definitions = functions.find(plain_name(row.implementation));
    if ((row.idiom == "macro" && judge.is_stub_macro(row.macro)) ||
        (definitions != functions.end() && judge.is_stub(row, definitions->second))) {
      row.kind = "stub";
    }
  }
}

}  // namespace assay::analyze
