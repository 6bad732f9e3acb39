#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyze/context.h"
#include "analyze/tests/targets.h"
#include "analyze/tests/vocabulary.h"
#include "model/uses.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze::tests {

/// What is known of a body's own code, or of all that a test reaches.
struct Conduct {
  int assertions = 0;
  int failures = 0;         ///< See Use::Kind. They count only for a test with no framework.
  int failing_returns = 0;  ///< These also need the test to return a status.
  bool returns_result = false;
  bool may_assert = false;  ///< It calls something unseen that could.
  bool has_calls = false;
  bool checks_gradient = false;
  bool runs_everywhere = false;
  bool asserts_anywhere = false;  ///< Some assertion needs no device.
  Devices assertions_need = 0;
  Devices named = 0;

  /// Takes in a call that is not followed.
  void add_call(const Meaning& meaning, int count, Devices needed);
};

struct Body;

/// A Python class with its bases.
struct Lineage {
  std::vector<Body*> classes;  ///< In the order of method lookup.
  bool has_unseen_base = false;
  bool is_test_case = false;  ///< Some base from outside the tree may be unittest's.
};

/// A function, class, macro or test, with its uses resolved once.
struct Body {
  struct Call {
    Body* callee;
    Devices needed;
  };
  /// A method of `self`, which depends on the class that runs the test.
  struct MethodCall {
    std::string_view name;
    const Meaning* meaning;
    const Use* use;
    Devices needed;
    bool is_super;
  };

  struct Member {
    std::string_view name;
    Body* body;
  };

  FileId file = 0;
  int owner = -1;
  bool is_read = false;
  Body* self = nullptr;  ///< For Python, the class around it.
  Conduct conduct;
  std::vector<Call> calls;
  std::vector<MethodCall> method_calls;
  std::vector<Link> links;
  std::vector<Body*> apis;           ///< The product's Python code that it calls.
  std::vector<Member> members;       ///< See PythonBodies::members.
  const Lineage* lineage = nullptr;  ///< See PythonBodies::lineage.

  /// Its marks in TestCases::skips, once they have been looked for.
  int first_skip = -1;
  int skip_count = 0;

  int last_test = -1;       ///< The last test that reached it.
  Devices last_needed = 0;  ///< What that test needed to get here.
};

/// What the parts of the pass share.
struct Linker {
  const Context& context;
  const Tree& tree;
  Vocabulary vocabulary;
  Targets targets;
  resolve::MacroTable macros;
  std::vector<std::string> subjects;  ///< The subject_of each file.

  explicit Linker(const Context& of);

  /// That of the top level, then one for each owner of uses. Their addresses never change.
  std::span<Body> bodies_of(FileId file);
  Body& body(FileId file, int owner) { return bodies_of(file)[owner + 1]; }
  /// Null for a file that has none.
  const Uses* uses_of(FileId file) const;
  Devices needed_by(const Uses& uses, uint32_t requirement);
  /// Takes in a string: it may name a registration or a device.
  void read_string(const Uses& uses, const Use& use, Body& body);

 private:
  std::vector<std::vector<Body>> bodies_;  ///< By file; made on first need.
};

}  // namespace assay::analyze::tests
