#pragma once

namespace assay {

struct PythonModule {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
