#pragma once

#include <optional>
#include <vector>

#include "analyze/tests/bodies.h"
#include "model/rows.h"

namespace assay::analyze::tests {

/// A test, or a test file as a whole, that a link starts from.
struct Witness {
  FileId file = 0;
  int line = 0;
  std::optional<size_t> test;
  Devices devices = 0;
  bool checks_gradient = false;
};

/// The sum of the links to one target.
struct Anchor {
  std::optional<LinkKind> kind;  ///< The strongest.
  Witness witness;               ///< Of the strongest, and the first among equals.
  int tests = 0;
  int weak_rows = 0;
  Devices devices = 0;
  Devices own_devices = 0;  ///< Of the tests that declare it.
  bool checks_gradient = false;
  std::optional<TargetId> forward;  ///< Set for a gradient.
  bool is_gradient = false;
};

/// Writes links, and sums them up by target.
class Anchors {
 public:
  Anchors(Linker& linker, Rows& rows) : linker_(linker), rows_(rows) {}

  void add(const Link& link, const Witness& witness);
  /// Whether any link from this file has reached the target. Links come file by file.
  bool is_linked_from(FileId file, TargetId target) const;
  Anchor& operator[](TargetId target);
  /// Lets `abs_coo` and `abs_grad` share in the tests of `abs`.
  void link_variants();
  void write();

 private:
  void link_variant(TargetId id, const std::vector<std::string>& gradients,
                    const std::vector<std::string>& variants);

  Linker& linker_;
  Rows& rows_;
  std::vector<Anchor> anchors_;
  std::vector<std::optional<FileId>> last_files_;
};

}  // namespace assay::analyze::tests
