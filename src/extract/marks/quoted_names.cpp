#include <algorithm>
#include <set>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {

void find_quoted_names(const Scanner& code, CodeMarks& found) {
  std::set<std::string_view> names;
  for (const Token& token : code.file.code) {
    if (token.kind != TokenKind::kString || token.text.size() < 3) continue;
    const std::string_view text = token.text.substr(1, token.text.size() - 2);
    if (is_lower(text.front()) && std::ranges::all_of(text, is_word_char) && contains(text, "_"))
      names.insert(text);
  }
  for (const std::string_view name : names) found.quoted_names.append(name).push_back(' ');
}

}  // namespace assay::extract
