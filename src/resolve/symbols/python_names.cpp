// What a binding is called in Python, and how it is called.

#include <algorithm>
#include <map>

#include "model/signatures.h"
#include "resolve/symbols/steps.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

using Parameters = std::vector<Signature::Parameter>;

constexpr int kMostScopesDeep = 32;

struct ScopeName {
  std::string module;
  std::string whole;  ///< As much of its end as is known.
  std::string_view owner;
  bool is_class = false;

  bool operator==(const ScopeName&) const = default;
};

std::string dotted(const std::string& outer, std::string_view name) {
  return outer + (outer.empty() ? "" : ".") + std::string(name);
}

class ScopeNamer {
 public:
  ScopeNamer(const Tree& tree, const SymbolGraph& graph) : tree_(tree), graph_(graph) {
    for (FileId file = 0; file < graph.files.size(); ++file) {
      for (const Handover& one : graph.files[file].handovers)
        givers_[key_of(one.holder, one.position)].emplace_back(file, one.scope);
    }
  }

  const ScopeName& of(FileId file, int id, int depth = 0) {
    const auto [known, is_new] = names_.try_emplace({file, id});
    if (is_new && id >= 0 && depth < kMostScopesDeep)
      known->second = work_out(file, graph_.files[file].python_scopes[id], depth + 1);
    return known->second;
  }

 private:
  using Key = std::tuple<std::string_view, int64_t, int>;

  /// As the linker sees it: a module's file often declares the functions that it calls by itself.
  Key key_of(SymbolId holder, int position) const {
    const Symbol& symbol = holder.in(tree_);
    return {symbol.qualified_name, symbol.has(Symbol::kInternal) ? int64_t{holder.file} : -1,
            position};
  }

  ScopeName work_out(FileId file, const PythonScope& scope, int depth) {
    if (scope.name.empty()) return handed_in(scope, depth);
    const ScopeName& outer = of(file, scope.outer, depth);
    const std::string whole = dotted(outer.whole, scope.name);
    if (scope.is_class) return {outer.module, whole, scope.name, true};
    return {scope.outer < 0 || !outer.module.empty() ? whole : "", whole};
  }

  /// It is unknown unless all that hand it in agree.
  ScopeName handed_in(const PythonScope& scope, int depth) {
    const auto givers = scope.holder.symbol < 0
                            ? givers_.end()
                            : givers_.find(key_of(scope.holder, scope.position));
    if (givers == givers_.end()) return {.is_class = scope.is_class};
    const ScopeName& first = of(givers->second[0].first, givers->second[0].second, depth);
    for (const auto& [file, id] : givers->second) {
      if (of(file, id, depth) != first) return {.is_class = scope.is_class};
    }
    return first;
  }

  const Tree& tree_;
  const SymbolGraph& graph_;
  std::map<Key, std::vector<std::pair<FileId, int>>> givers_;
  std::map<std::pair<FileId, int>, ScopeName> names_;
};

/// The C++ parameters that Python's arguments fill; nothing if they are not known.
std::optional<Parameters> filled_parameters(const Tree& tree, const Binding& binding,
                                            const BindingCall& call) {
  using enum BindingCall::Callable;
  const Reference* target = binding.targets.size() == 1 ? binding.targets.data() : nullptr;
  Parameters parameters = call.parameters;
  if (call.callable == kUnknown) return std::nullopt;
  if (call.callable == kNamed) {
    if (target == nullptr || !target->is_exact) return std::nullopt;
    const auto declared =
        tree.files[target->target.file].facts.signatures->of(target->target.symbol);
    if (!declared) return std::nullopt;
    parameters = declared->parameters;
  }
  if (std::ranges::any_of(parameters, [](auto& one) { return contains(one.type, "..."); }))
    return std::nullopt;
  const Symbol* function = target != nullptr ? &target->target.in(tree) : nullptr;
  const bool is_free =
      call.callable == kLambda ||
      (function && (function->kind == SymbolKind::kFunction || function->has(Symbol::kStatic)));
  if (binding.kind == "method" && is_free && !call.takes_no_object && !parameters.empty())
    parameters.erase(parameters.begin());
  return parameters;
}

/// "*args" or "**kwargs" for the types that take the rest; else empty.
std::string rest_name(std::string_view type) {
  type = type.substr(0, type.find('&'));
  return type.ends_with("::args") ? "*args" : type.ends_with("::kwargs") ? "**kwargs" : "";
}

/// C++'s own names and defaults mean nothing in Python.
Parameters with_keywords(const Parameters& filled, const Parameters& keywords) {
  Parameters all;
  auto keyword = keywords.begin();
  for (const Signature::Parameter& parameter : filled) {
    while (keyword != keywords.end() && is_one_of(keyword->name, {"*", "/"}))
      all.push_back(*keyword++);
    const std::string rest = rest_name(parameter.type);
    const bool has_keyword =
        keyword != keywords.end() && (rest.empty() || rest.ends_with("*" + keyword->name));
    all.push_back(has_keyword ? *keyword++ : Signature::Parameter());
    all.back().type = parameter.type;
    if (!rest.empty()) all.back().name = rest;
  }
  all.insert(all.end(), keyword, keywords.end());
  return all;
}

}  // namespace

void name_bindings(const Tree& tree, SymbolGraph& graph) {
  ScopeNamer namer(tree, graph);
  for (FileId file = 0; file < graph.files.size(); ++file) {
    for (Binding& binding : graph.files[file].bindings) {
      const ScopeName& scope = namer.of(file, binding.scope);
      binding.module = scope.module;
      binding.full_name = dotted(scope.whole, binding.name);
      if (binding.kind == "function" && scope.is_class) binding.kind = "method";
      if (binding.kind != "class") binding.owner = scope.owner;
    }
  }
}

std::string python_parameters(const Tree& tree, FileId file, const Binding& binding) {
  const auto calls = std::ranges::equal_range(tree.files[file].facts.signatures->binding_calls,
                                              binding.line, {}, &BindingCall::line);
  // Overloads on one line cannot be told apart.
  if (binding.kind == "class" || std::ranges::count(calls, binding.name, &BindingCall::name) != 1)
    return {};
  const BindingCall& call = *std::ranges::find(calls, binding.name, &BindingCall::name);
  Parameters keywords = call.keywords;
  if (binding.kind == "method" && !keywords.empty() && keywords[0].name == "self")
    keywords.erase(keywords.begin());
  const std::optional<Parameters> filled = filled_parameters(tree, binding, call);
  if (!filled) return parameters_as_json(keywords);
  const std::string json = parameters_as_json(with_keywords(*filled, keywords));
  return json.empty() ? "[]" : json;
}

}  // namespace assay::resolve::symbols
