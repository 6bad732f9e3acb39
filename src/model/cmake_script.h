#pragma once

namespace assay {

struct CMakeScript {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
