#include "analyze/conform/code/source_file.h"

#include <algorithm>

#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

using Traced = resolve::TracedName;

/// Tokens searched for an earlier one of the same spelling.
constexpr ptrdiff_t kMaxTokensOnLine = 64;

}  // namespace

Site SourceFile::site(int line) const {
  const Symbol* symbol = file_.facts.cpp->symbol_at(line);
  return {file_.path, line, symbol != nullptr ? symbol->qualified_name : "", std::string(layer_)};
}

Tokens SourceFile::function_at(int line) const {
  const Symbol* symbol = file_.facts.cpp->symbol_at(line);
  if (symbol == nullptr || !symbol->is_callable()) return {};
  const Tokens all = code();
  const auto first = std::ranges::lower_bound(all, symbol->first_line, {}, &Token::line);
  return {first, std::ranges::upper_bound(first, all.end(), symbol->end_line, {}, &Token::line)};
}

Meanings SourceFile::meanings(const Token& name) const {
  if (name.kind != TokenKind::kIdentifier) return {};
  const Meanings all =
      std::ranges::equal_range(trace_, std::pair(name.line, name.text), {},
                               [](const Traced& one) { return std::pair(one.line, one.name); });
  // The trace has lines but no columns. A declaration is the first of its spelling on its line.
  const Tokens before(&name - std::min(&name - tokens.data(), kMaxTokensOnLine), &name);
  const Meanings declared = {all.begin(),
                             std::ranges::partition_point(all, &Traced::is_declaration)};
  if (!declared.empty() && std::ranges::none_of(before, [&](const Token& earlier) {
        return earlier.line == name.line && earlier.is(name.text);
      })) {
    return declared;
  }
  const Meanings locals = std::ranges::equal_range(all, Traced::Role::kLocal, {}, &Traced::role);
  const bool is_member = !before.empty() && is_one_of(before.back().text, {".", "->", "::"});
  return is_member || locals.empty() ? all.subspan(declared.size() + locals.size()) : locals;
}

bool SourceFile::declares(const Token& name) const {
  const Meanings meant = meanings(name);
  return !meant.empty() && meant.front().is_declaration();
}

const Token& variable_in(Tokens expression) {
  static const Token kNone;
  const Token* name = &kNone;
  for (size_t i = 0; i < expression.size(); ++i) {
    const Token& token = expression[i];
    const bool is_call = i + 1 < expression.size() && is_one_of(expression[i + 1].text, {"(", "<"});
    if (token.kind == TokenKind::kIdentifier && !is_call) {
      name = &token;
    } else if (name != &kNone && !is_one_of(token.text, {".", "->", "::"})) {
      break;
    }
  }
  return *name;
}

bool is_same(Meanings one, Meanings other) {
  return std::ranges::find_first_of(one, other, {}, &Traced::home, &Traced::home) != one.end();
}

bool may_be_same(Meanings one, Meanings other) {
  if (!one.empty() && !other.empty()) return is_same(one, other);
  const Meanings known = one.empty() ? other : one;
  return known.empty() || !known.front().is_local();
}

}  // namespace assay::analyze::conform
