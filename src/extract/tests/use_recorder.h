#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/uses.h"

namespace assay::extract {

/// Names are cut to this many bytes, as each is copied for much that it encloses.
constexpr size_t kLongestText = 400;

/// Builds Uses: stores each text once and merges the repeats within a body.
class UseRecorder {
 public:
  uint32_t intern(std::string_view text);
  uint32_t require(std::string_view predicate, uint32_t outer);
  void add(const Use& use);
  Uses finish();

 private:
  uint32_t& slot_of(std::string_view text);

  Uses uses_;
  /// Open addressing over the texts; a node-based map doubled the time to read a file.
  std::vector<uint32_t> slots_ = std::vector<uint32_t>(256);
  std::vector<uint32_t> latest_{0};  ///< By text: one past its latest use.
};

/// Whether a literal is one word that could name an operator, a type or a device.
bool is_name_like(std::string_view literal);

/// Whether a test's text says, as in a comment, that it only has to compile or to finish.
bool says_running_is_enough(std::string_view source);

}  // namespace assay::extract
