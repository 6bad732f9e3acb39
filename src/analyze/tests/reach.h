#pragma once

#include <vector>

#include "analyze/tests/python_bodies.h"
#include "analyze/tests/test_case.h"

namespace assay::analyze::tests {

/// Follows each test through its fixtures, helpers and inherited methods.
class Reach {
 public:
  /// `has_tests` is by file. The other files are a harness, which names every device and many
  /// operators whatever the test.
  Reach(Linker& linker, PythonBodies& python, const std::vector<bool>& has_tests)
      : linker_(linker), python_(python), has_tests_(has_tests) {}

  /// Sets the test's conduct and devices. Its file's path confines it to `path_devices`, if any.
  void follow(TestCase& test, Devices path_devices);

  // Of the last test.
  std::vector<Link> links;
  std::vector<Body*> apis;

 private:
  void visit(Body& body, Devices needed, Conduct& conduct, int depth);
  void take_in(const Body& body, Devices needed, Conduct& conduct);
  void call_method(const Body& caller, const Body::MethodCall& call, Devices needed,
                   Conduct& conduct, int depth);
  void set_devices(TestCase& test, Devices path_devices) const;

  Linker& linker_;
  PythonBodies& python_;
  const std::vector<bool>& has_tests_;
  const Fixture* fixture_ = nullptr;
  int number_ = 0;
  int visits_ = 0;
};

}  // namespace assay::analyze::tests
