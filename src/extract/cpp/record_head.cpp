#include "extract/cpp/record_head.h"

#include "support/text.h"

namespace assay::extract {
namespace {

SymbolKind kind_named(std::string_view keyword) {
  if (keyword == "class") return SymbolKind::kClass;
  if (keyword == "struct") return SymbolKind::kStruct;
  return keyword == "union" ? SymbolKind::kUnion : SymbolKind::kEnum;
}

/// Reads the list after the colon at `at`, and returns where it ends.
size_t read_bases(const Reading& tokens, size_t at, RecordHead& head) {
  const Access usual = head.kind == SymbolKind::kClass ? Access::kPrivate : Access::kPublic;
  while (tokens[at].is(":") || tokens[at].is(",")) {
    BaseClass base{.access = usual};
    for (++at; !tokens.ends_declaration(at) && !tokens[at].is(",") && !tokens[at].is("{");) {
      if (const std::optional<Name> name = read_name(tokens, at)) {
        base.name.clear();
        for (const std::string_view part : name->qualifiers) base.name.append(part).append("::");
        base.name += name->text;
        at = name->end;
        continue;
      }
      if (const Access access = access_named(tokens[at].text); access != Access::kNone) {
        base.access = access;
      }
      at = tokens.after(at);
    }
    if (!base.name.empty() && head.kind != SymbolKind::kEnum) head.bases.push_back(std::move(base));
  }
  return at;
}

/// Tells the body of `class api Name { int a; }` from the initialiser of `struct Type name{1}`.
bool holds_members(const Reading& tokens, size_t body) {
  const size_t close = tokens.after(body) - 1;
  for (size_t at = body + 1; at < close; at = tokens.after(at)) {
    if (tokens[at].is(";") || tokens[at].is(":")) return true;
  }
  return false;
}

/// The words between the keyword and the bases or body: the name, and macros around it.
struct HeadWords {
  int names = 0;  ///< Those that do not look like macros.
  int all = 0;
  size_t end = 0;
};

std::optional<HeadWords> read_words(const Reading& tokens, size_t at, RecordHead& head) {
  HeadWords words;
  while (true) {
    if (const size_t end = after_attribute(tokens, at, head.flags); end != at) {
      at = end;
      continue;
    }
    std::optional<Name> name = read_name(tokens, at);
    if (!name) break;
    at = name->end;
    if (head.name && name->text == "final") {
      head.flags |= Symbol::kFinal;
      continue;
    }
    const bool is_macro = name->looks_like_macro();
    if (is_macro) head.flags |= deprecation_in(name->text);
    if (tokens[at].is("(")) {
      if (words.names > 0 || (!is_macro && words.all > 0)) return std::nullopt;
      name = with_macro_arguments(tokens, std::move(*name));
      at = name->end;
    } else if (!is_macro) {
      ++words.names;
    }
    ++words.all;
    if (!is_macro || words.names == 0) head.name = std::move(name);
  }
  words.end = at;
  return words;
}

}  // namespace

bool is_record_keyword(const Token& token) {
  return token.kind == TokenKind::kKeyword &&
         is_one_of(token.text, {"class", "struct", "union", "enum"});
}

Access access_named(std::string_view word) {
  if (word == "public") return Access::kPublic;
  if (word == "protected") return Access::kProtected;
  return word == "private" ? Access::kPrivate : Access::kNone;
}

std::optional<RecordHead> read_record_head(const Reading& tokens, size_t at) {
  RecordHead head{.kind = kind_named(tokens[at].text)};
  if (head.kind == SymbolKind::kEnum && is_record_keyword(tokens[at + 1])) ++at;
  if (tokens[at + 1].is(")")) ++at;  // The keyword was a macro's argument.
  const std::optional<HeadWords> words = read_words(tokens, at + 1, head);
  if (!words) return std::nullopt;
  at = tokens[words->end].is(":") ? read_bases(tokens, words->end, head) : words->end;

  if (tokens[at].is(";")) {
    head.end = at;
    const bool is_forward =
        words->all == 1 || (head.kind == SymbolKind::kClass && words->names == 1);
    return is_forward ? std::optional(std::move(head)) : std::nullopt;
  }
  if (!tokens[at].is("{")) return std::nullopt;
  if (words->names > 1 && at == words->end && head.kind == SymbolKind::kStruct &&
      !holds_members(tokens, at)) {
    return std::nullopt;
  }
  head.flags |= Symbol::kDefinition;
  head.body = at;
  head.end = tokens.after(at);
  return head;
}

}  // namespace assay::extract
