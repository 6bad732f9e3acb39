#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "link/context.h"
#include "link/tests/targets.h"
#include "link/tests/vocabulary.h"
#include "model/uses.h"

namespace assay::link::tests {

/// What is known of a body's own code, or of all that a test reaches.
struct Conduct {
  int assertions = 0;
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

  FileId file = 0;
  int owner = -1;
  bool is_read = false;
  Body* self = nullptr;  ///< For Python, the class around it.
  Conduct conduct;
  std::vector<Call> calls;
  std::vector<MethodCall> method_calls;
  std::vector<Link> links;
  std::vector<Body*> apis;  ///< The product's Python code that it calls.

  int last_test = -1;       ///< The last test that reached it.
  Devices last_needed = 0;  ///< What that test needed to get here.
};

/// What the parts of the pass share.
struct Linker {
  const Context& context;
  const Tree& tree;
  Vocabulary vocabulary;
  Targets targets;
  std::unordered_map<uint64_t, Body> bodies;

  explicit Linker(const Context& of);

  /// Its address never changes.
  Body& body(FileId file, int owner);
  /// Null for a file that has none.
  const Uses* uses_of(FileId file) const;
  Devices needed_by(const Uses& uses, uint32_t requirement);
  /// Takes in a string: it may name a registration or a device.
  void read_string(const Uses& uses, const Use& use, Body& body);
};

}  // namespace assay::link::tests
