#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// All that a few statements do.
struct Effect {
  enum class Kind : uint8_t {
    kWorks,
    kNothing,
    kConstant,  ///< They yield a literal or a name.
    kAccepts,   ///< They yield true.
    kDeclines,  ///< They yield false or null.
    kRefuses,   ///< They throw, abort or say that something is not implemented.
    kForwards,  ///< They are one call, or one macro.
  };

  Kind kind = Kind::kWorks;
  std::string callee;  ///< With its qualifiers.

  bool says_no() const { return kind == Kind::kDeclines || kind == Kind::kRefuses; }
  bool is_idle() const { return kind != Kind::kWorks && kind != Kind::kForwards; }
  void serialize(auto& archive) { archive(kind, callee); }
};

/// Longer code is taken to work.
constexpr size_t kLongestEffect = 96;

Effect effect_of_texts(std::span<const std::string_view> tokens);

/// For the lexer's tokens and the macro expander's.
template <typename Token>
Effect effect_of(std::span<const Token> tokens) {
  if (tokens.size() > kLongestEffect) return {};
  std::vector<std::string_view> texts;
  texts.reserve(tokens.size());
  for (const Token& token : tokens) texts.push_back(token.text);
  return effect_of_texts(texts);
}

}  // namespace assay
