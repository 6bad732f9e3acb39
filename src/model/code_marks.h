#pragma once

namespace assay {

struct CodeMarks {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
