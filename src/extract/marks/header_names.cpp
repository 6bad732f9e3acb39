#include "extract/marks/header_names.h"

#include "support/text.h"

namespace assay::extract {

void add_header_names(std::string_view text, std::vector<std::string>& names) {
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    size_t first = dot;
    size_t end = dot + 1;
    while (end < text.size() && is_word_char(text[end])) ++end;
    if (!is_one_of(text.substr(dot, end - dot), {".h", ".hh", ".hpp", ".hxx", ".cuh"})) continue;
    while (first > 0 && (is_word_char(text[first - 1]) || text[first - 1] == '-')) --first;
    names.emplace_back(text.substr(first, end - first));
  }
}

}  // namespace assay::extract
