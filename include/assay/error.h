#pragma once

#include <stdexcept>

namespace assay {

/// A failure whose message names the cause and can be shown to a user as it is.
class [[gnu::visibility("default")]] Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace assay
