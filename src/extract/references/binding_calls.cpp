#include "extract/references/binding_calls.h"

#include <algorithm>

#include "extract/fact_budget.h"
#include "extract/references/symbol_reader.h"
#include "model/macro_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

class BindingCallReader {
 public:
  using Callable = BindingCall::Callable;

  BindingCallReader(TermParser& parser, std::span<const Token> tokens)
      : parser_(parser), tokens_(tokens) {}

  /// `method` is the `def`. The name is empty if the call has none that can be read.
  BindingCall read(size_t method) {
    call_ = {.takes_no_object = tokens_[method].is("def_static")};
    parser_.seek(method + 1, tokens_.size());
    parser_.inside([&] {
      next_item([&](size_t end) { read_name(end); });
      if (call_.name.empty()) return;
      if (!is_constructor_) next_item([&](size_t end) { read_callable(end); });
      while (!parser_.is_done()) next_item([&](size_t end) { read_keyword(end); });
    });
    return std::move(call_);
  }

 private:
  void next_item(auto&& read) {
    const size_t end = parser_.item_end(parser_.at());
    parser_.within(parser_.at(), end, end + 1, [&] { read(end); });
  }

  /// Moves past a qualified name, and returns its last part.
  const Token& last_part() {
    parser_.accept("::");
    while (parser_.next(1).is("::")) parser_.move_to(parser_.at() + 2);
    const Token& word = parser_.next();
    parser_.move_to(parser_.at() + 1);
    return word;
  }

  void read_name(size_t end) {
    const Token& word = last_part();
    call_.line = word.line;
    is_constructor_ = word.is("init");
    if (word.kind == TokenKind::kString) call_.name = literal_content(word.text);
    if (!is_constructor_) return;
    call_.name = "__init__";
    call_.takes_no_object = true;
    if (parser_.next().is("<")) {
      read_type_list();
    } else {
      parser_.inside([&] { read_callable(end - 1); });
    }
  }

  /// Of `init<...>` and `overload_cast<...>`.
  void read_type_list() {
    const size_t close = parser_.after_angles(parser_.at(), true);
    if (close == parser_.at()) return;
    call_.callable = Callable::kTyped;
    for (size_t at = parser_.at() + 1; at + 1 < close;) {
      const size_t end = std::min(parser_.item_end(at), close - 1);
      std::string type = spell_between(tokens_, at, end);
      // Of `>>`, the first half closes the last type.
      if (end == close - 1) type += tokens_[end].text.substr(1);
      call_.parameters.push_back({.type = std::move(type)});
      at = end + 1;
    }
  }

  void read_list(Callable callable) {
    call_.callable = callable;
    if (parser_.next().is("(")) call_.parameters = read_parameters(parser_, tokens_);
  }

  void read_callable(size_t end) {
    parser_.accept("+");
    if (parser_.next().is("[")) {
      parser_.move_to(parser_.after(parser_.at()));
      read_list(Callable::kLambda);
    } else if (parser_.next().is("(") || parser_.next().is("static_cast")) {
      read_cast(parser_.next().is("(") ? parser_.after(parser_.at()) : end);
    } else {
      parser_.accept("&");
      const size_t start = parser_.at();
      if (last_part().is("overload_cast")) {
        read_type_list();
        return;
      }
      parser_.move_to(start);
      if (parser_.name(true) && parser_.is_done()) call_.callable = Callable::kNamed;
    }
  }

  /// Finds the list after `(*)` or `(Class::*)`.
  void read_cast(size_t end) {
    for (size_t at = parser_.at() + 1; at < end; at = parser_.after(at)) {
      const size_t next = parser_.after(at);
      if (!tokens_[at].is("(") || !tokens_[next - 2].is("*") || !parser_.token(next).is("("))
        continue;
      parser_.move_to(next);
      read_list(Callable::kTyped);
      return;
    }
  }

  void read_keyword(size_t end) {
    const Token& word = last_part();
    if (word.is("kw_only") || word.is("pos_only")) {
      call_.keywords.push_back({.name = word.is("kw_only") ? "*" : "/"});
      return;
    }
    const bool is_literal = word.kind == TokenKind::kString && word.text.ends_with("\"_a");
    if (!is_literal && !word.is("arg") && !word.is("arg_v")) return;
    Signature::Parameter& keyword = call_.keywords.emplace_back();
    keyword.name = literal_content(is_literal ? word.text : parser_.next(1).text);
    if (word.is("arg_v")) {
      parser_.inside([&] {
        const size_t value = parser_.item_end(parser_.at()) + 1;
        keyword.default_value = spell_between(tokens_, value, parser_.item_end(value));
      });
    }
    while (!parser_.is_done() && !parser_.accept("=")) parser_.move_to(parser_.after(parser_.at()));
    if (!parser_.is_done()) keyword.default_value = spell_between(tokens_, parser_.at(), end);
  }

  TermParser& parser_;
  std::span<const Token> tokens_;
  BindingCall call_;
  bool is_constructor_ = false;
};

}  // namespace

std::vector<BindingCall> read_binding_calls(TermParser& parser, std::span<const Token> tokens) {
  std::vector<BindingCall> calls;
  BindingCallReader reader(parser, tokens);
  FactBudget budget;
  const size_t terms = parser.mark();
  for (size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (!is_one_of(tokens[at].text, {"def", "def_static"}) || !tokens[at + 1].is("(") ||
        !is_one_of(tokens[at - 1].text, {".", "->"}))
      continue;
    BindingCall call = reader.read(at);
    parser.drop_from(terms);
    budget.add(parameters_as_json(call.parameters).size() +
               parameters_as_json(call.keywords).size());
    if (!call.name.empty()) calls.push_back(std::move(call));
  }
  return calls;
}

}  // namespace assay::extract
