#include "extract/python/statement_uses.h"

#include <algorithm>
#include <unordered_map>

#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract::python {
namespace {

constexpr size_t kLongestReason = 100;
/// A tolerance follows the two values that it compares.
constexpr int kFirstTolerancePosition = 3;

bool is_keyword(std::string_view word) {
  return word.size() <= 6 &&
         is_one_of(word, {"in", "not", "and", "or", "if", "else", "elif", "for", "return", "is",
                          "with", "while", "yield", "await", "except", "lambda", "del", "as"});
}

/// Whole numbers are mostly shapes and axes; they are kept only under keys that suggest a bound.
bool is_worth_keeping(std::string_view number, std::string_view key) {
  if (number.find_first_of(".eE") != std::string_view::npos) return true;
  return contains(key, "tol") || contains(key, "err") || key == "rel" || key == "delta";
}

std::vector<std::string> sorted_names(std::vector<std::string_view>& names) {
  std::ranges::sort(names);
  return {names.begin(), std::unique(names.begin(), names.end())};
}

/// Whether the statement is `a == b`, and assigns nothing.
bool only_compares(Tokens statement) {
  bool compares = false;
  for (size_t at = 0; at < statement.size(); at += statement[at].length) {
    const Token& token = statement[at];
    if (token.is("==")) {
      compares = true;
    } else if (token.kind == Token::Kind::kOperator
                   ? token.text.ends_with('=')
                   : token.kind == Token::Kind::kName && is_keyword(token.text)) {
      return false;
    }
  }
  return compares;
}

/// The items of `a, b`, `(a, b)` or `[a, b]`.
std::vector<Tokens> items_of(Tokens list) {
  const bool is_bracketed =
      list.size() > 1 && list[0].length == list.size() && (list[0].is('(') || list[0].is('['));
  return split_at(is_bracketed ? inside(list, 0) : list, ",");
}

/// For `a, b = 1, 2`: the name that takes each value, by its first token; empty if it is not known.
std::unordered_map<const Token*, std::string_view> unpacked_values(Tokens statement) {
  const size_t sign = find_outside_brackets(statement, "=");
  if (sign < 3 || sign == statement.size()) return {};
  const std::vector<Tokens> targets = items_of(statement.first(sign));
  if (targets.size() < 2) return {};
  const std::vector<Tokens> values = items_of(statement.subspan(sign + 1));
  std::unordered_map<const Token*, std::string_view> names;
  for (size_t i = 0; i < values.size(); ++i) {
    const bool is_paired = values.size() == targets.size() && targets[i].size() == 1;
    names[values[i].data()] = is_paired ? last_name(targets[i][0].text) : "";
  }
  return names;
}

class UseReader {
 public:
  UseReader(UseRecorder& recorder, PythonModule& module) : recorder_(recorder), module_(module) {
    for (const PythonSymbol& symbol : module.symbols) known_.insert(symbol.name);
    for (const PythonImport& import : module.imports) known_.insert(import.bound_name());
  }

  void read(const Statement& statement) {
    place_ = statement.place;
    if (statement.is_decorator) read_decorator(statement.tokens);
    dropped_ =
        statement.stands_alone && !place_.expects_error ? read_dropped(statement.tokens) : nullptr;
    unpacked_ = unpacked_values(statement.tokens);
    read_tokens(statement.tokens, {});
  }

  void finish() {
    module_.own_attributes = sorted_names(own_attributes_);
    module_.foreign_attributes = sorted_names(foreign_attributes_);
    module_.uses = recorder_.finish();
  }

 private:
  void add(Use::Kind kind, int line, std::string_view name, std::string_view value = {},
           std::string_view callee = {}, bool is_dropped = false) {
    recorder_.add({kind, place_.is_conditional, 1, place_.owner, line, recorder_.intern(name),
                   recorder_.intern(value), recorder_.intern(callee), place_.requirement,
                   place_.is_ruled_out, is_dropped});
  }

  /// Returns the callee, if the statement is one call.
  const Token* read_dropped(Tokens tokens) {
    const Token& first = tokens[0];
    if (first.is("assert") || first.is("print")) return nullptr;
    if (only_compares(tokens)) add(Use::Kind::kName, first.line, "==", {}, {}, true);
    return tokens.size() > 1 && tokens[1].length + 1 == tokens.size() ? &first : nullptr;
  }

  void read_decorator(Tokens tokens) {
    const Place outer = place_;
    std::string value;
    if (tokens.size() > 1 && tokens[1].is('(') && tokens[1].length > 2) {
      Tokens first = inside(tokens, 1);
      first = first.first(find_outside_brackets(first, ","));
      if (first.size() > 2 && first[1].is('=')) first = first.subspan(2);
      if (!first.empty() && (first.size() == 1 || first.back().kind == Token::Kind::kString) &&
          (first[0].kind != Token::Kind::kName || first[0].is("True") || first[0].is("False"))) {
        value = abbreviate(first[0].text, kLongestReason);
      }
      const std::string name = to_lower(last_name(tokens[0].text));
      if (contains(name, "skip")) {
        const bool runs_if = contains(name, "unless") || contains(name, "not");
        place_.requirement = requirements_of(first, runs_if, 0, recorder_);
      }
    }
    add(Use::Kind::kDecorator, tokens[0].line, tokens[0].text, value);
    place_ = outer;
  }

  /// `callee` is set for the arguments of a call. The tokenizer bounds the recursion.
  void read_tokens(Tokens tokens, std::string_view callee) {
    int position = 1;
    for (size_t i = 0; i < tokens.size(); i += tokens[i].length) {
      const Token& token = tokens[i];
      if (token.kind == Token::Kind::kName) {
        read_name(tokens, i);
      } else if (token.kind == Token::Kind::kOpen) {
        const bool is_call = token.is('(') && i > 0 && tokens[i - 1].kind == Token::Kind::kName &&
                             !is_keyword(tokens[i - 1].text);
        read_tokens(inside(tokens, i), is_call ? tokens[i - 1].text : std::string_view());
      } else if (token.kind != Token::Kind::kOperator) {
        read_literal(tokens, i, callee, position);
      } else if (token.is(',')) {
        ++position;
      }
    }
  }

  void read_name(Tokens tokens, size_t at) {
    const std::string_view name = tokens[at].text;
    const std::string_view head = first_name(name);
    const bool is_own = head == "self" || head == "cls";
    const bool is_last = at + 1 == tokens.size();
    if (!is_last && tokens[at + 1].is('=')) {
      if (head.size() == name.size()) return;
      (is_own ? own_attributes_ : foreign_attributes_).push_back(last_name(name));
    } else if (name == "assert" || name == "raise") {
      add(Use::Kind::kCall, tokens[at].line, name);
    } else if (!is_last && tokens[at + 1].is('(')) {
      if (is_keyword(name)) return;
      if (is_one_of(name, {"globals", "exec"}) ||
          (place_.owner < 0 && is_one_of(name, {"locals", "vars", "setattr"}))) {
        module_.is_dynamic = true;
      }
      const bool is_super = head.empty() && follows_super(tokens, at);
      add(Use::Kind::kCall, tokens[at].line, is_super ? "super" + std::string(name) : name, {}, {},
          &tokens[at] == dropped_);
    } else if (known_.contains(is_own ? last_name(name) : head) || has_star_imports(name, is_own)) {
      if (name == "sys.modules") module_.is_dynamic = true;
      add(Use::Kind::kName, tokens[at].line, name);
    }
  }

  /// A star import may be what defines any dotted name.
  bool has_star_imports(std::string_view name, bool is_own) const {
    return !is_own && contains(name, ".") && known_.contains("*");
  }

  /// For `super().name` and `super(Class, self).name`.
  static bool follows_super(Tokens tokens, size_t at) {
    for (const size_t brackets : {2, 5}) {
      if (at > brackets && tokens[at - brackets - 1].is("super")) return true;
    }
    return false;
  }

  void read_literal(Tokens tokens, size_t at, std::string_view callee, int position) {
    const Token& token = tokens[at];
    const bool ends_value = at + 1 == tokens.size() || tokens[at + 1].is(',');
    std::string_view key;
    if (const auto name = unpacked_.find(&token); name != unpacked_.end()) {
      if (ends_value) key = name->second;
    } else if (ends_value && at >= 2) {
      const Token& left = tokens[at - 2];
      if (tokens[at - 1].is('=') && left.kind == Token::Kind::kName) key = last_name(left.text);
      if (tokens[at - 1].is(':') && left.kind == Token::Kind::kString) key = left.text;
    }
    if (!is_name_like(key)) key = {};
    if (token.kind == Token::Kind::kString) {
      if (is_name_like(token.text)) add(Use::Kind::kString, token.line, key, token.text, callee);
    } else if (ends_value && is_worth_keeping(token.text, key)) {
      if (!key.empty()) {
        add(Use::Kind::kNumber, token.line, key, token.text, callee);
      } else if (!callee.empty() && position >= kFirstTolerancePosition && tokens[at - 1].is(',')) {
        add(Use::Kind::kNumber, token.line, std::to_string(position), token.text, callee);
      }
    }
  }

  UseRecorder& recorder_;
  PythonModule& module_;
  Place place_;
  const Token* dropped_ = nullptr;
  std::unordered_map<const Token*, std::string_view> unpacked_;
  ViewSet known_;  ///< Any other name that is not called is a local.
  std::vector<std::string_view> own_attributes_;
  std::vector<std::string_view> foreign_attributes_;
};

}  // namespace

uint32_t requirements_of(Tokens condition, bool outcome, uint32_t outer, UseRecorder& recorder) {
  for (const std::string_view joiner : {"or", "and"}) {
    if (find_outside_brackets(condition, joiner) == condition.size()) continue;
    // A true `or` and a false `and` say nothing of any one part.
    if ((joiner == "or") == outcome) return outer;
    for (const Tokens part : split_at(condition, joiner)) {
      outer = requirements_of(part, outcome, outer, recorder);
    }
    return outer;
  }
  for (; !condition.empty() && condition[0].is("not"); outcome = !outcome) {
    condition = condition.subspan(1);
  }
  if (condition.empty()) return outer;
  const Token& first = condition[0];
  if (first.is('(') && first.length == condition.size()) {
    return requirements_of(inside(condition, 0), outcome, outer, recorder);
  }
  const bool is_predicate = first.kind == Token::Kind::kName &&
                            (condition.size() == 1 ? is_macro_case(last_name(first.text))
                                                   : condition.size() == 3 && condition[1].is('('));
  return outcome && is_predicate ? recorder.require(first.text, outer) : outer;
}

void record_uses(const std::vector<Statement>& statements, UseRecorder& recorder,
                 PythonModule& module) {
  UseReader reader(recorder, module);
  for (const Statement& statement : statements) reader.read(statement);
  reader.finish();
}

}  // namespace assay::extract::python
