// The names that are given to Python, and the modules and classes that they go into.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {

int Evaluator::add_scope(const PythonScope& scope) {
  result_.python_scopes.push_back(scope);
  return static_cast<int>(result_.python_scopes.size()) - 1;
}

int Evaluator::add_module(const Term& name, int outer) {
  const std::string_view text = entities_.text(name.name);
  result_.bindings.push_back({.line = name.line, .kind = "module", .name = text, .scope = outer});
  // As in PYBIND11_MODULE(EXTENSION_NAME, m), where the build gives the name.
  const bool is_macro = name.kind != Kind::kString && is_macro_case(text) && text.front() != '_' &&
                        (contains(text, "_") || entities_.names_macro(name.name));
  return add_scope({.name = is_macro ? "" : text, .outer = outer});
}

/// For `PYBIND11_MODULE(name, variable)`.
void Evaluator::bind_module(const Term& name, const Term* variable) {
  const int scope = add_module(name, -1);
  if (variable == nullptr || variable->kind != Kind::kName) return;
  declare({.name = variable->name,
           .type = {.form = Form::kOutside, .id = name.name, .python_scope = scope}});
}

std::string_view Evaluator::name_of_class(const Type& type) const {
  if (type.is(Form::kRecord)) return entities_.text(entities_[type.id].name);
  return type.is(Form::kOutside) ? entities_.text(type.id) : "";
}

void Evaluator::receive_scope(const Entity& function, int position) {
  Type& type = locals_.back().type;
  const std::string_view name = name_of_class(type);
  if (!is_one_of(name, {"module", "module_", "class_", "enum_"})) return;
  type.python_scope = add_scope({.is_class = !name.starts_with("module"),
                                 .holder = entities_.symbol_of(function.first),
                                 .position = position});
}

void Evaluator::hand_over(EntityId function, Types arguments) {
  for (size_t at = 0; at < arguments.size() && frame_.is_own; ++at) {
    if (arguments[at].python_scope < 0) continue;
    result_.handovers.push_back({arguments[at].python_scope,
                                 entities_.symbol_of(entities_[function].first),
                                 static_cast<int>(at)});
  }
}

/// Its targets are the functions and fields among the uses from `first_reference` on.
void Evaluator::add_binding(Binding binding, size_t first_reference) {
  for (const Reference& used : std::span(result_.references).subspan(first_reference)) {
    const Entity& target = entities_[entities_.of(used.target.file, used.target.symbol)];
    if (target.is_callable() || (target.kind == SymbolKind::kField && binding.kind == "property")) {
      binding.targets.push_back(used);
    }
  }
  result_.bindings.push_back(std::move(binding));
}

/// For `class_<T>(module, "Name")`. Returns the type, with the new scope.
Type Evaluator::bind_class(Type type, const Term& call, Types arguments) {
  if (!is_one_of(name_of_class(type), {"class_", "enum_"})) return type;
  const int outer = arguments.empty() ? -1 : arguments[0].python_scope;
  const Term* label = call.find(Kind::kString);
  const std::string_view name = label != nullptr ? entities_.text(label->name) : "";
  type.python_scope = add_scope({.name = name, .is_class = true, .outer = outer});
  if (name.empty()) return type;
  Binding binding = {.line = label->line, .kind = "class", .name = name, .scope = outer};
  if (const Type bound = type.argument(0); bound.is(Form::kRecord) || bound.is(Form::kEnum)) {
    binding.targets.push_back({.target = entities_.symbol_of(bound.id)});
  }
  result_.bindings.push_back(std::move(binding));
  return type;
}

Type Evaluator::bind_to_python(const Meaning& callee, const Term& step, Types arguments,
                               size_t first_reference, Type result) {
  const std::string_view method = entities_.text(callee.part->name);
  if (method == "class_" || method == "enum_") {
    const Type outside = {
        .form = Form::kOutside, .id = callee.part->name, .arguments = callee.template_arguments};
    return bind_class(result.is_known() ? result : outside, step, arguments);
  }
  const int scope = callee.type.python_scope;
  const bool is_of_enum = scope >= 0 && is_one_of(method, {"value", "export_values"});
  if (method != "def" && !method.starts_with("def_") && !is_of_enum) return result;
  const Term* name = step.first();
  const bool is_named = name != nullptr && name->kind == Kind::kString && name->name != 0;
  if (method == "def_submodule") {
    return {.form = Form::kOutside,
            .id = callee.part->name,
            .python_scope = is_named ? add_module(*name, scope) : add_scope({})};
  }
  if (is_named) {
    add_binding({.line = name->line,
                 .kind = method == "def" || method == "def_static" ? "function" : "property",
                 .name = entities_.text(name->name),
                 .scope = scope},
                first_reference);
  } else if (name != nullptr && name->kind == Kind::kChain && name->first()->is_name()) {
    const Term& called = name->first()->last_part();
    if (scope >= 0 && entities_.text(called.name) == "init") {
      add_binding({.line = called.line, .kind = "function", .name = "__init__", .scope = scope},
                  first_reference);
    }
  }
  return callee.type;
}

/// For `{"name", function, METH_VARARGS}`, and `{PyModuleDef_HEAD_INIT, "name", ..., table}`.
void Evaluator::bind_method_table(const Term& list, size_t first_reference) {
  Term::Children parts = list.children();
  const Term* name = parts.take();
  if (name == nullptr || !frame_.is_own) return;
  const Term* second = parts.take();
  if (second == nullptr) return;
  if (second->kind == Kind::kString && second->name != 0 && name->kind == Kind::kName &&
      entities_.text(name->name) == "PyModuleDef_HEAD_INIT") {
    const int scope = add_module(*second, -1);
    for (const Reference& used : std::span(result_.references).subspan(first_reference))
      result_.handovers.push_back({scope, used.target});
  }
  if (name->kind != Kind::kString || name->name == 0) return;
  const Term* flags = parts.take();
  if (flags != nullptr && flags->kind == Kind::kChain) flags = flags->first();
  if (flags != nullptr && entities_.text(flags->name).starts_with("METH_")) {
    const SymbolId table = entities_.symbol_of(entities_[frame_.scope & ~kInHead].first);
    add_binding({.line = name->line,
                 .kind = "function",
                 .name = entities_.text(name->name),
                 .scope = user_ < 0 ? -1 : add_scope({.holder = table})},
                first_reference);
  }
}

}  // namespace assay::resolve::symbols
