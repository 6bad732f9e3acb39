#include "analyze/tests/bodies.h"

#include "model/cpp_structure.h"
#include "model/cpp_tests.h"
#include "model/python_module.h"

namespace assay::analyze::tests {
namespace {

/// Only the innermost conditions around a use are looked at.
constexpr int kMostRequirements = 32;

}  // namespace

void Conduct::add_call(const Meaning& meaning, int count, Devices needed) {
  may_assert |= meaning.has(Meaning::kPossibleAssertion) && !meaning.has(Meaning::kAssertion);
  checks_gradient |= meaning.has(Meaning::kGradientCheck);
  runs_everywhere |= meaning.has(Meaning::kRunsEverywhere);
  if (!meaning.has(Meaning::kAssertion)) return;
  assertions += count;
  assertions_need |= needed;
  asserts_anywhere |= needed == 0;
}

Linker::Linker(const Context& of)
    : context(of),
      tree(of.tree),
      vocabulary(of.config["tests"]),
      targets(of, vocabulary),
      macros(of),
      bodies_(tree.files.size()) {
  for (const File& file : tree.files) subjects.push_back(subject_of(file.path));
}

std::span<Body> Linker::bodies_of(FileId file) {
  std::vector<Body>& bodies = bodies_[file];
  if (!bodies.empty() || uses_of(file) == nullptr) return bodies;
  const SyntaxFacts& facts = tree.files[file].facts;
  bodies.resize(1 + (facts.python ? facts.python->symbols.size()
                                  : facts.cpp->symbols.size() + facts.cpp_tests->bodies.size()));
  for (int owner = -1; Body & body : bodies) {
    body.file = file;
    body.owner = owner++;
  }
  return bodies;
}

const Uses* Linker::uses_of(FileId file) const {
  const SyntaxFacts& facts = tree.files[file].facts;
  if (facts.python) return &facts.python->uses;
  return facts.cpp && facts.cpp_tests ? &facts.cpp_tests->uses : nullptr;
}

Devices Linker::needed_by(const Uses& uses, uint32_t requirement) {
  Devices needed = 0;
  for (int i = 0; requirement != 0 && i < kMostRequirements; ++i) {
    const std::string_view predicate = uses.text(uses.requirements[requirement].name);
    needed |= vocabulary.of(last_name(predicate)).needed | vocabulary.of(predicate).needed;
    requirement = uses.requirements[requirement].outer;
  }
  return needed;
}

void Linker::read_string(const Uses& uses, const Use& use, Body& body) {
  const std::string_view value = uses.text(use.value);
  body.conduct.named |= vocabulary.of(value).named;
  const std::span<const Link> links = targets.registered_as(value);
  if (links.empty()) return;
  const std::string_view key = last_name(uses.text(use.name != 0 ? use.name : use.callee));
  const bool is_declared = vocabulary.of(key).has(Meaning::kOperatorKey);
  const LinkKind otherwise = is_compound(value) ? LinkKind::kString : LinkKind::kMention;
  for (const Link& link : links) {
    body.links.push_back({link.target, is_declared ? link.kind : otherwise});
  }
}

}  // namespace assay::analyze::tests
