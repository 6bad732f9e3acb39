#include "extract/cpp/tokens.h"

namespace assay::extract {

std::vector<TokenizedFile> tokenize(std::span<const std::string_view> sources) {
  return std::vector<TokenizedFile>(sources.size());
}

}  // namespace assay::extract
