#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/cpp/tokens.h"
#include "model/terms.h"
#include "support/string_map.h"

namespace assay::extract {

/// Numbers the names of one file. The texts must outlive it.
class TermNames {
 public:
  uint32_t number(std::string_view name);
  std::string take() { return std::move(text_); }

 private:
  ViewMap<uint32_t> numbers_{256};
  std::string text_ = "\n";
};

/// Turns tokens into terms without knowing which names are types, templates or macros. It accepts
/// anything: what it cannot place becomes a kOther around the names in it.
///
/// Throws Error if terms nest absurdly deep, or if it cannot be running in linear time.
class TermParser {
 public:
  using Kind = Term::Kind;

  /// Where a type stood, without the specifiers before it.
  struct TypeTokens {
    size_t begin = 0;
    size_t end = 0;
    bool is_const = false;  ///< Says so before `begin`.
  };
  /// Positions in one item of a parameter list. One that is absent equals `end`.
  struct ParameterTokens {
    size_t begin = 0;
    size_t name = 0;
    size_t equals = 0;
    size_t end = 0;
  };

  TermParser(std::span<const Token> tokens, TermNames& names, std::vector<Term>& out);

  /// Reads from `begin`, and sees nothing from `end` on.
  void seek(size_t begin, size_t end);
  void move_to(size_t at) { at_ = std::min(at, end_); }
  void write_to(std::vector<Term>& out) { out_ = &out; }
  size_t at() const { return at_; }
  bool is_done() const { return at_ >= end_; }
  const Token& token(size_t at) const { return at < end_ ? tokens_[at] : kEnd; }
  const Token& next(size_t ahead = 0) const { return token(at_ + ahead); }
  /// One past the token, or past the whole group if it opens one.
  size_t after(size_t at) const { return at < end_ ? std::min<size_t>(after_[at], end_) : end_; }
  /// One past the template arguments that open at `at`; `at` itself if none do.
  size_t after_angles(size_t at, bool is_type);
  /// The next comma outside brackets and template arguments, or the end.
  size_t item_end(size_t at);
  [[gnu::always_inline]] bool accept(std::string_view text) {
    if (!next().is(text)) return false;
    ++at_;
    return true;
  }
  bool skip_attribute();

  /// Starts a term; close() ends it after its children.
  size_t open(Kind kind, std::string_view name = {}, uint8_t flags = 0);
  void close(size_t term) { (*out_)[term].size = static_cast<uint32_t>(out_->size() - term); }
  Term& term(size_t position) { return (*out_)[position]; }
  size_t mark() const { return out_->size(); }
  void drop_from(size_t term) { out_->resize(term); }

  /// Runs `read` on the tokens up to `end` alone, and goes on at `resume`.
  void within(size_t begin, size_t end, size_t resume, auto&& read) {
    const Nesting nesting(*this);
    const size_t outer_end = end_;
    end_ = std::min(end, end_);
    at_ = std::min(begin, end_);
    read();
    end_ = outer_end;
    move_to(resume);
  }
  /// The same for the inside of the bracket that stands next.
  void inside(auto&& read) {
    const size_t resume = after(at_);
    const bool is_closed = resume > at_ + 1 && nesting_step(tokens_[resume - 1]) < 0;
    within(at_ + 1, is_closed ? resume - 1 : resume, resume, read);
  }

  // term_parser_types.cpp. Those that return false have read and written nothing.
  bool name(bool is_type);
  bool type(TypeTokens* place = nullptr);
  void type_or_value();
  /// Reads a template's parameters, after the keyword.
  void template_parameters();
  /// Reads the list in the parenthesis that stands next.
  void parameters(std::vector<ParameterTokens>* places = nullptr);

  // term_parser_values.cpp
  void value(int weakest = 0);
  /// A kCall for the bracket that stands next.
  void arguments(bool is_macro = false);

  // term_parser_statements.cpp
  void statements();
  /// What follows a declared name: array bounds, then a value or arguments.
  void initializer(size_t variable);

 private:
  static constexpr Token kEnd{};

  class Nesting {
   public:
    explicit Nesting(TermParser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  void count_step();
  void leaf(Kind kind, std::string_view name = {}, uint8_t flags = 0) { open(kind, name, flags); }
  /// Makes the terms from `first` on the children of a new one.
  void wrap(size_t first, Kind kind, uint8_t flags = 0);

  bool name_part(bool is_type);
  void operator_name();
  bool skip_specifiers();
  bool builtin_type();
  bool base_type();
  uint8_t pointer_signs();
  void parameter(ParameterTokens& place);
  void template_parameter();

  void items(bool is_macro);
  void item(bool is_macro);
  void operand();
  bool primary();
  void keyword_value();
  void literal();
  void parenthesized();
  void braces();
  void lambda();
  void new_value();
  bool step(size_t chain);
  bool launch();

  void statement();
  bool keyword_statement();
  void controlled_statement();
  void using_statement();
  bool local_record();
  bool declaration(bool needs_value);
  bool declares_variable(bool needs_value) const;
  void structured_binding(size_t type);
  void block();

  std::span<const Token> tokens_;
  std::vector<uint32_t> after_;
  TermNames& names_;
  std::vector<Term>* out_;
  size_t at_ = 0;
  size_t end_ = 0;
  int depth_ = 0;
  size_t steps_left_;
};

}  // namespace assay::extract
