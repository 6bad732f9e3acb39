#include "link/tests/python_bodies.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace assay::link::tests {
namespace {

using Kind = PythonSymbol::Kind;

constexpr size_t kMostBases = 40;
/// A method of an unknown object is taken for each of this name in the file, up to so many.
constexpr size_t kMostMethodNamesakes = 8;

}  // namespace

PythonBodies::Module& PythonBodies::prepare(FileId file) {
  const auto [entry, is_new] = modules_.try_emplace(file);
  Module& module = entry->second;
  if (!is_new) return module;
  const PythonModule& source = module_of(file);
  module.names.resize(source.uses.text_count());
  for (int i = 0; i < std::ssize(source.symbols); ++i) {
    const PythonSymbol& symbol = source.symbols[i];
    if (symbol.kind == Kind::kVariable || symbol.parent < 0) continue;
    Body& body = linker_.body(file, i);
    Body& outer = linker_.body(file, symbol.parent);
    body.self = symbol.kind == Kind::kMethod ? &outer : outer.self;
    module.members[symbol.parent][symbol.name] = &body;
    if (symbol.kind == Kind::kMethod) {
      module.methods[symbol.name].push_back(&body);
    } else {
      module.inner.insert(symbol.name);
    }
  }
  for (const PythonImport& import : source.imports) {
    if (import.scope >= 0) module.inner.insert(import.bound_name());
  }
  return module;
}

const std::unordered_map<std::string_view, Body*>& PythonBodies::members(const Body& owner) {
  const auto& members = prepare(owner.file).members;
  const auto found = members.find(owner.owner);
  return found == members.end() ? no_members_ : found->second;
}

void PythonBodies::read(Body& body) {
  if (std::exchange(body.is_read, true)) return;
  Module& module = prepare(body.file);
  const PythonModule& source = module_of(body.file);
  for (const Use& use : source.uses.of(body.owner)) {
    if (use.kind == Use::Kind::kString) {
      linker_.read_string(source.uses, use, body);
    } else if (use.kind != Use::Kind::kNumber) {
      read_name(body, use, module);
    }
  }
  if (body.owner < 0) return;
  // A nested function runs as a part of the body, and a helper class may be called in any way.
  std::vector<Body*> inner;
  for (const auto& [name, member] : members(body)) inner.push_back(member);
  std::ranges::sort(inner, {}, &Body::owner);
  for (Body* member : inner) body.calls.push_back({member, 0});
}

Body* PythonBodies::resolve(const Body& body, const Use& use, Module& module) {
  const std::string_view name = module_of(body.file).uses.text(use.name);
  Name& known = module.names[use.name];
  if (known.is_resolved) return known.target;
  const std::string_view head = first_name(name);
  if (module.inner.contains(head)) return look_up(body.file, body.owner, name);
  known.is_resolved = true;
  const auto [start, is_new_head] = module.heads.try_emplace(head);
  if (is_new_head) start->second = linker_.context.python->resolve(body.file, -1, head);
  const PythonTarget& from = start->second;
  if (!from.file && from.folder.empty()) return nullptr;
  if (!from.file || from.symbol >= 0) return known.target = look_up(body.file, -1, name);
  const auto [entry, is_new] = exports_[*from.file].try_emplace(name.substr(head.size()));
  if (is_new) entry->second = look_up(body.file, -1, name);
  return known.target = entry->second;
}

Body* PythonBodies::look_up(FileId file, int scope, std::string_view name) {
  const PythonTarget found = linker_.context.python->resolve(file, scope, name);
  const bool is_code = found.file && found.symbol >= 0 &&
                       module_of(*found.file).symbols[found.symbol].kind != Kind::kVariable;
  return is_code ? &linker_.body(*found.file, found.symbol) : nullptr;
}

void PythonBodies::read_name(Body& body, const Use& use, Module& module) {
  const Uses& uses = module_of(body.file).uses;
  const std::string_view name = uses.text(use.name);
  const std::string_view last = last_name(name);
  const Meaning*& meaning = module.names[use.name].meaning;
  if (meaning == nullptr) meaning = &linker_.vocabulary.of(last);
  const bool is_call = use.kind == Use::Kind::kCall;
  const Devices needed = linker_.needed_by(uses, use.requirement);
  body.conduct.named |= meaning->named;
  body.conduct.has_calls |= is_call;
  // The checks may be in the other process.
  body.conduct.may_assert |= name.starts_with("subprocess.");

  const std::string_view object = name.substr(0, name.size() - last.size());
  if (is_one_of(object, {"self.", "cls.", "super."})) {
    body.method_calls.push_back({last, meaning, &use, needed, object == "super."});
    return;
  }
  Body* target = name.starts_with('.') ? nullptr : resolve(body, use, module);
  const bool is_check = meaning->has(Meaning::kAssertion) || meaning->has(Meaning::kGradientCheck);
  if (target != nullptr && linker_.tree.files[target->file].role != Role::kTest) {
    body.apis.push_back(target);
  } else if (target != nullptr && (target->file == body.file || !is_check)) {
    body.calls.push_back({target, needed});
    return;
  } else if (target == nullptr && !object.empty()) {
    link_operator_call(body, name);
    if (is_call && !is_check) follow_by_name(body, last, needed, module);
  }
  if (is_call) {
    body.conduct.add_call(*meaning, use.count, needed);
  } else {
    body.conduct.may_assert |= is_check || (use.kind == Use::Kind::kDecorator &&
                                            meaning->has(Meaning::kPossibleAssertion));
  }
}

void PythonBodies::link_operator_call(Body& body, std::string_view name) {
  std::string_view last = last_name(name);
  const std::string_view space = last_name(name.substr(0, name.size() - last.size() - 1));
  // A final underscore marks the form that works in place.
  if (last.ends_with('_') && linker_.targets.registered_as(last).empty()) last.remove_suffix(1);
  const std::span<const Link> links = linker_.targets.registered_as(last);
  if (links.empty() || !linker_.vocabulary.of(space).has(Meaning::kOperatorNamespace)) return;
  for (const Link& link : links) body.links.push_back({link.target, LinkKind::kCall});
}

void PythonBodies::follow_by_name(Body& body, std::string_view name, Devices needed,
                                  Module& module) {
  const auto found = module.methods.find(name);
  if (found == module.methods.end()) return;
  if (found->second.size() > kMostMethodNamesakes) {
    body.conduct.may_assert = true;
    return;
  }
  for (Body* method : found->second) body.calls.push_back({method, needed});
}

const PythonBodies::Lineage& PythonBodies::lineage(FileId file, int symbol) {
  const auto [entry, is_new] = lineages_.try_emplace(key_of(file, symbol));
  if (!is_new) return entry->second;
  Lineage& stored = entry->second;
  Lineage lineage{{&linker_.body(file, symbol)}};
  const PythonSymbol& defined = module_of(file).symbols[symbol];
  ++depth_;
  for (const std::string& name : defined.bases) {
    if (is_one_of(last_name(name), {"object", "ABC", "Generic"})) continue;
    const PythonTarget base = linker_.context.python->resolve(file, defined.parent, name);
    if (!base.file || base.symbol < 0 || depth_ > static_cast<int>(kMostBases) ||
        module_of(*base.file).symbols[base.symbol].kind != Kind::kClass ||
        (base.file == file && base.symbol >= symbol && defined.parent < 0)) {
      lineage.is_test_case = true;
      lineage.has_unseen_base |= name != "unittest.TestCase" && name != "TestCase";
      continue;
    }
    const Lineage& inherited = this->lineage(*base.file, base.symbol);
    lineage.is_test_case |= inherited.is_test_case;
    lineage.has_unseen_base |= inherited.has_unseen_base;
    // A base that two others share comes after both.
    for (Body* outer : inherited.classes) {
      std::erase(lineage.classes, outer);
      if (lineage.classes.size() < kMostBases) lineage.classes.push_back(outer);
    }
  }
  --depth_;
  return stored = std::move(lineage);
}

Body* PythonBodies::find_method(const std::vector<Body*>& classes, const Body& caller,
                                const Body::MethodCall& call) {
  auto first = classes.begin();
  if (call.is_super) {
    first = std::ranges::find(classes, caller.self);
    if (first != classes.end()) ++first;
  }
  for (; first != classes.end(); ++first) {
    const auto& methods = members(**first);
    if (const auto found = methods.find(call.name); found != methods.end()) return found->second;
  }
  return nullptr;
}

}  // namespace assay::link::tests
