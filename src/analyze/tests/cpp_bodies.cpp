#include "analyze/tests/cpp_bodies.h"

#include <algorithm>

#include "model/cpp_tests.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

/// A use that may run more definitions than this is not followed.
constexpr size_t kMostHelpers = 24;

bool is_linkable(const Symbol& symbol) {
  if (symbol.is_record()) return symbol.has(Symbol::kDefinition);
  return symbol.is_callable() && !symbol.has(Symbol::kConstructor) &&
         !symbol.has(Symbol::kDestructor);
}

}  // namespace

std::string_view class_of(const Symbol& method) {
  std::string_view scope = method.qualified_name;
  if (scope.size() < method.name.size() + 2) return {};
  scope.remove_suffix(method.name.size() + 2);
  return bare_name(scope);
}

bool is_lifecycle(const Symbol& method) {
  const std::string name = fold_name(method.name);
  return method.has(Symbol::kConstructor) || method.has(Symbol::kDestructor) ||
         name.starts_with("setup") || name.starts_with("teardown");
}

void CppBodies::enter(FileId file) {
  if (file == file_) return;
  file_ = file;
  helpers_.enter(file);
  targets_.clear();
  for (const resolve::Reference& use : graph_.files[file].references) {
    if (use.use == resolve::UseKind::kType || use.use == resolve::UseKind::kMacro)
      targets_.emplace(use.target.in(linker_.tree).name, use.target);
  }
}

/// The body that a use belongs to.
int CppBodies::owner_of(int user, int line) const {
  const SyntaxFacts& facts = linker_.tree.files[file_].facts;
  const std::vector<Symbol>& symbols = facts.cpp->symbols;
  const std::vector<MacroBody>& bodies = facts.cpp_tests->bodies;
  const auto after = std::ranges::upper_bound(bodies, line, {}, &MacroBody::line);
  const bool is_in_macro = user >= 0 && symbols[user].kind == SymbolKind::kMacro;
  if (!is_in_macro && after != bodies.begin() && line <= std::prev(after)->end_line)
    return static_cast<int>(std::ssize(symbols) + (after - bodies.begin()) - 1);
  while (user >= 0 && !has_body(symbols[user])) user = symbols[user].parent;
  return user;
}

void CppBodies::link_symbol(SymbolId target, Body& body) {
  const Symbol& symbol = target.in(linker_.tree);
  const File& home = linker_.tree.files[target.file];
  if (home.role != Role::kSource || target.file == body.file || serves_tests(home) ||
      !is_linkable(symbol)) {
    return;
  }
  const std::string& subject = linker_.subjects[body.file];
  const bool is_subject =
      subject == linker_.subjects[target.file] || subject == fold_name(symbol.name);
  const Link link = {linker_.targets.of_symbol(target.file, target.symbol),
                     is_subject ? LinkKind::kSubject : LinkKind::kUse};
  if (body.links.empty() || body.links.back() != link) body.links.push_back(link);
}

void CppBodies::read_references() {
  const FileId file = file_;
  resolved_.clear();
  unresolved_.clear();
  for (const resolve::Reference& use : graph_.files[file].references) {
    const int owner = owner_of(use.user, use.line);
    Body& body = linker_.body(file, owner);
    link_symbol(use.target, body);
    const Symbol& target = use.target.in(linker_.tree);
    if (target.kind == SymbolKind::kTypeAlias) {
      if (const auto meant = graph_.lineage(use.target); meant.size() > 1)
        link_symbol(meant[1], body);
    }
    std::vector<SymbolId>& known = resolved_[{owner, target.name}];
    for (const SymbolId helper : helpers_.run_by(use)) {
      if (known.size() <= kMostHelpers && std::ranges::count(known, helper) == 0)
        known.push_back(helper);
    }
  }
  for (const resolve::OpenUse& use : graph_.files[file].open_uses)
    unresolved_.emplace(owner_of(use.user, use.line), use.name);
}

/// Of an unresolved name's candidates, those of the file itself or of one other file are followed.
/// With any others, what the body asserts is unknown.
std::vector<Body*> CppBodies::helpers_of(std::string_view name, const Meaning& meaning,
                                         Body& body) {
  const auto resolved = resolved_.find({body.owner, name});
  const bool is_open = unresolved_.contains({body.owner, name});
  const bool is_sure = resolved != resolved_.end() && !is_open;
  const std::vector<SymbolId>& found = is_sure ? resolved->second : helpers_.candidates(name);
  if (found.empty()) return {};
  // The graph lists only functions as unresolved; a function that it is silent on is not meant.
  // It has none of Objective-C's messages.
  const Language language = linker_.tree.files[body.file].language;
  const bool may_be_message =
      language == Language::kObjectiveC || language == Language::kObjectiveCpp;
  if (!is_sure && !is_open && !may_be_message && found[0].in(linker_.tree).is_callable()) return {};
  if (found.size() > kMostHelpers || (!is_sure && found.front().file != found.back().file)) {
    body.conduct.may_assert = true;
    return {};
  }
  std::vector<Body*> bodies;
  for (const SymbolId helper : found) {
    if (helper.file == body.file || !meaning.has(Meaning::kAssertion))
      bodies.push_back(&linker_.body(helper.file, helper.symbol));
  }
  return bodies;
}

void CppBodies::read_name(const Uses& uses, const Use& use, Name& known, Body& body) {
  const std::string_view name = last_name(uses.text(use.name));
  if (known.meaning == nullptr) {
    known = {&linker_.vocabulary.of(name), checks_.contains(uses.text(use.name)),
             linker_.targets.implemented_by(name)};
  }
  const Meaning& meaning = *known.meaning;
  const bool is_call = use.kind == Use::Kind::kCall;
  body.conduct.named |= meaning.named;
  body.conduct.has_calls |= is_call;
  body.conduct.checks_gradient |= meaning.has(Meaning::kGradientCheck);
  body.links.insert(body.links.end(), known.links.begin(), known.links.end());
  const std::vector<Body*> helpers = helpers_of(name, meaning, body);
  if (known.is_check && is_call) {
    body.conduct.add_call({.traits = meaning.traits | 1U << Meaning::kAssertion}, use.count, 0);
    // The file's own macro may also be what calls the code under test.
    for (const Body* helper : helpers) {
      if (helper->file == body.file && helper != &body)
        body.links.insert(body.links.end(), helper->links.begin(), helper->links.end());
    }
  } else if (!helpers.empty()) {
    for (Body* helper : helpers) body.calls.push_back({helper, 0});
    // A helper may report a failure in a way that is not known.
    body.conduct.may_assert |= helpers[0]->file != body.file || meaning.has(Meaning::kAssertion);
  } else if (is_call) {
    body.conduct.add_call(meaning, use.count, 0);
  } else {
    body.conduct.may_assert |= meaning.has(Meaning::kAssertion);
  }
}

/// A class that a test makes may have any of its methods called, and those of its bases.
void CppBodies::connect_classes() {
  const FileId file = file_;
  const std::vector<Symbol>& symbols = linker_.tree.files[file].facts.cpp->symbols;
  for (int i = 0; i < std::ssize(symbols); ++i) {
    if (!symbols[i].is_callable() || !has_body(symbols[i])) continue;
    const SymbolId first = graph_.first_declaration({file, i});
    const SymbolId owner = {first.file, first.in(linker_.tree).parent};
    if (owner.symbol < 0 || !owner.in(linker_.tree).is_record() ||
        helpers_.definitions_of(owner).empty()) {
      continue;
    }
    linker_.body(owner.file, owner.symbol).calls.push_back({&linker_.body(file, i), 0});
  }
}

void CppBodies::read_file(FileId file) {
  enter(file);
  read_references();
  const Uses& uses = *linker_.uses_of(file);
  std::vector<Name> names(uses.text_count());
  Body* body = &linker_.body(file, -1);
  for (const Use& use : uses.all) {
    if (body->owner != use.owner) body = &linker_.body(file, use.owner);
    if (use.kind == Use::Kind::kString) {
      linker_.read_string(uses, use, *body);
    } else if (use.kind == Use::Kind::kFailure) {
      body->conduct.failures += use.count;
    } else if (use.kind == Use::Kind::kFailingReturn) {
      body->conduct.failing_returns += use.count;
    } else if (use.kind == Use::Kind::kResultReturn) {
      body->conduct.returns_result = true;
    } else if (use.kind != Use::Kind::kNumber) {
      read_name(uses, use, names[use.name], *body);
    }
  }
  connect_classes();
}

/// A type or a macro that the entered file uses, or else defines.
std::optional<SymbolId> CppBodies::symbol_named(std::string_view name) const {
  if (const auto used = targets_.find(name); used != targets_.end()) return used->second;
  const std::vector<SymbolId>& found = helpers_.candidates(name);
  const auto type = std::ranges::find_if(
      found, [&](SymbolId one) { return !one.in(linker_.tree).is_callable(); });
  if (type == found.end() || found.front().file != found.back().file) return std::nullopt;
  return *type;
}

Body* CppBodies::helper_named(FileId file, std::string_view name) {
  enter(file);
  const std::optional<SymbolId> meant = symbol_named(name);
  if (!meant || helpers_.definitions_of(*meant).empty()) return nullptr;
  return &linker_.body(meant->file, meant->symbol);
}

Fixture CppBodies::fixture_named(FileId file, std::string_view name) {
  enter(file);
  Fixture fixture;
  const std::optional<SymbolId> meant = symbol_named(bare_name(name));
  if (!meant) return fixture;
  for (const SymbolId record : graph_.lineage(*meant)) {
    if (!record.in(linker_.tree).is_record() || helpers_.definitions_of(record).empty()) continue;
    fixture.classes.push_back(&linker_.body(record.file, record.symbol));
    const std::vector<Symbol>& symbols = linker_.tree.files[record.file].facts.cpp->symbols;
    const int last_line = symbols[record.symbol].end_line;
    for (int i = record.symbol + 1; i < std::ssize(symbols) && symbols[i].line <= last_line; ++i) {
      if (symbols[i].parent != record.symbol || !is_lifecycle(symbols[i])) continue;
      for (const SymbolId method : helpers_.definitions_of({record.file, i}))
        fixture.methods.push_back(&linker_.body(method.file, method.symbol));
    }
  }
  return fixture;
}

}  // namespace assay::analyze::tests
