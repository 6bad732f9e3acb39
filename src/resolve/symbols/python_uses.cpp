// From Python code to the C++ that a binding runs.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "model/python_module.h"
#include "resolve/python/python_index.h"
#include "resolve/symbols/steps.h"

namespace assay::resolve::symbols {
namespace {

using BindingsByName = std::unordered_map<std::string_view, std::vector<const Binding*>>;

class PythonUses {
 public:
  PythonUses(const Context& context, const BindingsByName& bindings, FileId file)
      : context_(context),
        bindings_(bindings),
        file_(file),
        module_(*context.tree.files[file].facts.python) {
    for (const PythonImport& import : module_.imports) {
      imports_.emplace(import.bound_name(), &import);
      has_star_import_ |= import.name == "*";
    }
    for (const Use& use : module_.uses.all)
      mentioned_.insert(last_name(module_.uses.text(use.name)));
  }

  void add_to(FileReferences& found) const {
    for (const Use& use : module_.uses.all) {
      if (use.kind != Use::Kind::kCall && use.kind != Use::Kind::kName) continue;
      const std::string_view dotted = module_.uses.text(use.name);
      const auto named = bindings_.find(last_name(dotted));
      if (named == bindings_.end()) continue;
      const bool is_imported = is_native(use, dotted);
      std::vector<const Binding*> meant;
      for (const Binding* binding : named->second) {
        const bool is_member = binding->kind == "method" || binding->kind == "property";
        if (is_member ? may_be_member(*binding, use, dotted) : is_imported)
          meant.push_back(binding);
      }
      // Several of one owner are overloads; of several owners, the receiver would have to tell.
      if (!std::ranges::all_of(meant,
                               [&](const Binding* one) { return one->owner == meant[0]->owner; })) {
        continue;
      }
      for (const Binding* binding : meant) {
        for (const Reference& target : binding->targets) {
          found.references.push_back(
              {use.line, use.owner, target.target, UseKind::kBinding, target.is_exact});
        }
      }
    }
  }

 private:
  /// Whether the name comes from an import, and is neither Python code of the tree nor another
  /// package's.
  bool is_native(const Use& use, std::string_view dotted) const {
    const auto import = imports_.find(first_name(dotted));
    if (import == imports_.end() && !(has_star_import_ && first_name(dotted) == dotted))
      return false;
    if (context_.python->resolve(file_, use.owner, dotted).symbol >= 0) return false;
    if (import == imports_.end()) return true;
    const std::string_view package = first_name(import->second->module);
    return package.empty() || context_.python->has_package(package) || is_extension(package);
  }

  bool is_extension(std::string_view package) const {
    const auto named = bindings_.find(package);
    return named != bindings_.end() && std::ranges::any_of(named->second, [](const Binding* one) {
             return one->kind == "module" && one->scope < 0;
           });
  }

  /// Python has no declared types, so the file has to name the class, and no Python code the
  /// member.
  bool may_be_member(const Binding& binding, const Use& use, std::string_view dotted) const {
    if (first_name(dotted) == dotted || !mentioned_.contains(binding.owner)) return false;
    const std::string_view receiver = dotted.substr(0, dotted.rfind('.'));
    if (last_name(receiver) == binding.owner) return true;
    return !imports_.contains(first_name(dotted)) && receiver != "self" &&
           context_.python->resolve(file_, use.owner, dotted).symbol < 0;
  }

  const Context& context_;
  const BindingsByName& bindings_;
  FileId file_;
  const PythonModule& module_;
  std::unordered_map<std::string_view, const PythonImport*> imports_;
  std::unordered_set<std::string_view> mentioned_;
  bool has_star_import_ = false;
};

}  // namespace

void follow_bindings(const Context& context, SymbolGraph& graph) {
  BindingsByName bindings;
  for (const FileReferences& file : graph.files) {
    for (const Binding& binding : file.bindings) bindings[binding.name].push_back(&binding);
  }
  if (bindings.empty()) return;
  context.workers.for_each(graph.files.size(), [&](size_t id) {
    if (!context.tree.files[id].facts.python) return;
    PythonUses(context, bindings, static_cast<FileId>(id)).add_to(graph.files[id]);
  });
}

}  // namespace assay::resolve::symbols
