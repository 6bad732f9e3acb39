#include "extract/cpp/signature.h"

#include "extract/cpp/names.h"
#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostOldCDeclarationTokens = 256;

bool is_pointer_sign(const Token& token) { return is_one_of(token.text, {"*", "&", "&&", "^"}); }

size_t after_trailing_return(const Reading& tokens, size_t at) {
  while (!tokens.ends_declaration(at) &&
         !is_one_of(tokens[at].text, {"{", "=", ",", "override", "final", "requires", "try"})) {
    at = tokens.after_term(at);
  }
  return at;
}

/// The body's brace after the member initialisers that start at `at`, or zero.
size_t body_after_initializers(const Reading& tokens, size_t at) {
  for (; !tokens.ends_declaration(at); at = tokens.after_term(at)) {
    if (!tokens[at].is("{")) continue;
    const Token& before = tokens[at - 1];
    const bool follows_name = before.is_word() || before.is(">") || before.is(">>");
    if (!follows_name || !is_one_of(tokens[tokens.after(at)].text, {",", "{", "..."})) return at;
  }
  return 0;
}

FunctionTail with_body(const Reading& tokens, FunctionTail tail, size_t body) {
  tail.flags |= Symbol::kDefinition;
  tail.body = body;
  tail.end = tokens.after(body);
  while (tokens[tail.end].is("catch")) tail.end = tokens.after(tokens.after(tail.end + 1));
  return tail;
}

/// One past the qualifier, attribute or macro at `at`, or `at`.
size_t after_qualifier(const Reading& tokens, size_t at, TailWords words, uint32_t& flags) {
  const Token& token = tokens[at];
  if (const size_t end = after_attribute(tokens, at, flags); end != at) return end;
  if (token.is("->")) return after_trailing_return(tokens, at + 1);
  if (token.is("requires")) return after_constraint(tokens, at);
  if (token.is("const")) {
    flags |= Symbol::kConst;
  } else if (token.is("override") ||
             (words != TailWords::kNone && token.text.ends_with("OVERRIDE"))) {
    flags |= Symbol::kOverride | Symbol::kVirtual;
  } else if (token.is("final")) {
    flags |= Symbol::kFinal | Symbol::kVirtual;
  } else if (!is_one_of(token.text, {"volatile", "&", "&&", "noexcept", "throw", "try"})) {
    if (token.kind != TokenKind::kIdentifier || words == TailWords::kNone) return at;
    const bool may_be_any = words == TailWords::kAny && !tokens.starts_line(at);
    if (!may_be_any && !looks_like_macro(token.text)) return at;
    flags |= deprecation_in(token.text);
  }
  return tokens[at + 1].is("(") ? tokens.after(at + 1) : at + 1;
}

/// Calls visit(begin, end) for each item of the list, without its default value.
void for_each_item(const Reading& tokens, size_t open, auto&& visit) {
  const size_t close = tokens.after(open) - 1;
  for (size_t at = open + 1; at < close; ++at) {
    const size_t begin = at;
    while (at < close && !tokens[at].is(",") && !tokens[at].is("=")) at = tokens.after_term(at);
    visit(begin, std::min(at, close));
    while (at < close && !tokens[at].is(",")) at = tokens.after_term(at);
  }
}

std::string_view parameter_name(const Reading& tokens, size_t begin, size_t end) {
  std::string_view name;
  bool has_type = false;
  for (size_t at = begin; at < end; at = tokens.after_term(at)) {
    const Token& token = tokens[at];
    if (const size_t pointer = pointer_in_declarator(tokens, at); pointer != 0 && name.empty()) {
      const Token& inner = tokens[name_after_pointer(tokens, pointer)];
      return inner.kind == TokenKind::kIdentifier ? inner.text : std::string_view();
    }
    if (is_pointer_sign(token) || token.is("::")) name = {};
    if (!token.is_word() ||
        is_one_of(token.text, {"const", "volatile", "struct", "class", "union", "enum", "typename",
                               "__restrict__", "__restrict", "restrict", "__attribute__"})) {
      continue;
    }
    const bool is_annotation = !name.empty() && looks_like_macro(token.text);
    if (token.kind == TokenKind::kKeyword) {
      name = {};
    } else if (has_type && !is_annotation && !tokens[at - 1].is("::") && !tokens[at + 1].is("<")) {
      name = token.text;
    }
    has_type = true;
  }
  return name;
}

bool is_expression(const Reading& tokens, size_t begin, size_t end) {
  const std::string_view first = tokens[begin].text;
  if (is_one_of(first, {"&", "*", "{", "(", "new", "nullptr", "NULL", "true", "false", "sizeof"})) {
    return true;
  }
  if (tokens[begin].is("[") && !tokens[begin + 1].is("[")) return true;
  for (size_t at = begin; at < end; at = tokens.after_term(at)) {
    const Token& token = tokens[at];
    if (!token.is_word() && token.kind != TokenKind::kPunctuation) return true;
    if (is_one_of(token.text, {".", "->", "+", "-", "/", "|", "<<", "!", "?"})) return true;
    const bool is_last = tokens.after(at) == end;
    const bool is_whole = at == begin || tokens[at - 1].is("::");
    if (is_last && is_whole && token.text.size() > 1 && token.text[0] == 'k' &&
        is_upper(token.text[1])) {
      return true;
    }
    if (is_last && token.is("(") && tokens[at - 1].kind == TokenKind::kIdentifier &&
        (at == begin + 1 || tokens[at - 2].is("::")) && !looks_like_macro(tokens[at - 1].text)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<FunctionTail> read_function_tail(const Reading& tokens, size_t at, TailWords words) {
  FunctionTail tail;
  for (size_t next = 0; (next = after_qualifier(tokens, at, words, tail.flags)) != at;) at = next;
  if (tokens[at].is("{")) return with_body(tokens, tail, at);
  if (tokens[at].is(":")) {
    tail.has_initializers = true;
    const size_t body = body_after_initializers(tokens, at + 1);
    return body == 0 ? std::nullopt : std::optional(with_body(tokens, tail, body));
  }
  if (tokens[at].is("=")) {
    const Token& value = tokens[at + 1];
    if (!is_one_of(value.text, {"0", "default", "delete"})) return std::nullopt;
    tail.flags |= value.is("0") ? Symbol::kPure | Symbol::kVirtual : uint32_t{Symbol::kDefaulted};
    while (!tokens.ends_declaration(at)) at = tokens.after(at);
  }
  if (!tokens[at].is(";") && !tokens[at].is(",")) return std::nullopt;
  tail.end = at;
  return tail;
}

std::optional<FunctionTail> read_old_c_tail(const Reading& tokens, size_t open) {
  const size_t start = tokens.after(open);
  if (!tokens[start].is_word() || tokens[open + 1].kind != TokenKind::kIdentifier ||
      !is_one_of(tokens[open + 2].text, {",", ")"})) {
    return std::nullopt;
  }
  bool declares_first = false;
  for (size_t at = start; at < start + kMostOldCDeclarationTokens; ++at) {
    if (tokens[at].is("{")) {
      if (!declares_first || !tokens[at - 1].is(";")) break;
      return with_body(tokens, {}, at);
    }
    declares_first |= tokens[at].is(tokens[open + 1].text);
  }
  return std::nullopt;
}

std::vector<std::string> parameter_names(const Reading& tokens, size_t open) {
  std::vector<std::string> names;
  if (tokens[open + 1].is("void") && tokens[open + 2].is(")")) return names;
  for_each_item(tokens, open, [&](size_t begin, size_t end) {
    names.emplace_back(parameter_name(tokens, begin, end));
  });
  return names;
}

bool surely_declares_parameters(const Reading& tokens, size_t open) {
  bool declares = tokens[open + 1].is(")") || tokens[open + 1].is("void");
  for_each_item(tokens, open, [&](size_t begin, size_t end) {
    declares =
        declares || is_pointer_sign(tokens[end - 1]) || !parameter_name(tokens, begin, end).empty();
  });
  return declares && !surely_passes_arguments(tokens, open);
}

bool surely_passes_arguments(const Reading& tokens, size_t open) {
  bool passes = false;
  for_each_item(tokens, open, [&](size_t begin, size_t end) {
    passes = passes || is_expression(tokens, begin, end);
  });
  return passes;
}

size_t pointer_in_declarator(const Reading& tokens, size_t open) {
  if (!tokens[open].is("(")) return 0;
  const size_t next = tokens.after(open);
  if (!tokens[next].is("(") && (!tokens[next].is("[") || tokens[next + 1].is("["))) return 0;
  size_t at = open + 1;
  while (tokens[at].is_word() || tokens[at].is("::")) at = tokens.after_term(at);
  return is_pointer_sign(tokens[at]) && !tokens[at + 1].is(",") ? at : 0;
}

size_t name_after_pointer(const Reading& tokens, size_t pointer) {
  size_t at = pointer;
  while (is_pointer_sign(tokens[at]) || tokens[at].is("(") ||
         (tokens[at].is_word() && (tokens[at + 1].is_word() || tokens[at + 1].is("*")))) {
    ++at;
  }
  return at;
}

}  // namespace assay::extract
