// A class for each operator: with a method for each device.

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/bodies.h"
#include "analyze/registrations/idioms/survey.h"
#include "assay/error.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr int kDeepestHierarchy = 16;
/// With the class that declares the interface.
constexpr size_t kFewestClasses = 3;

struct OperatorClass {
  FileId file = 0;
  const Symbol* symbol = nullptr;
};

/// `Forward_gpu` is the method `forward` for the backend `gpu`.
struct DeviceMethod {
  std::string stem;
  std::string backend;
};

/// The methods that share a stem.
struct MethodTable {
  std::map<std::string_view, std::vector<Registration>> by_class;
  std::set<std::string> backends;
  bool is_virtual = false;
  size_t kernels = 0;
};

class MethodReader {
 public:
  explicit MethodReader(Survey& survey) : survey_(survey), files_(survey.own_files()) {
    std::erase_if(files_, [&](FileId file) { return !survey.tree.files[file].facts.macros; });
    for (const FileId file : files_) {
      for (const Symbol& symbol : survey.tree.files[file].facts.cpp->symbols) {
        if (symbol.is_record() && symbol.has(Symbol::kDefinition))
          classes_.try_emplace(plain_name(symbol.name), OperatorClass{file, &symbol});
      }
    }
    for (const Registration& row : survey.rows) {
      if (row.kind == "operator") operators_.insert(row.name);
    }
  }

  void read() {
    for (const FileId file : files_) {
      for (const Symbol& symbol : survey_.tree.files[file].facts.cpp->symbols) {
        if (symbol.is_callable()) read_method(file, symbol);
      }
    }
    // Of Forward and Backward, the one that most classes have says where an operator runs.
    MethodTable* fullest = nullptr;
    for (auto& [stem, table] : tables_) {
      if (is_evident(table) && (fullest == nullptr || table.kernels >= fullest->kernels))
        fullest = &table;
    }
    for (auto& [stem, table] : tables_) {
      if (table.by_class.empty()) continue;
      if (&table != fullest && table.by_class.begin()->second[0].is_discovered) continue;
      for (const FileId file : files_) read_macros(file, stem, table);
      survey_.keep(rows_of(table), true);
    }
  }

 private:
  DeviceMethod split(std::string_view name) const {
    Words words = name_words(name);
    const std::string_view backend = survey_.vocabulary.take_backend(words);
    if (backend.empty() || words.empty()) return {};
    const size_t at = to_lower(name).rfind(to_lower(backend));
    return {join(words, "_"),
            std::string(at == std::string::npos ? backend : name.substr(at, backend.size()))};
  }

  Registration row_for(const DeviceMethod& method, std::string_view name, FileId file, int line,
                       const Effect& effect) const {
    const size_t at = std::min(name.rfind(method.backend), name.size());
    std::string marker(name);
    marker.erase(at, method.backend.size());
    while (marker.ends_with('_')) marker.pop_back();
    Registration row =
        survey_.start("methods", marker.substr(marker.starts_with('_') ? 1 : 0), file, line);
    row.backend = method.backend;
    if (row.kind != "kernel") return row;
    if (effect.kind == Effect::Kind::kRefuses) row.kind = "stub";
    const DeviceMethod callee = split(last_name_part(effect.callee));
    if (callee.stem == method.stem && callee.backend != method.backend) row.kind = "fallback";
    return row;
  }

  void read_method(FileId file, const Symbol& symbol) {
    const auto owner = classes_.find(owner_of(symbol));
    if (owner == classes_.end() || symbol.has(Symbol::kConstructor) ||
        symbol.has(Symbol::kDestructor))
      return;
    const DeviceMethod method = split(symbol.name);
    if (method.stem.empty()) return;
    MethodTable& table = tables_[method.stem];
    table.is_virtual = table.is_virtual || symbol.has(Symbol::kVirtual);
    table.backends.insert(method.backend);
    if (!symbol.has(Symbol::kDefinition)) return;
    const File& source = survey_.tree.files[file];
    Registration row = row_for(method, symbol.name, file, symbol.line,
                               effect_of_function(source, symbol, survey_.macros));
    row.guard = source.facts.cpp->guards[symbol.guard];
    row.implementation = owner->first;
    table.kernels += row.kind == "kernel" ? 1 : 0;
    table.by_class[owner->first].push_back(std::move(row));
  }

  /// A macro that is given a class may define its methods.
  void read_macros(FileId file, const std::string& stem, MethodTable& table) const {
    const SyntaxFacts& facts = survey_.tree.files[file].facts;
    for (const MacroUse& use : facts.macros->uses) {
      const resolve::Definitions& definitions = survey_.macros.named(use.name);
      if (use.scope != MacroUse::Scope::kNamespace || definitions.empty() || use.variants.empty())
        continue;
      resolve::MacroTokens tokens = unpack_tokens(use.variants[0]);
      const auto owner = tokens.size() > 2 ? classes_.find(tokens[2].text) : classes_.end();
      if (owner == classes_.end()) continue;
      resolve::Expander expander([&](std::string_view name) {
        return resolve::Meaning{name == use.name ? definitions[0] : nullptr, false};
      });
      try {
        tokens = expander.expand(tokens);
      } catch (const Error&) {
        continue;
      }
      for (size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (!tokens[at - 1].is("::") || !tokens[at + 1].is("(")) continue;
        const DeviceMethod method = split(tokens[at].text);
        const size_t brace = at + 3 + resolve::inside(tokens, at + 1).size();
        if (method.stem != stem || !resolve::opens_at(tokens, brace, "{")) continue;
        Registration row =
            row_for(method, tokens[at].text, file, use.line,
                    through_macros(effect_of(resolve::inside(tokens, brace)), survey_.macros));
        row.via = use.name;
        row.guard = facts.cpp->guards[use.guard];
        row.implementation = owner->first;
        table.by_class[owner->first].push_back(std::move(row));
      }
    }
  }

  bool is_evident(const MethodTable& table) const {
    if (!table.is_virtual || table.backends.size() < 2 ||
        table.by_class.size() + 1 < kFewestClasses)
      return false;
    const Registration& first = table.by_class.begin()->second[0];
    return survey_.vocabulary.has("work_words", name_words(first.macro));
  }

  /// The class, then its base, and so on.
  std::vector<std::string_view> lineage(std::string_view name) const {
    std::vector<std::string_view> line;
    for (auto at = classes_.find(name); at != classes_.end() && line.size() < kDeepestHierarchy;) {
      line.push_back(at->first);
      const std::vector<BaseClass>& bases = at->second.symbol->bases;
      const auto base = std::ranges::find_if(bases, [&](const BaseClass& candidate) {
        return plain_name(candidate.name) != at->first &&
               classes_.contains(plain_name(candidate.name));
      });
      at = base == bases.end() ? classes_.end() : classes_.find(plain_name(base->name));
    }
    return line;
  }

  /// `Relu` for the class ReluLayer, if that is registered.
  std::string_view registered_as(std::string_view name) const {
    if (operators_.contains(name)) return name;
    const Words words = name_words(name);
    if (words.size() < 2 || words.back().size() >= name.size()) return {};
    name.remove_suffix(words.back().size());
    return operators_.contains(name) ? name : "";
  }

  std::vector<Registration> rows_of(const MethodTable& table) const {
    const auto defines = [&](std::string_view name) { return table.by_class.contains(name); };
    std::map<std::string_view, std::vector<std::string_view>> members;
    std::set<std::string_view> bases;
    size_t registered = 0;
    for (const auto& [name, unused] : classes_) {
      std::vector<std::string_view> line = lineage(name);
      if (std::ranges::none_of(line, defines)) continue;
      bases.insert(line.begin() + 1, line.end());
      registered += registered_as(name).empty() ? 0 : 1;
      members[name] = std::move(line);
    }
    const bool has_registry = 2 * registered > members.size();
    std::vector<Registration> rows;
    for (const auto& [name, line] : members) {
      const auto named =
          std::ranges::find_if(line, [&](auto c) { return !registered_as(c).empty(); });
      const bool is_interface = bases.contains(name) && (line.size() == 1 || has_registry);
      if (is_interface && named != line.begin()) continue;
      const bool is_variant = has_registry && named != line.end() && named != line.begin();
      const std::string_view shown =
          has_registry && named != line.end() ? registered_as(*named) : name;
      add_class(table, is_variant ? std::span(line).first(1) : std::span(line), shown, rows);
    }
    return rows;
  }

  /// Each backend's method is that of the first class in the line which has one.
  void add_class(const MethodTable& table, std::span<const std::string_view> line,
                 std::string_view name, std::vector<Registration>& rows) const {
    std::set<std::string> settled;
    for (const std::string_view owner : line) {
      const auto methods = table.by_class.find(owner);
      if (methods == table.by_class.end()) continue;
      for (Registration row : methods->second) {
        if (settled.contains(row.backend)) continue;
        row.name = name;
        if (owner != line[0]) {
          const OperatorClass& heir = classes_.at(line[0]);
          row.file = heir.file;
          row.line = heir.symbol->line;
          if (owner == line.back() && row.kind == "kernel") row.kind = "fallback";
        }
        rows.push_back(std::move(row));
      }
      for (const Registration& row : methods->second) {
        if (row.via.empty() || row.guard.empty()) settled.insert(row.backend);
      }
    }
  }

  Survey& survey_;
  std::vector<FileId> files_;
  std::unordered_map<std::string_view, OperatorClass> classes_;
  StringSet operators_;
  std::map<std::string, MethodTable> tables_;
};

}  // namespace

void read_device_methods(Survey& survey) { MethodReader(survey).read(); }

}  // namespace assay::analyze
