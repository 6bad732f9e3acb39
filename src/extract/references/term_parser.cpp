#include "extract/references/term_parser.h"

#include "assay/error.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kMostNestedTerms = 400;
constexpr size_t kMostStepsPerToken = 100;
constexpr size_t kSpareSteps = 100'000;
constexpr size_t kMostTokensInAngles = 600;

std::vector<uint32_t> pair_all_brackets(std::span<const Token> tokens) {
  std::vector<uint32_t> after(tokens.size());
  std::vector<uint32_t> open;
  for (uint32_t at = 0; at < tokens.size(); ++at) {
    after[at] = at + 1;
    const char c = tokens[at].sign();
    if (c == '(' || c == '[' || c == '{') {
      after[at] = static_cast<uint32_t>(tokens.size());
      open.push_back(at);
    } else if (c == ')' || c == ']' || c == '}') {
      // Alternatives in #if branches can leave a parenthesis open.
      for (; c == '}' && !open.empty() && !tokens[open.back()].is("{"); open.pop_back()) {
        after[open.back()] = at;
      }
      if (open.empty() || (c != '}' && tokens[open.back()].is("{"))) continue;
      after[open.back()] = at + 1;
      open.pop_back();
    }
  }
  return after;
}

bool may_follow_template_value(const Token& token) {
  return token.text.empty() ||
         is_one_of(token.text, {"(", "::", "{", ",", ")", ";", ">", ">>", "<<", "<<<", "}", "&&",
                                "||", "?", "...", "=="});
}

}  // namespace

uint32_t TermNames::number(std::string_view name) {
  if (name.empty()) return 0;
  const auto [entry, is_new] = numbers_.try_emplace(name, numbers_.size() + 1);
  // A line splice can stand inside a name.
  if (is_new) text_.append(name.substr(0, name.find('\n'))).push_back('\n');
  return entry->second;
}

TermParser::Nesting::Nesting(TermParser& parser) : depth_(parser.depth_) {
  if (depth_ >= kMostNestedTerms) {
    throw Error("its expressions or types nest deeper than the limit of " +
                std::to_string(kMostNestedTerms));
  }
  ++depth_;
}

TermParser::TermParser(std::span<const Token> tokens, TermNames& names, std::vector<Term>& out)
    : tokens_(tokens),
      after_(pair_all_brackets(tokens)),
      names_(names),
      out_(&out),
      end_(tokens.size()),
      steps_left_(tokens.size() * kMostStepsPerToken + kSpareSteps) {}

void TermParser::count_step() {
  if (--steps_left_ == 0) throw Error("its expressions are too tangled to parse in linear time");
}

void TermParser::seek(size_t begin, size_t end) {
  end_ = std::min(end, tokens_.size());
  move_to(begin);
}

bool TermParser::skip_attribute() {
  if (next().is("[") && next(1).is("[")) {
    at_ = after(at_);
    return true;
  }
  const bool is_attribute =
      next(1).is("(") &&
      is_one_of(next().text, {"__attribute__", "__declspec", "alignas", "_Pragma", "__align__",
                              "__launch_bounds__", "explicit"});
  if (is_attribute) at_ = after(at_ + 1);
  return is_attribute;
}

size_t TermParser::after_angles(size_t at, bool is_type) {
  if (!token(at).is("<") || at == 0) return at;
  const bool is_spaced = !tokens_[at - 1].touches(tokens_[at]);
  if (!is_type && is_spaced && !tokens_[at].touches(token(at + 1))) return at;
  // The closing `>>` may be shared with the list around this one, and so stand at `end_`.
  const size_t last = std::min({end_ + 1, tokens_.size(), at + kMostTokensInAngles});
  int depth = 1;
  for (size_t inner = at + 1; inner < last; inner = after_[inner]) {
    count_step();
    const Token& current = tokens_[inner];
    if (current.kind != TokenKind::kPunctuation) continue;
    if (current.is("<")) {
      depth += static_cast<int>(tokens_[inner - 1].is_word());
    } else if (is_one_of(current.text, {">", ">>", ">>>"})) {
      depth -= static_cast<int>(current.text.size());
      if (depth > 0) continue;
      return is_type || depth < 0 || may_follow_template_value(token(inner + 1)) ? inner + 1 : at;
    } else if (is_one_of(current.text, {";", ")", "]", "}"}) ||
               (!is_type && depth == 1 && is_one_of(current.text, {"&&", "||", "?", "="}) &&
                !is_one_of(token(inner + 1).text, {">", ",", "..."}))) {
      break;
    }
  }
  return at;
}

size_t TermParser::item_end(size_t at) {
  while (at < end_ && !tokens_[at].is(",")) {
    count_step();
    at = tokens_[at].is_word() ? after_angles(at + 1, true) : after(at);
  }
  return std::min(at, end_);
}

size_t TermParser::open(Kind kind, std::string_view name, uint8_t flags) {
  count_step();
  const int line = tokens_.empty() ? 0 : tokens_[std::min(at_, tokens_.size() - 1)].line;
  const uint32_t number = names_.number(name);
  Term& term = out_->emplace_back();
  term.kind = kind;
  term.flags = flags;
  term.name = number;
  term.line = line;
  return out_->size() - 1;
}

void TermParser::wrap(size_t first, Kind kind, uint8_t flags) {
  const int line = first < mark() ? term(first).line : 0;
  out_->insert(out_->begin() + static_cast<std::ptrdiff_t>(first),
               {.kind = kind, .flags = flags, .line = line});
  close(first);
}

}  // namespace assay::extract
