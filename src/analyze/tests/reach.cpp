#include "analyze/tests/reach.h"

#include <algorithm>

namespace assay::analyze::tests {
namespace {

// Past either limit, a test that has shown no assertion has an unknown number.
constexpr int kDeepestHelper = 16;
constexpr int kMostVisits = 2000;

void count_failures(TestCase& test) {
  if (test.verdict == TestCase::Verdict::kAssertions) return;
  Conduct& conduct = test.conduct;
  const Conduct& own = test.body->conduct;
  int failures = conduct.failures;
  // What a helper returns fails nothing unless the test can return a failure too.
  if (test.verdict == TestCase::Verdict::kStatus &&
      (own.returns_result || own.failing_returns > 0)) {
    failures += conduct.failing_returns;
    conduct.may_assert = true;
  }
  conduct.assertions += failures;
  conduct.asserts_anywhere |= failures > 0;
}

}  // namespace

void Reach::follow(TestCase& test, Devices path_devices) {
  fixture_ = test.fixture;
  ++number_;
  visits_ = 0;
  links.clear();
  apis.clear();
  Conduct around;
  for (Body* owner : fixture_->classes) {
    owner->last_test = number_;
    owner->last_needed = 0;
    take_in(*owner, 0, around);
  }
  visit(*test.body, 0, test.conduct, 0);
  count_failures(test);
  for (Body* method : fixture_->methods) visit(*method, 0, around, 0);
  test.conduct.named |= around.named;
  test.conduct.checks_gradient |= around.checks_gradient;
  set_devices(test, path_devices);
  test.conduct.may_assert |= around.assertions > 0 || around.may_assert;
}

void Reach::take_in(const Body& body, Devices needed, Conduct& conduct) {
  const Conduct& own = body.conduct;
  conduct.assertions += own.assertions;
  conduct.failures += own.failures;
  conduct.failing_returns += own.failing_returns;
  conduct.may_assert |= own.may_assert;
  conduct.has_calls |= own.has_calls;
  conduct.checks_gradient |= own.checks_gradient;
  conduct.runs_everywhere |= own.runs_everywhere;
  if (own.assertions > 0) {
    conduct.assertions_need |= needed | own.assertions_need;
    conduct.asserts_anywhere |= needed == 0 && own.asserts_anywhere;
  }
  if (!has_tests_[body.file]) return;
  conduct.named |= own.named;
  links.insert(links.end(), body.links.begin(), body.links.end());
  apis.insert(apis.end(), body.apis.begin(), body.apis.end());
}

void Reach::visit(Body& body, Devices needed, Conduct& conduct, int depth) {
  const bool is_repeat = body.last_test == number_;
  // A body is worth a second visit only by a way that needs other devices.
  if (is_repeat && (body.last_needed == 0 || (needed != 0 && (needed & ~body.last_needed) == 0))) {
    return;
  }
  if (depth > kDeepestHelper || ++visits_ > kMostVisits) {
    conduct.may_assert = true;
    return;
  }
  body.last_test = number_;
  body.last_needed = is_repeat && needed != 0 ? body.last_needed | needed : needed;
  const int counted = conduct.assertions;
  take_in(body, needed, conduct);
  for (const Body::Call& call : body.calls) {
    visit(*call.callee, needed | call.needed, conduct, depth + 1);
  }
  for (const Body::MethodCall& call : body.method_calls) {
    call_method(body, call, needed | call.needed, conduct, depth + 1);
  }
  if (is_repeat) conduct.assertions = counted;
}

void Reach::call_method(const Body& caller, const Body::MethodCall& call, Devices needed,
                        Conduct& conduct, int depth) {
  std::span<Body* const> classes = fixture_->classes;
  bool has_unseen_base = fixture_->has_unseen_base;
  if (caller.self != nullptr && std::ranges::count(classes, caller.self) == 0) {
    const Lineage& lineage = python_.lineage(*caller.self);
    classes = lineage.classes;
    has_unseen_base = lineage.has_unseen_base;
  }
  if (call.is_super) {
    const auto own = std::ranges::find(classes, caller.self);
    classes = {own == classes.end() ? own : own + 1, classes.end()};
  }
  Body* method = python_.find_method(classes, call.name);
  const bool is_known =
      call.meaning->has(Meaning::kAssertion) || call.meaning->has(Meaning::kGradientCheck);
  const bool is_followed = method != nullptr &&
                           linker_.tree.files[method->file].role == Role::kTest &&
                           (!is_known || has_tests_[method->file]);
  if (is_followed) {
    visit(*method, needed, conduct, depth);
  } else if (call.use->kind == Use::Kind::kCall) {
    conduct.add_call(*call.meaning, call.use->count, needed);
    conduct.may_assert |= !is_known && (method != nullptr || has_unseen_base);
  }
}

void Reach::set_devices(TestCase& test, Devices path_devices) const {
  const Conduct& conduct = test.conduct;
  if (!conduct.asserts_anywhere && !conduct.may_assert) test.needed |= conduct.assertions_need;
  if (test.is_empty || test.skip == Skip::Kind::kAlways) return;
  const Devices confined = test.needed | path_devices;
  test.devices = confined | conduct.named;
  if (confined == 0 && (conduct.named == 0 || conduct.runs_everywhere)) {
    test.devices |= linker_.vocabulary.default_devices();
  }
}

}  // namespace assay::analyze::tests
