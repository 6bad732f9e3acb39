#pragma once

namespace assay {

struct CppTests {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
