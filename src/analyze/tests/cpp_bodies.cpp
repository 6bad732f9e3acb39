#include "analyze/tests/cpp_bodies.h"

#include <algorithm>
#include <limits>

#include "model/cpp_tests.h"
#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

/// A name with more declarations than this is not resolved.
constexpr size_t kMostNamesakes = 200;
/// A helper's name stands for each of its definitions in sight, up to so many.
constexpr size_t kMostHelpers = 24;
constexpr size_t kMostFixtureClasses = 16;
constexpr uint8_t kDeepestInclude = 4;
constexpr uint8_t kOutOfSight = kDeepestInclude + 1;

bool has_body(const Symbol& symbol) {
  return symbol.kind == SymbolKind::kMacro ||
         ((symbol.is_callable() || symbol.is_record()) && symbol.has(Symbol::kDefinition) &&
          !symbol.has(Symbol::kMacroHead));
}

bool is_linkable(const Symbol& symbol) {
  if (symbol.is_record()) return symbol.has(Symbol::kDefinition);
  return symbol.is_callable() && symbol.access != Access::kPrivate &&
         !symbol.has(Symbol::kConstructor);
}

}  // namespace

bool serves_tests(const File& file) {
  return file.role == Role::kTest ||
         (file.role == Role::kSource && contains(to_lower(file_name(file.path)), "test"));
}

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

CppBodies::CppBodies(Linker& linker)
    : linker_(linker),
      file_(std::numeric_limits<FileId>::max()),
      include_depths_(linker.tree.files.size(), kOutOfSight) {
  for (FileId id = 0; id < linker.tree.files.size(); ++id) {
    const File& file = linker.tree.files[id];
    if (!file.facts.cpp || !file.facts.cpp_tests) continue;
    const bool is_helper =
        serves_tests(file) && (is_header(file.path) || file.facts.cpp_tests->bodies.empty());
    const bool is_product = !is_helper && file.role == Role::kSource && is_header(file.path);
    if (!is_helper && !is_product) continue;
    for (int i = 0; const Symbol& symbol : file.facts.cpp->symbols) {
      if (is_helper ? has_body(symbol) : is_linkable(symbol)) {
        (is_helper ? shared_helpers_ : product_)[symbol.name].push_back({id, i});
      }
      ++i;
    }
  }
}

const Symbol& CppBodies::symbol_of(const Declared& declared) const {
  return linker_.tree.files[declared.file].facts.cpp->symbols[declared.symbol];
}

void CppBodies::enter(FileId file) {
  if (file == file_) return;
  file_ = file;
  own_helpers_ = {};
  for (int i = 0; const Symbol& symbol : linker_.tree.files[file].facts.cpp->symbols) {
    if (has_body(symbol)) own_helpers_[symbol.name].push_back({file, i});
    ++i;
  }
  for (const FileId seen : in_sight_) include_depths_[seen] = kOutOfSight;
  in_sight_ = {file};
  include_depths_[file] = 0;
  for (size_t next = 0; next < in_sight_.size(); ++next) {
    const FileId includer = in_sight_[next];
    if (include_depths_[includer] == kDeepestInclude) break;
    for (const resolve::IncludeEdge& edge : linker_.context.includes->includes[includer]) {
      if (include_depths_[edge.target] != kOutOfSight) continue;
      include_depths_[edge.target] = include_depths_[includer] + 1;
      in_sight_.push_back(edge.target);
    }
  }
}

std::vector<CppBodies::Declared> CppBodies::find_helpers(std::string_view name) const {
  if (const auto* own = own_helpers_.find(name)) return *own;
  const auto* shared = shared_helpers_.find(name);
  if (shared == nullptr || shared->size() > kMostNamesakes) return {};
  if (shared->size() == 1 && is_compound(name) && !product_.find(name)) return *shared;
  std::vector<Declared> helpers;
  for (const Declared& helper : *shared) {
    // A definition is in sight through its header, which has the same stem.
    const std::string& path = linker_.tree.files[helper.file].path;
    const std::string base = path.substr(0, path.size() - extension(path).size());
    const auto is_seen = [&](const char* ending) {
      const std::optional<FileId> header = linker_.tree.find(base + ending);
      return header && include_depths_[*header] != kOutOfSight;
    };
    if (include_depths_[helper.file] != kOutOfSight || is_seen(".h") || is_seen(".hpp")) {
      helpers.push_back(helper);
    }
  }
  return helpers;
}

/// Links to the declaration that the fewest includes lead to. A method also needs the file to name
/// its class, and a name with two such declarations is left alone.
void CppBodies::link_symbol(std::string_view name, std::vector<Link>& links) {
  const bool is_member = name.starts_with('.');
  const auto* found = product_.find(last_name(name));
  if (found == nullptr || found->size() > kMostNamesakes) return;
  const Declared* best = nullptr;
  uint8_t best_depth = kDeepestInclude;
  bool is_ambiguous = false;
  for (const Declared& declared : *found) {
    const uint8_t depth = include_depths_[declared.file];
    if (depth > best_depth) continue;
    const Symbol& symbol = symbol_of(declared);
    if (symbol.kind == SymbolKind::kMethod
            ? (!is_member && !symbol.has(Symbol::kStatic)) || !own_names_.find(class_of(symbol))
            : is_member) {
      continue;
    }
    if (best == nullptr || depth < best_depth) {
      best = &declared;
      best_depth = depth;
      is_ambiguous = false;
    }
    is_ambiguous |= symbol.qualified_name != symbol_of(*best).qualified_name;
  }
  if (best == nullptr || is_ambiguous) return;
  const std::string& subject = linker_.subjects[file_];
  const bool is_subject =
      subject == linker_.subjects[best->file] || subject == fold_name(symbol_of(*best).name);
  links.push_back({linker_.targets.of_symbol(best->file, best->symbol),
                   is_subject ? LinkKind::kSubject : LinkKind::kUse});
}

void CppBodies::read_name(const Uses& uses, const Use& use, Resolved& resolved, Body& body) {
  const std::string_view name = last_name(uses.text(use.name));
  if (resolved.meaning == nullptr) {
    resolved.meaning = &linker_.vocabulary.of(name);
    resolved.is_check = checks_.contains(uses.text(use.name));
    for (const Declared& helper : find_helpers(name)) {
      if (helper.file != file_ && resolved.meaning->has(Meaning::kAssertion)) continue;
      resolved.helpers.push_back(&linker_.body(helper.file, helper.symbol));
    }
    const std::span<const Link> links = linker_.targets.implemented_by(name);
    resolved.links.assign(links.begin(), links.end());
    if (!own_helpers_.find(name)) link_symbol(uses.text(use.name), resolved.links);
  }
  const Meaning& meaning = *resolved.meaning;
  const bool is_call = use.kind == Use::Kind::kCall;
  body.conduct.named |= meaning.named;
  body.conduct.has_calls |= is_call;
  body.conduct.checks_gradient |= meaning.has(Meaning::kGradientCheck);
  body.links.insert(body.links.end(), resolved.links.begin(), resolved.links.end());
  if (resolved.is_check && is_call) {
    body.conduct.add_call({.traits = meaning.traits | 1U << Meaning::kAssertion}, use.count, 0);
    // The file's own macro may also be what calls the code under test.
    for (const Body* helper : resolved.helpers) {
      if (helper->file == file_)
        body.links.insert(body.links.end(), helper->links.begin(), helper->links.end());
    }
  } else if (resolved.helpers.size() > kMostHelpers) {
    body.conduct.may_assert = true;
  } else if (!resolved.helpers.empty()) {
    for (Body* helper : resolved.helpers) body.calls.push_back({helper, 0});
    // A helper may report a failure in a way that is not known.
    body.conduct.may_assert |=
        resolved.helpers[0]->file != file_ || meaning.has(Meaning::kAssertion);
  } else if (is_call) {
    body.conduct.add_call(meaning, use.count, 0);
  } else {
    body.conduct.may_assert |= meaning.has(Meaning::kAssertion);
  }
}

/// A class that a test makes may have any of its methods called, and those of its bases.
void CppBodies::connect_classes() {
  const std::vector<Symbol>& symbols = linker_.tree.files[file_].facts.cpp->symbols;
  for (int i = 0; i < std::ssize(symbols); ++i) {
    if (symbols[i].kind != SymbolKind::kMethod || !has_body(symbols[i])) continue;
    const int parent = symbols[i].parent;
    std::vector<Declared> owners{{file_, parent}};
    if (parent < 0 || !symbols[parent].is_record()) owners = find_helpers(class_of(symbols[i]));
    const auto owner =
        std::ranges::find_if(owners, [&](auto& d) { return symbol_of(d).is_record(); });
    if (owner == owners.end()) continue;
    linker_.body(owner->file, owner->symbol).calls.push_back({&linker_.body(file_, i), 0});
  }
}

void CppBodies::read_file(FileId file) {
  enter(file);
  const Uses& uses = *linker_.uses_of(file);
  own_names_ = {};
  for (uint32_t i = 1; i < uses.text_count(); ++i) own_names_.insert(uses.text(i));
  std::vector<Resolved> names(uses.text_count());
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

Body* CppBodies::helper_named(FileId file, std::string_view name) {
  enter(file);
  const std::vector<Declared> found = find_helpers(name);
  return found.empty() ? nullptr : &linker_.body(found[0].file, found[0].symbol);
}

std::span<const FileId> CppBodies::in_sight_of(FileId file) {
  enter(file);
  return in_sight_;
}

Fixture CppBodies::fixture_named(FileId file, std::string_view name) {
  enter(file);
  Fixture fixture;
  std::vector<std::string_view> classes{bare_name(name)};
  for (size_t next = 0; next < classes.size() && next < kMostFixtureClasses; ++next) {
    const std::vector<Declared> found = find_helpers(classes[next]);
    const auto record =
        std::ranges::find_if(found, [&](auto& d) { return symbol_of(d).is_record(); });
    if (record == found.end()) continue;
    fixture.classes.push_back(&linker_.body(record->file, record->symbol));
    for (const BaseClass& base : symbol_of(*record).bases) classes.push_back(bare_name(base.name));
    for (int i = 0; const Symbol& symbol : linker_.tree.files[record->file].facts.cpp->symbols) {
      if (has_body(symbol) && is_lifecycle(symbol) && class_of(symbol) == classes[next]) {
        fixture.methods.push_back(&linker_.body(record->file, i));
      }
      ++i;
    }
  }
  return fixture;
}

}  // namespace assay::analyze::tests
