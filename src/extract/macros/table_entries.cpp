#include "extract/macros/table_entries.h"

#include <algorithm>

#include "extract/cpp/brackets.h"
#include "model/macro_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// In tokens.
constexpr size_t kLongestEntryKey = 7;
constexpr size_t kLongestEntryValue = 8;

bool names_operator_table(std::string_view name) {
  const auto words = name_words(name);
  return words.size() > 1 && std::ranges::any_of(words, [](std::string_view word) {
           if (word.ends_with('s')) word.remove_suffix(1);
           return is_one_of(word, {"op", "operator", "operation", "kernel", "layer"});
         });
}

class EntryReader {
 public:
  EntryReader(const TokenizedFile& file, std::vector<KeyedCall>& calls)
      : code_(file.code), calls_(calls) {}

  void read() {
    for (size_t at = 1; at + 1 < code_.size(); ++at) {
      const char next = code_[at + 1].sign();
      if (code_[at].kind != TokenKind::kIdentifier || (next != '[' && next != '=' && next != '{'))
        continue;
      size_t open = at + 1;
      if (next == '[' && has(at + 2, "]")) open += 2;
      if (has(open, "=")) ++open;
      if (has(open, "[")) {
        const size_t end = key_end(open + 1);
        if (end > open + 1 && open == at + 1 && has(end, "]") && has(end + 1, "=") &&
            names_operator_table(code_[at].text)) {
          add(at, open + 1, end, end + 2);
        }
      } else if (has(open, "{") && is_declared(at) && names_operator_table(code_[at].text)) {
        at = read_list(at, open);
      }
    }
  }

 private:
  bool has(size_t at, std::string_view text) const {
    return at < code_.size() && code_[at].is(text);
  }

  /// As a variable. A class's base and a namespace have a brace after their names too.
  bool is_declared(size_t name) const {
    const Token& before = code_[name - 1];
    if (before.kind == TokenKind::kIdentifier || before.text.ends_with('>')) return true;
    return is_one_of(before.text, {"int", "auto", "const", "*"}) ||
           (before.is("::") && !has(name + 1, "{"));
  }

  /// One past the string or the qualified name at `at`; `at` itself if there is neither.
  size_t key_end(size_t at) const {
    if (at < code_.size() && code_[at].kind == TokenKind::kString) return at + 1;
    for (size_t end = at; end < std::min(code_.size(), at + kLongestEntryKey); end += 2) {
      if (code_[end].kind != TokenKind::kIdentifier) break;
      if (has(end + 1, "::")) continue;
      const std::string_view last = code_[end].text;
      return last.size() > 1 && is_upper(last[last[0] == 'k' ? 1 : 0]) ? end + 1 : at;
    }
    return at;
  }

  /// Returns the position of the closing brace, or of the first entry that has no key.
  size_t read_list(size_t name, size_t open) {
    const size_t before = calls_.size();
    size_t at = open + 1;
    while (at < code_.size() && !has(at, "}")) {
      const bool is_pair = has(at, "{");
      const size_t key = is_pair ? at + 1 : at;
      const size_t end = key_end(key);
      if (end == key || !(has(end, ",") || has(end, "}"))) {
        // A part of a table would pass for the whole.
        calls_.resize(before);
        break;
      }
      add(name, key, end, is_pair && has(end, ",") ? end + 1 : code_.size());
      at = is_pair ? closing_bracket(code_, at) + 1 : end;
      if (has(at, ",")) ++at;
    }
    return at;
  }

  void add(size_t name, size_t key, size_t end, size_t value) {
    if (code_[key].is_disabled) return;
    PackedTokens tokens;
    pack_token(tokens, code_[name].text, false);
    pack_token(tokens, "[", false);
    for (size_t at = key; at < end; ++at) pack_token(tokens, code_[at].text, false);
    pack_token(tokens, "]", false);
    const size_t limit = std::min(code_.size(), value + kLongestEntryValue);
    for (size_t at = value; at < limit && !is_one_of(code_[at].text, {",", ";", "}"}); ++at)
      pack_token(tokens, code_[at].text, !code_[at - 1].touches(code_[at]));
    calls_.push_back({code_[key].line, code_[key].guard, -1, "", std::move(tokens)});
  }

  const std::vector<Token>& code_;
  std::vector<KeyedCall>& calls_;
};

}  // namespace

void add_table_entries(const TokenizedFile& file, std::vector<KeyedCall>& calls) {
  EntryReader(file, calls).read();
}

}  // namespace assay::extract
