#include "extract/cpp/tokens.h"

namespace assay::extract {

std::vector<std::span<const Token>> split_arguments(std::span<const Token> tokens) {
  std::vector<std::span<const Token>> arguments;
  if (tokens.empty()) return arguments;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    depth += nesting_step(tokens[at]);
    if (depth > 0 || !tokens[at].is(",")) continue;
    arguments.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  arguments.push_back(tokens.subspan(start));
  return arguments;
}

}  // namespace assay::extract
