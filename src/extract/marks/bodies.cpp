#include "extract/marks/bodies.h"

namespace assay::extract {

std::vector<Body> outermost_bodies(const TokenizedFile& file, const ParsedFile& parsed) {
  std::vector<Body> bodies;
  size_t done = 0;
  for (size_t i = 0; i < parsed.spans.size(); ++i) {
    const SymbolTokens& span = parsed.spans[i];
    if (!parsed.structure.symbols[i].is_callable() || span.body >= span.end) continue;
    if (span.first < done || file.code[span.body].is_disabled) continue;
    bodies.push_back({static_cast<int>(i), span.first, span.body, span.end});
    done = span.end;
  }
  return bodies;
}

}  // namespace assay::extract
