#include "analyze/tests/python_bodies.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace assay::analyze::tests {
namespace {

using Kind = PythonSymbol::Kind;

constexpr size_t kMostBases = 40;
/// A method of an unknown object is taken for each of this name in the file, up to so many.
constexpr size_t kMostMethodNamesakes = 8;

/// Namesakes stay in source order.
void sort_members(std::vector<Body::Member>& members) {
  std::ranges::sort(members, [](const Body::Member& a, const Body::Member& b) {
    return a.name == b.name ? a.body < b.body : ShorterFirst()(a.name, b.name);
  });
}

std::span<const Body::Member> members_named(std::span<const Body::Member> members,
                                            std::string_view name) {
  return std::ranges::equal_range(members, name, ShorterFirst(), &Body::Member::name);
}

}  // namespace

void PythonBodies::link_members(FileId file) {
  if (has_members_[file]) return;
  has_members_[file] = true;
  for (int i = 0; const PythonSymbol& symbol : module_of(file).symbols) {
    Body& body = linker_.body(file, i++);
    if (symbol.kind == Kind::kVariable || symbol.parent < 0) continue;
    Body& outer = linker_.body(file, symbol.parent);
    body.self = symbol.kind == Kind::kMethod ? &outer : outer.self;
    outer.members.push_back({symbol.name, &body});
  }
  for (Body& body : linker_.bodies_of(file)) {
    auto& members = body.members;
    sort_members(members);
    const auto replaced =
        std::ranges::unique(members.rbegin(), members.rend(), {}, &Body::Member::name);
    members.erase(members.begin(), replaced.begin().base());
  }
}

std::span<const Body::Member> PythonBodies::members(const Body& owner) {
  link_members(owner.file);
  return owner.members;
}

PythonBodies::Module& PythonBodies::prepare(FileId file) {
  if (modules_[file]) return *modules_[file];
  Module& module = *(modules_[file] = std::make_unique<Module>());
  link_members(file);
  const PythonModule& source = module_of(file);
  module.names.resize(source.uses.text_count());
  for (int i = 0; const PythonSymbol& symbol : source.symbols) {
    Body& body = linker_.body(file, i++);
    if (symbol.kind == Kind::kMethod) {
      module.methods.push_back({symbol.name, &body});
    } else if (symbol.kind != Kind::kVariable && symbol.parent >= 0) {
      module.inner.push_back(symbol.name);
    }
  }
  for (const PythonImport& import : source.imports) {
    if (import.scope >= 0) module.inner.push_back(import.bound_name());
  }
  sort_members(module.methods);
  std::ranges::sort(module.inner, ShorterFirst());
  return module;
}

void PythonBodies::read_file(FileId file) {
  const PythonModule& source = module_of(file);
  auto next = source.uses.all.begin();
  for (Body& body : linker_.bodies_of(file)) {
    const auto first = next;
    while (next != source.uses.all.end() && next->owner == body.owner) ++next;
    if (body.owner < 0 || source.symbols[body.owner].kind != Kind::kVariable)
      read(body, {first, next});
  }
  modules_[file].reset();
}

void PythonBodies::read(Body& body) {
  if (!body.is_read) read(body, module_of(body.file).uses.of(body.owner));
}

void PythonBodies::read(Body& body, std::span<const Use> uses) {
  body.is_read = true;
  Module& module = prepare(body.file);
  const PythonModule& source = module_of(body.file);
  for (const Use& use : uses) {
    if (use.kind == Use::Kind::kString) {
      linker_.read_string(source.uses, use, body);
    } else if (use.kind != Use::Kind::kNumber) {
      read_name(body, use, module);
    }
  }
  // A nested function runs as a part of the body, and a helper class may be called in any way.
  for (const Body::Member& member : body.members) body.calls.push_back({member.body, 0});
  std::ranges::sort(std::span(body.calls).last(body.members.size()), {}, &Body::Call::callee);
}

Body* PythonBodies::resolve(const Body& body, const Use& use, Module& module) {
  const std::string_view name = module_of(body.file).uses.text(use.name);
  Name& known = module.names[use.name];
  if (known.is_resolved) return known.target;
  const std::string_view head = first_name(name);
  if (std::ranges::binary_search(module.inner, head, ShorterFirst())) {
    return look_up(body.file, body.owner, name);
  }
  known.is_resolved = true;
  const auto [from, is_new_head] = module.heads.insert(head);
  if (is_new_head) from = linker_.context.python->resolve(body.file, -1, head);
  if (!from.file && from.folder.empty()) return nullptr;
  if (!from.file || from.symbol >= 0) return known.target = look_up(body.file, -1, name);
  const auto [exported, is_new] = exports_[*from.file].insert(name.substr(head.size()));
  if (is_new) exported = look_up(body.file, -1, name);
  return known.target = exported;
}

Body* PythonBodies::look_up(FileId file, int scope, std::string_view name) {
  const resolve::PythonTarget found = linker_.context.python->resolve(file, scope, name);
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
  // Or in a fixture that is handed in to be called.
  body.conduct.may_assert |=
      is_call && body.owner >= 0 &&
      std::ranges::count(module_of(body.file).symbols[body.owner].parameters, name) > 0;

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
  const std::span<const Body::Member> found = members_named(module.methods, name);
  if (found.size() > kMostMethodNamesakes) {
    body.conduct.may_assert = true;
    return;
  }
  for (const Body::Member& method : found) body.calls.push_back({method.body, needed});
}

const Lineage& PythonBodies::lineage(Body& type) {
  if (type.lineage != nullptr) return *type.lineage;
  // It stays empty while the bases are read, which ends a cycle among them.
  Lineage& stored = lineages_.emplace_back();
  type.lineage = &stored;
  Lineage lineage{{&type}};
  const FileId file = type.file;
  const PythonSymbol& defined = module_of(file).symbols[type.owner];
  ++depth_;
  for (const std::string& name : defined.bases) {
    if (is_one_of(last_name(name), {"object", "ABC", "Generic"})) continue;
    const resolve::PythonTarget base = linker_.context.python->resolve(file, defined.parent, name);
    if (!base.file || base.symbol < 0 || depth_ > static_cast<int>(kMostBases) ||
        module_of(*base.file).symbols[base.symbol].kind != Kind::kClass ||
        (base.file == file && base.symbol >= type.owner && defined.parent < 0)) {
      lineage.is_test_case = true;
      lineage.has_unseen_base |= name != "unittest.TestCase" && name != "TestCase";
      continue;
    }
    const Lineage& inherited = this->lineage(linker_.body(*base.file, base.symbol));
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

Body* PythonBodies::find_method(std::span<Body* const> classes, std::string_view name) {
  for (const Body* owner : classes) {
    const std::span<const Body::Member> found = members_named(members(*owner), name);
    if (!found.empty()) return found.front().body;
  }
  return nullptr;
}

}  // namespace assay::analyze::tests
