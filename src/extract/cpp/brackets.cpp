#include "extract/cpp/brackets.h"

#include "extract/cpp/hidden_blocks.h"
#include "support/text.h"

namespace assay::extract {
namespace {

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
    if (open_.empty() && surplus_ < 0) ++surplus_;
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

/// Opening braces less closing ones.
int surplus_of(const TokenizedFile& file, std::span<const uint32_t> positions) {
  int surplus = 0;
  for (const uint32_t position : positions) {
    const char c = file.code[position].sign();
    surplus += static_cast<int>(c == '{') - static_cast<int>(c == '}');
  }
  return surplus;
}

}  // namespace

BracketPairs pair_brackets(const TokenizedFile& file, std::span<const uint32_t> positions) {
  int surplus = surplus_of(file, positions);
  BracketPairs pairs{std::vector<uint32_t>(positions.size())};
  if (surplus < 0) pairs.hidden_blocks = find_hidden_blocks(file, positions);
  // More blocks than spare braces: the layout is no guide in this file.
  if (std::ssize(pairs.hidden_blocks) > -surplus) pairs.hidden_blocks.clear();
  surplus += static_cast<int>(pairs.hidden_blocks.size());
  pairs.braces_balance = surplus == 0;
  std::vector<bool> closes_hidden(positions.size());
  for (const HiddenBlock& block : pairs.hidden_blocks) closes_hidden[block.close] = true;

  BracketMatcher matcher(pairs.after, surplus);
  size_t statement_indent = 0;
  char previous = ';';
  for (uint32_t at = 0; at < positions.size(); ++at) {
    const Token& token = file.code[positions[at]];
    size_t indent = std::string_view::npos;
    if (!pairs.braces_balance && (at == 0 || file.code[positions[at - 1]].line < token.line)) {
      indent = indent_of(token, file.source);
      const bool starts_statement = contains(";{}:", std::string_view(&previous, 1));
      if (starts_statement || indent < statement_indent) statement_indent = indent;
    }
    pairs.after[at] = at + 1;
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
        if (!closes_hidden[at]) matcher.close_brace(at, indent);
        break;
      default:
        break;
    }
  }
  matcher.close_all(static_cast<uint32_t>(positions.size()));
  return pairs;
}

}  // namespace assay::extract
