#include "analyze/conform/code/source_file.h"

#include <algorithm>

#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze::conform {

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

std::string_view variable_of(Tokens expression) {
  std::string_view name;
  for (size_t i = 0; i < expression.size(); ++i) {
    const Token& token = expression[i];
    const bool is_call = i + 1 < expression.size() && is_one_of(expression[i + 1].text, {"(", "<"});
    if (token.kind == TokenKind::kIdentifier && !is_call) {
      name = token.text;
    } else if (!name.empty() && !is_one_of(token.text, {".", "->", "::"})) {
      break;
    }
  }
  return name;
}

}  // namespace assay::analyze::conform
