#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "analyze/tests/bodies.h"
#include "model/cpp_tests.h"

namespace assay::analyze::tests {

/// A mark that keeps tests, or a part of them, from running.
struct Skip {
  // clang-format off
  /// A test with several has the first.
  enum class Kind : uint8_t {
    kAlways, kOverridden, kHidden, kExpectedFailure, kDevice, kConditional, kGradient, kNone
  };
  // clang-format on

  Kind kind = Kind::kNone;
  FileId file = 0;
  int line = 0;
  std::string symbol;
  std::string_view marker;
  std::string_view reason;
  Devices needed = 0;
  int tests = 0;
};

/// What the tests of one class share.
struct Fixture {
  std::vector<Body*> classes;  ///< The class and its bases, in the order of method lookup.
  std::vector<Body*> methods;  ///< What the framework runs around each test.
  bool has_unseen_base = false;
};
inline const Fixture kNoFixture;

struct TestCase {
  /// What fails it besides an assertion: nothing, a noted failure or an exit, or also its result.
  enum class Verdict : uint8_t { kAssertions, kFailures, kStatus };

  FileId file = 0;
  int line = 0;
  int end_line = 0;
  std::string_view name;
  std::string suite;
  std::string_view framework;
  bool is_empty = false;
  bool is_inherited = false;
  bool only_runs = false;
  Verdict verdict = Verdict::kAssertions;
  Skip::Kind skip = Skip::Kind::kNone;
  Devices needed = 0;  ///< Without these it checks nothing.

  Body* body = nullptr;
  const Fixture* fixture = &kNoFixture;

  Conduct conduct;
  Devices devices = 0;  ///< Where it runs.
};

/// The frameworks of tests that follow none that is known.
constexpr std::string_view kOwnHarness = "other";
constexpr std::string_view kProgram = "program";

struct TestCases {
  std::vector<TestCase> all;
  std::vector<Skip> skips;
  std::deque<Fixture> fixtures;
  std::deque<MacroBody> expanded_heads;  ///< What wrappers of test macros expand to.
  std::deque<Body> unseen_bodies;
  std::unordered_set<const Body*> overridden;  ///< The methods that a subclass replaces.

  /// Applies the skip at this position to a test.
  void apply(size_t skip, TestCase& test) {
    ++skips[skip].tests;
    test.needed |= skips[skip].needed;
    if (skips[skip].kind < test.skip && skips[skip].kind != Skip::Kind::kGradient) {
      test.skip = skips[skip].kind;
    }
  }
};

}  // namespace assay::analyze::tests
