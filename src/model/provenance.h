#pragma once

#include <string>

namespace assay {

/// What a blob says about who wrote it.
struct Provenance {
  std::string opening;  ///< Its first letters, in lower case.

  void serialize(auto& archive) { archive(opening); }
};

}  // namespace assay
