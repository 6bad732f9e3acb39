#include "extract/cpp/head_reader.h"

#include "support/text.h"

namespace assay::extract {
namespace {

bool is_builtin_type(std::string_view word) {
  return is_one_of(
      word, {"void",     "int",      "bool",     "char",   "float",   "double",     "auto",
             "unsigned", "long",     "short",    "signed", "wchar_t", "char8_t",    "char16_t",
             "char32_t", "__int128", "_Float16", "__fp16", "__bf16",  "__float128", "_Complex"});
}

bool starts_executable_statement(std::string_view word) {
  return is_one_of(word, {"if", "else", "for", "while", "do", "switch", "case", "default", "return",
                          "break", "continue", "goto", "try", "catch", "throw", "delete", "this"});
}

/// A macro that is a statement by itself, though no semicolon or blank line follows it.
bool is_standalone_macro(std::string_view word) {
  return contains(word, "NAMESPACE") || contains(word, "BEGIN") || contains(word, "_END") ||
         contains(word, "WARNING") || contains(word, "DIAGNOSTIC");
}

/// Steps over what stands before the parenthesis in `max NO_MACRO(a, b)` or `f [[nodiscard]] (a)`.
size_t parameters_after(const Reading& tokens, size_t at) {
  const size_t next = tokens.after(at);
  if (!tokens[next].is("(")) return at;
  const bool is_attribute = tokens[at].is("[") && tokens[at + 1].is("[");
  return is_attribute || (contains(tokens[at].text, "MACRO") && !tokens.starts_line(at)) ? next
                                                                                         : at;
}

/// A type follows such a specifier, so what precedes it is a macro, however it is spelled.
bool follows_storage_class(const Reading& tokens, const Name& name, size_t first) {
  size_t at = name.at - 2 * name.qualifiers.size();
  if (at > first && tokens[at - 1].is("const")) --at;
  return at > first && is_one_of(tokens[at - 1].text, {"extern", "static", "constexpr", "inline"});
}

}  // namespace

HeadReader::Found HeadReader::next() {
  while (true) {
    if (const size_t end = after_attribute(tokens_, at_, head_.flags); end != at_) {
      at_ = end;
      continue;
    }
    if (tokens_.hidden_block(at_) != nullptr) return Found::kNewStatement;
    const Token& token = tokens_[at_];
    Step step;
    if (token.kind == TokenKind::kIdentifier || is_one_of(token.text, {"::", "~", "operator"})) {
      step = read_word();
    } else {
      step = token.kind == TokenKind::kKeyword ? read_keyword() : read_punctuation();
    }
    if (step) return *step;
  }
}

void HeadReader::resume(size_t at) {
  at_ = at;
  head_.name.reset();
  head_.has_type = head_.has_sure_type = true;
}

/// What seemed to be the name was part of the type.
void HeadReader::add_type(bool is_sure) {
  head_.has_type = true;
  head_.has_sure_type = is_sure || follows_sure_type();
  head_.name.reset();
}

bool HeadReader::read_specifier() {
  const std::string_view word = tokens_[at_].text;
  if (word == "const") {
    head_.flags |= Symbol::kConst;
  } else if (word == "static") {
    head_.flags |= Symbol::kStatic;
  } else if (word == "inline" || word == "__inline" || word == "__inline__") {
    head_.flags |= Symbol::kInline;
  } else if (word == "virtual") {
    head_.flags |= Symbol::kVirtual;
  } else if (is_one_of(word, {"thread_local", "_Thread_local", "__thread"})) {
    head_.flags |= Symbol::kThreadLocal;
  } else if (word == "constexpr") {
    head_.is_constexpr = true;
  } else if (word == "typedef") {
    head_.is_typedef = true;
  } else if (word == "friend") {
    head_.is_friend = true;
  } else {
    return false;
  }
  return true;
}

HeadReader::Step HeadReader::read_keyword() {
  const Token& token = tokens_[at_];
  if (is_builtin_type(token.text)) {
    add_type(true);
  } else if (is_record_keyword(token)) {
    if (std::optional<RecordHead> record = read_record_head(tokens_, at_)) {
      head_.record = std::move(*record);
      at_ = head_.record.end;
      return Found::kRecord;
    }
  } else if (token.is("template")) {
    return read_template();
  } else if (token.is("extern")) {
    if (tokens_[at_ + 1].kind == TokenKind::kString) {
      if (tokens_[at_ + 2].is("{")) return Found::kNewStatement;
      ++at_;
    }
    head_.flags |= Symbol::kExtern;
  } else if (token.is("requires")) {
    at_ = after_constraint(tokens_, at_) - 1;
  } else if (token.is("concept") && tokens_[at_ + 2].is("=")) {
    head_.name = read_name(tokens_, ++at_);
    return head_.name ? Found::kConcept : Found::kNothing;
  } else if (read_specifier()) {
    // The flag is all that a specifier leaves.
  } else if (is_one_of(token.text, {"namespace", "using", "public", "protected", "private"})) {
    return Found::kNewStatement;
  } else if (starts_executable_statement(token.text) || contains(token.text, "_assert")) {
    return Found::kNothing;
  } else if (tokens_[at_ + 1].is("(")) {  // decltype, typeof or _Atomic
    add_type(true);
    ++at_;
  }
  at_ = tokens_.after(at_);
  return std::nullopt;
}

HeadReader::Step HeadReader::read_template() {
  const size_t end = tokens_.after_angles(at_ + 1);
  if (end == at_ + 1) return Found::kNothing;  // An explicit instantiation.
  if (head_.name || head_.has_type) {
    head_ = {.first = at_, .flags = head_.flags & Symbol::kDeprecated};
  }
  head_.flags |= Symbol::kTemplate;
  at_ = end;
  return std::nullopt;
}

HeadReader::Step HeadReader::read_punctuation() {
  const Token& token = tokens_[at_];
  if (is_one_of(token.text, {"*", "&", "&&", "^", "..."})) {
    if (!head_.name && !head_.has_type) return Found::kNothing;
    if (token.is("*")) head_.flags &= ~uint32_t{Symbol::kConst};
    add_type(true);
    ++at_;
    return std::nullopt;
  }
  if (token.is("[") && !follows_sure_type() && tokens_[tokens_.after(at_)].is_word()) {
    at_ = tokens_.after(at_);  // A vendor's attribute, as in `inline [core] void f()`.
    return std::nullopt;
  }
  if (token.is("(") && head_.has_type) return read_parenthesized_name();
  if (is_one_of(token.text, {"@", "-", "+"}) && !head_.has_sure_type) return Found::kNewStatement;
  if (!head_.name || !head_.has_type || head_.name->is_special ||
      !is_one_of(token.text, {";", "=", ",", "{", "[", ":"})) {
    return Found::kNothing;
  }
  const bool is_two_macros = !head_.has_sure_type && head_.name->looks_like_macro() &&
                             token.is(";") && tokens_.starts_line(head_.name->at);
  return is_two_macros ? Found::kNothing : Found::kVariable;
}

/// As in `int count GUARDED_BY(mutex)`.
bool HeadReader::annotates_variable(const Name& word) const {
  return word.looks_like_macro() && head_.name && head_.has_type &&
         !head_.name->looks_like_macro() &&
         !follows_storage_class(tokens_, *head_.name, head_.first) &&
         (head_.has_sure_type || (head_.name->is_plain && head_.name->text.ends_with('_')));
}

HeadReader::Step HeadReader::read_word() {
  std::optional<Name> name = read_name(tokens_, at_);
  if (!name) {
    if (!tokens_[at_ + 1].is("*")) return Found::kNothing;
    ++at_;  // The `::` of a pointer to a member.
    return std::nullopt;
  }
  if (head_.has_type || head_.name) name->end = parameters_after(tokens_, name->end);
  const Token& follower = tokens_[name->end];
  if (follower.is(":") && is_one_of(name->text, {"signals", "Q_SIGNALS"})) {
    return Found::kNewStatement;
  }
  if (follower.is("(") && name->looks_like_macro() && is_record_keyword(tokens_[name->end + 1]) &&
      tokens_[name->end + 2].is(")") && tokens_[name->end + 3].kind == TokenKind::kIdentifier) {
    at_ = name->end + 1;  // ALIGNED(class) Name
    return std::nullopt;
  }
  if (annotates_variable(*name)) {
    head_.flags |= deprecation_in(name->text);
    at_ = follower.is("(") ? tokens_.after(name->end) : name->end;
    if (tokens_[at_].is_word() || tokens_[at_].is("*")) add_type(true);
    return std::nullopt;
  }
  if (follower.is("(") && pointer_in_declarator(tokens_, name->end) == 0) {
    return read_call(std::move(*name));
  }
  const bool is_first = at_ == head_.first;
  at_ = name->end;
  if (name->looks_like_macro()) {
    const int gap = follower.line - tokens_[name->at].line;
    if (is_first && (gap > 1 || (gap == 1 && is_standalone_macro(name->text)))) {
      return Found::kNewStatement;
    }
    if (follower.is_word()) head_.flags |= deprecation_in(name->text);
  }
  if (head_.name) add_type(false);
  head_.name = std::move(name);
  if (follower.is("(")) add_type(true);
  return std::nullopt;
}

}  // namespace assay::extract
