// All sources of a batch stand in one buffer, inside one raw string literal, inside #if 0. The
// preprocessor steps over that literal and sees nothing else; clang_tokenize, which starts a raw
// lexer at any offset, then cuts each source by itself.

#include "extract/cpp/clang_lexer.h"

#include <array>
#include <string>
#include <vector>

#include "assay/error.h"
#include "support/clang_unit.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr const char* kBufferName = "/batch.cpp";
/// Ends whatever a source left open, other than a raw string, before the next source starts.
constexpr std::string_view kSeparator = "\n\n*/\"\n";
constexpr int kMostSplicesInARow = 256;

bool is_lead_byte(char c) { return static_cast<unsigned char>(c) > 0x80; }

bool has_backslash_after_lead_byte(std::string_view source) {
  for (size_t at = source.find('\\', 1); at != std::string_view::npos;
       at = source.find('\\', at + 1)) {
    if (is_lead_byte(source[at - 1])) return true;
  }
  return false;
}

/// In GBK and Shift-JIS a character's second byte can be that of the backslash. It must neither
/// continue a comment nor escape a quote.
void mask_trail_bytes(std::span<char> text) {
  for (size_t at = 0; at + 1 < text.size(); ++at) {
    if (is_lead_byte(text[at]) && text[++at] == '\\') text[at] = '_';
  }
}

/// libclang recurses once for each splice in a row, so a long run is broken up with a space.
void break_splice_runs(std::string& text, size_t from) {
  int run = 0;
  size_t run_end = 0;
  for (size_t at = text.find('\\', from); at != std::string::npos; at = text.find('\\', at + 1)) {
    run = at == run_end ? run + 1 : 1;
    run_end = at + splice_length(std::string_view(text).substr(at));
    if (run % kMostSplicesInARow == 0) text[at] = ' ';
  }
}

/// Returns the buffer, and in `starts` the offset of each source.
std::string pack(std::span<const std::string_view> sources, std::vector<unsigned>& starts) {
  constexpr std::string_view kOpening = "#if 0\nR\"";
  const size_t head_size = kOpening.size() + hex_digest("").size() + 2;
  std::string buffer(head_size, ' ');
  size_t size = 2 * head_size + kSeparator.size();
  for (const std::string_view source : sources) size += source.size() + kSeparator.size();
  buffer.reserve(size);
  for (const std::string_view source : sources) {
    starts.push_back(static_cast<unsigned>(buffer.size()));
    buffer += source;
    if (has_backslash_after_lead_byte(source) && to_valid_utf8(source) != source) {
      mask_trail_bytes(std::span(buffer).subspan(starts.back()));
    }
    break_splice_runs(buffer, starts.back());
    buffer += kSeparator;
  }
  std::string delimiter = hex_digest(buffer);
  while (contains(buffer, ")" + delimiter + "\"")) delimiter = hex_digest(delimiter);
  buffer.replace(0, head_size, std::string(kOpening) + delimiter + "(\n");
  buffer += ")" + delimiter + "\"\n#endif\n";
  return buffer;
}

static_assert(static_cast<int>(RawToken::Kind::kPunctuation) == CXToken_Punctuation &&
              static_cast<int>(RawToken::Kind::kKeyword) == CXToken_Keyword &&
              static_cast<int>(RawToken::Kind::kIdentifier) == CXToken_Identifier &&
              static_cast<int>(RawToken::Kind::kLiteral) == CXToken_Literal &&
              static_cast<int>(RawToken::Kind::kComment) == CXToken_Comment);

void lex_range(CXTranslationUnit unit, unsigned start, size_t size, std::vector<RawToken>& out) {
  CXFile buffer = clang_getFile(unit, kBufferName);
  const CXSourceLocation from = clang_getLocationForOffset(unit, buffer, start);
  const CXSourceLocation to =
      clang_getLocationForOffset(unit, buffer, start + static_cast<unsigned>(size));
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit, clang_getRange(from, to), &tokens, &count);
  out.clear();
  for (const CXToken& token : std::span(tokens, count)) {
    // These fields are the token's kind, place and length. Asking through clang_getTokenExtent
    // costs several times as much as the lexing; the lexer's tests would show a change of layout.
    const unsigned offset = token.int_data[1] - from.int_data;
    if (offset >= size) continue;
    RawToken& raw = out.emplace_back();
    raw.offset = offset;
    raw.length = token.int_data[2];
    raw.kind = static_cast<RawToken::Kind>(token.int_data[0]);
  }
  clang_disposeTokens(unit, tokens, count);
}

}  // namespace

size_t splice_length(std::string_view text) {
  if (!text.starts_with('\\')) return 0;
  const size_t at = text.find_first_not_of(" \t\f\v", 1);
  if (at == std::string_view::npos || (text[at] != '\n' && text[at] != '\r')) return 0;
  const std::string_view ending = text.substr(at, 2);
  return at + (ending == "\r\n" || ending == "\n\r" ? 2 : 1);
}

void lex_with_clang(std::span<const std::string_view> sources,
                    const std::function<void(size_t, std::span<const RawToken>)>& take) {
  std::vector<unsigned> starts;
  const std::string buffer = pack(sources, starts);
  // A fixed target gives the same keywords on every machine, and spares the search for a toolchain.
  const std::array arguments = {"-xc++",     "-std=c++20",   "--target=x86_64-none-elf", "-undef",
                                "-nostdinc", "-fno-builtin", "--no-default-config",      "-w"};
  std::array unsaved = {CXUnsavedFile{kBufferName, buffer.data(), buffer.size()}};
  const ClangUnit unit(kBufferName, arguments, unsaved, CXTranslationUnit_SingleFileParse);
  if (unit.get() == nullptr) throw Error("libclang could not start its lexer");

  std::vector<RawToken> tokens;
  for (size_t i = 0; i < sources.size(); ++i) {
    lex_range(unit.get(), starts[i], sources[i].size(), tokens);
    take(i, tokens);
  }
}

}  // namespace assay::extract
