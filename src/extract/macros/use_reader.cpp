#include "extract/macros/use_reader.h"

#include <algorithm>

#include "extract/cpp/guards.h"
#include "model/macro_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostVariants = 8;
/// Keeps the work linear in a file full of parentheses that never close.
constexpr long kStepsPerToken = 32;
/// Longer literals are documentation, not names.
constexpr size_t kLongestLiteral = 200;

/// Packs tokens, and leaves out what stands in braces that hold statements.
class Packer {
 public:
  void add(const Token& token, bool is_spaced) {
    if (token.is("}") && !braces_.empty()) {
      if (braces_.back().has_statements) packed_.resize(braces_.back().offset);
      braces_.pop_back();
    }
    if (token.kind == TokenKind::kString && token.text.size() > kLongestLiteral) {
      pack_token(packed_, std::string(token.text.substr(0, kLongestLiteral)) + '"', is_spaced);
    } else {
      pack_token(packed_, token.text, is_spaced);
    }
    if (token.is("{")) braces_.push_back({packed_.size(), false});
    if (token.is(";") && !braces_.empty()) braces_.back().has_statements = true;
  }

  size_t size() const { return packed_.size(); }
  PackedTokens first(size_t bytes) const { return packed_.substr(0, bytes); }

 private:
  struct Brace {
    size_t offset;
    bool has_statements;
  };
  PackedTokens packed_;
  std::vector<Brace> braces_;
};

/// The tokens of the macros that stand for links of a chain, as `ALIAS(x)` does in
/// `REGISTER(x) ALIAS(x).Device(CPU)`.
size_t link_macro_tokens(std::span<const Token> code) {
  constexpr size_t kTokens = 4;
  constexpr size_t kMostMacros = 4;
  for (size_t at = 0; at + kTokens < code.size() && at < kMostMacros * kTokens; at += kTokens) {
    if (!code[at + 1].is("(") || !code[at + 3].is(")") || !is_macro_case(code[at].text) ||
        mentions_registering(code[at].text)) {
      break;
    }
    if (code[at + kTokens].is(".")) return at + kTokens;
  }
  return 0;
}

}  // namespace

UseReader::UseReader(const TokenizedFile& file)
    : code_(file.code),
      steps_left_(kStepsPerToken * static_cast<long>(file.code.size() + file.directives.size())) {
  std::vector<size_t> open;
  for (const Directive& directive : file.directives) {
    const Conditional role = conditional_of(directive);
    const bool opens = role == Conditional::kOpens;
    const bool closes = role == Conditional::kCloses;
    if (role == Conditional::kNone || (!opens && open.empty())) continue;
    const size_t position = forks_.size();
    forks_.push_back({directive.next_token, position, opens, closes});
    if (!opens) {
      forks_[open.back()].next = position;
      open.pop_back();
    }
    if (!closes) open.push_back(position);
  }
}

void UseReader::follow_forks(Cursor& cursor) {
  while (cursor.fork < forks_.size() && forks_[cursor.fork].token <= cursor.token) {
    size_t target = cursor.fork;
    if (forks_[target].opens) {
      size_t branches = 0;
      for (size_t at = target; forks_[at].next != at; at = forks_[at].next, --steps_left_) {
        if (branches++ <= cursor.branch) target = at;
      }
      cursor.most_branches = std::max(cursor.most_branches, branches);
      ++cursor.depth;
    } else {
      if (!forks_[target].closes && cursor.depth <= 0 && cursor.left_at == 0) {
        cursor.left_at = cursor.token;
      }
      for (; forks_[target].next != target; --steps_left_) target = forks_[target].next;
      --cursor.depth;
    }
    cursor.token = forks_[target].token;
    cursor.fork = target + 1;
    --steps_left_;
  }
}

PackedTokens UseReader::read_variant(Cursor& cursor, bool chained, size_t& end) {
  const bool is_disabled = code_[cursor.token].is_disabled;
  const bool registers = mentions_registering(code_[cursor.token].text);
  Packer packer;
  size_t complete = 0;
  int depth = 0;
  for (; steps_left_-- > 0; ++cursor.token) {
    follow_forks(cursor);
    if (cursor.token >= code_.size()) break;
    const Token& token = code_[cursor.token];
    if (token.is_disabled && !is_disabled) continue;
    if (depth == 0 && complete > 0) {
      const size_t links =
          registers ? link_macro_tokens(std::span(code_).subspan(cursor.token)) : 0;
      if (links > 0) {
        // They may yet be statements of their own, so they are read again.
        if (cursor.left_at == 0) cursor.left_at = cursor.token;
        cursor.token += links - 1;
        continue;
      }
      const bool goes_on = token.is(".") || token.is("->");
      if (packer.size() == complete ? !goes_on : token.is(";")) break;
    }
    packer.add(token, cursor.token > 0 && !code_[cursor.token - 1].touches(token));
    if (token.is("(")) ++depth;
    if (token.is(")") && --depth == 0) {
      complete = packer.size();
      end = cursor.token + 1;
      if (!chained) break;
    }
  }
  return packer.first(complete);
}

UseReader::Reading UseReader::read(size_t start, bool chained) {
  const auto first_fork = std::ranges::upper_bound(forks_, start, {}, &Fork::token);
  Reading reading{{}, start + 1, start + 1};
  size_t branches = 1;
  for (size_t branch = 0; branch < std::min(branches, kMostVariants); ++branch) {
    Cursor cursor{start, static_cast<size_t>(first_fork - forks_.begin()), branch};
    size_t end = 0;
    PackedTokens variant = read_variant(cursor, chained, end);
    branches = std::max(branches, cursor.most_branches);
    if (variant.empty() || std::ranges::count(reading.variants, variant) > 0) continue;
    reading.variants.push_back(std::move(variant));
    reading.end = std::max(reading.end, end);
    reading.resume = cursor.left_at > 0 ? std::min(cursor.left_at, reading.end) : reading.end;
  }
  return reading;
}

}  // namespace assay::extract
