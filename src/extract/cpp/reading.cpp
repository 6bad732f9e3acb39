#include "extract/cpp/reading.h"

#include "assay/error.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostLooksPerToken = 150;
constexpr size_t kSpareLooks = 100'000;

/// Pairs brackets. Where a macro hides a brace, so that there are too many of one kind, the
/// indentation tells which ones have no partner.
class BracketMatcher {
 public:
  BracketMatcher(std::vector<uint32_t>& after, int surplus) : after_(after), surplus_(surplus) {}

  void open(uint32_t at, char bracket, size_t indent) { open_.push_back({at, bracket, indent}); }

  void close_bracket(uint32_t at, char opener) {
    if (!open_.empty() && open_.back().bracket == opener) close_top(at);
  }

  /// `indent` is npos unless the brace starts its line.
  void close_brace(uint32_t at, size_t indent) {
    drop_open_brackets();
    if (indent != std::string_view::npos && !open_.empty()) {
      if (surplus_ < 0 && open_.back().indent < indent) {
        ++surplus_;
        return;
      }
      for (; surplus_ > 0 && open_.size() > 1 && open_.back().indent > indent; --surplus_) {
        close_top(at);
        drop_open_brackets();
      }
    }
    if (!open_.empty()) close_top(at);
  }

  void close_all(uint32_t end) {
    for (drop_open_brackets(); !open_.empty(); drop_open_brackets()) close_top(end);
  }

 private:
  struct Open {
    uint32_t at;
    char bracket;
    size_t indent;  ///< Of the statement that it belongs to.
  };

  void close_top(uint32_t at) {
    after_[open_.back().at] = at + 1;
    open_.pop_back();
  }

  void drop_open_brackets() {
    while (!open_.empty() && open_.back().bracket != '{') open_.pop_back();
  }

  std::vector<uint32_t>& after_;
  std::vector<Open> open_;
  int surplus_;  ///< Opening braces less closing ones.
};

size_t indent_of(const Token& token, std::string_view source) {
  const auto offset = static_cast<size_t>(token.text.data() - source.data());
  return offset - (source.rfind('\n', offset) + 1);
}

}  // namespace

Reading::Reading(const TokenizedFile& file, std::vector<uint32_t> positions)
    : file_(file),
      positions_(std::move(positions)),
      after_(size()),
      looks_left_(size() * kMostLooksPerToken + kSpareLooks) {
  pair_brackets();
}

void Reading::refuse() { throw Error("its declarations are too tangled to parse in linear time"); }

void Reading::pair_brackets() {
  int surplus = 0;
  for (const uint32_t position : positions_) {
    const char c = file_.code[position].sign();
    surplus += static_cast<int>(c == '{') - static_cast<int>(c == '}');
  }
  braces_balance_ = surplus == 0;

  BracketMatcher matcher(after_, surplus);
  size_t statement_indent = 0;
  char previous = ';';
  for (uint32_t at = 0; at < size(); ++at) {
    const Token& token = file_.code[positions_[at]];
    size_t indent = std::string_view::npos;
    if (!braces_balance_ && starts_line(at)) {
      indent = indent_of(token, file_.source);
      const bool starts_statement = contains(";{}:", std::string_view(&previous, 1));
      if (starts_statement || indent < statement_indent) statement_indent = indent;
    }
    after_[at] = at + 1;
    previous = token.sign();
    switch (previous) {
      case '(':
      case '[':
      case '{':
        matcher.open(at, previous, statement_indent);
        break;
      case ')':
        matcher.close_bracket(at, '(');
        break;
      case ']':
        matcher.close_bracket(at, '[');
        break;
      case '}':
        matcher.close_brace(at, indent);
        break;
      default:
        break;
    }
  }
  matcher.close_all(static_cast<uint32_t>(size()));
}

bool Reading::ends_declaration(size_t at) const {
  const char c = (*this)[at].sign();
  return c == ';' || c == '}' || at >= size();
}

size_t Reading::match_angles(size_t at, bool spaced_is_comparison) const {
  int depth = 1;
  for (size_t next = at + 1; !ends_declaration(next); next = after(next)) {
    const Token& token = (*this)[next];
    if (token.kind != TokenKind::kPunctuation) continue;
    if (token.is("<")) {
      const Token& before = (*this)[next - 1];
      if (before.is_word() && (!spaced_is_comparison || before.touches(token))) ++depth;
    } else if (token.is(">") || token.is(">>")) {
      depth -= static_cast<int>(token.text.size());
      if (depth <= 0) return next + 1;
    } else if (token.is(")") ||
               (token.is("{") && !is_one_of((*this)[after(next)].text,
                                            {">", ">>", ",", "&&", "||", "==", ".", "?", "..."}))) {
      break;
    }
  }
  return at;
}

size_t Reading::after_angles(size_t at) const {
  if (!(*this)[at].is("<")) return at;
  const size_t end = match_angles(at, false);
  return end != at ? end : match_angles(at, true);
}

size_t Reading::after_term(size_t at) const {
  return (*this)[at].is_word() ? after_angles(at + 1) : after(at);
}

std::string Reading::spell(size_t begin, size_t end) const {
  std::vector<Token> tokens;
  for (size_t at = begin; at < std::min(end, size()); ++at) tokens.push_back((*this)[at]);
  return extract::spell(tokens);
}

}  // namespace assay::extract
