#include "model/document_body.h"

#include <algorithm>

#include "support/text.h"

namespace assay {

std::string fold(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kPlain[] = {
      {"、", ","}, {"。", ";"},     {"“", "\""},     {"”", "\""},    {"‘", "'"}, {"’", "'"},
      {"−", "-"},  {"\u3000", " "}, {"\u00a0", " "}, {"\u200b", ""}, {"**", ""}, {"\\_", "_"}};
  std::string folded;
  while (!text.empty()) {
    const auto byte = [&](size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto* plain = std::end(kPlain);
    if (!is_word_char(text.front())) {
      plain = std::ranges::find_if(kPlain, [&](auto& p) { return text.starts_with(p.first); });
    }
    // U+FF01 to U+FF5E mirror ASCII from '!' to '~'.
    const int wide =
        text.size() >= 3 && byte(0) == 0xEF ? (byte(1) - 0xBC) * 64 + byte(2) - 0x80 : 0;
    if (plain != std::end(kPlain)) {
      folded += plain->second;
      text.remove_prefix(plain->first.size());
    } else if (wide >= 1 && wide <= 0x5E) {
      folded += static_cast<char>(' ' + wide);
      text.remove_prefix(3);
    } else {
      folded += text.front();
      text.remove_prefix(1);
    }
  }
  return std::string(trim(folded));
}

bool is_claims_label(std::string_view fence_label) {
  return is_one_of(fence_label, {"assay", "assay-claims", "toml assay"});
}

}  // namespace assay
