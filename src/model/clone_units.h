#pragma once

namespace assay {

struct CloneUnits {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
