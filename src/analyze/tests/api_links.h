#pragma once

#include <unordered_map>
#include <vector>

#include "analyze/tests/anchors.h"
#include "analyze/tests/python_bodies.h"

namespace assay::analyze::tests {

/// Follows tests into the product's Python code, and on to the operators that it calls.
class ApiLinks {
 public:
  ApiLinks(Linker& linker, PythonBodies& python) : linker_(linker), python_(python) {}

  /// Adds the operators that the function or class calls itself to `links`.
  void call(Body& api, const Witness& witness, std::vector<Link>& links);
  /// Links the operators that lie further down.
  void finish(Anchors& anchors);

 private:
  const std::vector<Link>& operators_of(Body& api);
  /// Says whether the witness is the body's first, or adds a device or a gradient check.
  bool reach(Body& body, const Witness& witness);

  Linker& linker_;
  PythonBodies& python_;
  std::unordered_map<const Body*, std::vector<Link>> operators_;
  std::unordered_map<const Body*, Witness> witnesses_;
  std::vector<Body*> queue_;
};

}  // namespace assay::analyze::tests
