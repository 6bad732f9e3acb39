// A name followed by parentheses: a function, a macro use, or a variable with an initialiser.

#include "extract/cpp/head_reader.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Whether the braces hold enumerators or initialisers rather than statements.
bool is_list(const Reading& tokens, size_t open) {
  bool has_comma = false;
  size_t at = open + 1;
  for (; !tokens.ends_declaration(at); at = tokens.after_term(at)) has_comma |= tokens[at].is(",");
  return has_comma && !tokens[at].is(";");
}

}  // namespace

bool HeadReader::names_constructor(const Name& name) const {
  return name.text == (name.qualifiers.empty() ? class_name_ : name.qualifiers.back());
}

bool HeadReader::follows_sure_type() const {
  return head_.has_sure_type || (head_.name && !head_.name->looks_like_macro());
}

bool HeadReader::has_return_type(const Name& name, size_t parameters) const {
  if (follows_sure_type()) return true;
  if (!head_.has_type && !head_.name) return false;
  // Only macros stand before it, which may be a type or may be statements of their own.
  if (name.looks_like_macro()) {
    return head_.name && !tokens_.starts_line(name.at) &&
           surely_declares_parameters(tokens_, parameters);
  }
  return surely_declares_parameters(tokens_, parameters) ||
         (head_.name && !is_macro_case(name.text.substr(0, name.text.find('_'))));
}

HeadReader::Step HeadReader::found_function(Name name, size_t parameters,
                                            const FunctionTail& tail) {
  head_.name = std::move(name);
  head_.parameters = parameters;
  head_.tail = tail;
  at_ = tail.end;
  return Found::kFunction;
}

HeadReader::Step HeadReader::read_call(Name name) {
  const bool is_macro = name.looks_like_macro();
  const bool is_constructor = names_constructor(name);
  const bool is_typed = has_return_type(name, name.end);
  if (tokens_[tokens_.after(name.end)].is("(")) {
    if (!is_macro && !follows_sure_type() && tokens_.after(name.end) == name.end + 3) {
      at_ = name.end;  // Type (max)(int a)
      add_type(true);
      return std::nullopt;
    }
    if (is_typed) name = with_macro_arguments(tokens_, std::move(name));  // void NAME(add)(int a)
  }
  const size_t open = name.end;
  const size_t end = tokens_.after(open);
  if (!is_typed && !is_constructor && !name.is_special && name.qualifiers.empty()) {
    return skip_macro_use(name);
  }
  if (is_macro && !is_constructor && tokens_[end].is_word() && tokens_[end + 1].is("(") &&
      tokens_[end].kind == TokenKind::kIdentifier && !surely_declares_parameters(tokens_, open)) {
    return skip_macro_use(name);  // void BOUNDS(256) KERNEL(int a)
  }
  return read_declarator(std::move(name), is_typed);
}

HeadReader::Step HeadReader::read_declarator(Name name, bool is_typed) {
  const bool is_macro = name.looks_like_macro();
  const bool is_constructor = names_constructor(name);
  const size_t open = name.end;
  const size_t end = tokens_.after(open);
  std::optional<FunctionTail> tail = read_old_c_tail(tokens_, open);
  if (!tail)
    tail = read_function_tail(tokens_, end, is_macro ? TailWords::kMacros : TailWords::kAny);
  if (!tail) return skip_macro_use(name);
  if (tail->body == 0 && !is_constructor && !name.is_special) {
    if (!is_typed) return Found::kNothing;
    if (class_name_.empty() && tail->end == end && surely_passes_arguments(tokens_, open)) {
      if (is_macro) return Found::kNothing;
      add_type(true);
      head_.name = std::move(name);
      at_ = open;
      return Found::kVariable;
    }
  }
  if (is_constructor && !head_.has_sure_type) tail->flags |= Symbol::kConstructor;
  return found_function(std::move(name), open, *tail);
}

HeadReader::Step HeadReader::skip_macro_use(const Name& name) {
  size_t end = tokens_.after(name.end);
  if (tokens_[end].is("(")) end = tokens_.after(end);
  if (tokens_[end + 1].is("{") && is_macro_case(tokens_[end].text) && !tokens_.starts_line(end)) {
    ++end;  // TEST(Suite, Name) NO_ANALYSIS {
  }
  std::optional<FunctionTail> tail = read_function_tail(tokens_, end, TailWords::kNone);
  if (tail && tail->body != 0) {
    if (is_list(tokens_, tail->body)) return Found::kNothing;
    if (tail->has_initializers && !class_name_.empty()) {
      tail->flags |= Symbol::kConstructor;
    } else if (name.text != "main") {
      tail->flags |= Symbol::kMacroHead;
      if ((head_.flags & Symbol::kTemplate) == 0 && tokens_.starts_line(name.at)) {
        head_.first = name.at;
      }
    }
    return found_function(name, name.end, *tail);
  }

  const uint32_t deprecation = deprecation_in(name.text);
  const bool was_first = at_ == head_.first;
  const bool ends_line = tokens_.starts_line(end);
  at_ = end;
  if (ends_line && !name.looks_like_macro() && head_.has_sure_type) return Found::kNewStatement;
  if (was_first && ends_line && deprecation == 0) head_.first = end;
  head_.flags |= deprecation;
  add_type(false);
  return std::nullopt;
}

/// `(*name)(int)`, `(&name)[3]`, `(*function(int))(int)` or `(function)(int)`.
HeadReader::Step HeadReader::read_parenthesized_name() {
  const size_t pointer = pointer_in_declarator(tokens_, at_);
  std::optional<Name> name =
      read_name(tokens_, pointer == 0 ? at_ + 1 : name_after_pointer(tokens_, pointer));
  if (!name) return Found::kNothing;
  const size_t follower = tokens_.after(at_);
  size_t end = follower;
  while (tokens_[end].is("(") || tokens_[end].is("[")) end = tokens_.after(end);

  const size_t parameters = pointer == 0 && name->end + 1 == follower ? follower : name->end;
  if (tokens_[parameters].is("(")) {
    const std::optional<FunctionTail> tail = read_function_tail(tokens_, end, TailWords::kMacros);
    return tail ? found_function(std::move(*name), parameters, *tail) : Found::kNothing;
  }
  if (pointer == 0) return Found::kNothing;
  head_.name = std::move(name);
  at_ = end;
  return Found::kVariable;
}

}  // namespace assay::extract
