#pragma once

namespace assay {

struct YamlFacts {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
