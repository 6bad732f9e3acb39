#include "model/provenance.h"

#include <algorithm>

#include <re2/re2.h>

#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "extract/provenance/legal_notices.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

bool is_array_of_data(const TokenizedFile& file, const ParsedFile& parsed) {
  constexpr size_t kLeastLiterals = 1000;
  constexpr size_t kOneOtherIn = 50;
  const auto is_literal = [](const Token& token) {
    return token.kind == TokenKind::kNumber || token.kind == TokenKind::kString;
  };
  const auto is_function = [](const Symbol& symbol) {
    return symbol.is_callable() && symbol.has(Symbol::kDefinition);
  };
  if (std::ranges::any_of(parsed.structure.symbols, is_function)) return false;
  const auto literals = static_cast<size_t>(std::ranges::count_if(file.code, is_literal));
  if (literals < kLeastLiterals) return false;
  // Distinct, since each element may be wrapped in the same cast.
  ViewSet words;
  for (const Token& token : file.code) {
    if (!is_literal(token) && token.kind != TokenKind::kPunctuation) words.insert(token.text);
  }
  return words.size() * kOneOtherIn <= literals;
}

std::string opening_of_licence(std::string_view text) {
  constexpr size_t kLetters = 120;
  std::string letters;
  for (size_t at = 0; at < text.size() && letters.size() < kLetters; ++at) {
    if (is_letter(text[at])) letters += text[at];
  }
  letters = to_lower(letters);
  // The Apache licence comes as its full text or as a short notice.
  const bool is_apache =
      contains(letters, "apachelicense") || letters.starts_with("licensedtotheapache");
  return is_apache ? "apache" : letters;
}

std::vector<OriginAttribute> read_attributes(std::string_view text) {
  static const RE2 pattern(R"re(\s*(?:"([^"]+)"|([^#\s]\S*)))re", RE2::Latin1);
  static const RE2 attribute(R"(\s([-!]?)linguist-(generated|vendored)(=\S*)?)", RE2::Latin1);
  std::vector<OriginAttribute> attributes;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    re2::StringPiece rest(line);
    std::string quoted;
    std::string bare;
    if (!RE2::Consume(&rest, pattern, &quoted, &bare)) continue;
    std::string sign;
    std::string name;
    std::string value;
    while (RE2::FindAndConsume(&rest, attribute, &sign, &name, &value)) {
      using enum OriginAttribute::Kind;
      attributes.push_back({number, quoted + bare, name == "generated" ? kGenerated : kVendored,
                            sign.empty() && value != "=false"});
    }
  }
  return attributes;
}

}  // namespace

Provenance extract_cpp_provenance(const TokenizedFile& file, const ParsedFile& parsed) {
  std::string opening;
  for (const Comment& comment : file.comments) {
    if (comment.next_token != 0) break;
    opening.append(comment.text).push_back('\n');
  }
  // Most files of a project open with the same words.
  thread_local std::string last_opening;
  thread_local std::vector<LegalNotice> last_notices;
  if (opening != last_opening) {
    last_notices = read_legal_notices(opening);
    last_opening = std::move(opening);
  }
  return {.notices = last_notices, .is_data = is_array_of_data(file, parsed)};
}

std::shared_ptr<Provenance> extract_provenance(std::string_view text, Format format) {
  if (format == Format::kGitattributes)
    return std::make_shared<Provenance>(Provenance{.attributes = read_attributes(text)});
  if (format != Format::kLicense) return nullptr;
  return std::make_shared<Provenance>(
      Provenance{.opening = opening_of_licence(text), .notices = read_legal_notices(text)});
}

}  // namespace assay::extract
