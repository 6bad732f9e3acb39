#pragma once

namespace assay {

struct CommentFacts {
  void serialize(auto& /*archive*/) {}
};

}  // namespace assay
