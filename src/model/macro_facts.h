#pragma once

namespace assay {

struct MacroFacts {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
