#pragma once

namespace assay {

struct Document {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
