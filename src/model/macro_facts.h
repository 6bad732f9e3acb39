#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/dispatch_facts.h"
#include "support/text.h"

namespace assay {

/// A token as the preprocessor sees it.
struct MacroToken {
  std::string_view text;
  bool is_spaced = false;  ///< White space stands before it.
  bool is_final = false;   ///< Never to be expanded, as a macro's name inside its own expansion.

  [[gnu::always_inline]] bool is(std::string_view spelling) const {
    return is_same(text, spelling);
  }
};

/// Tokens in one string, which is cheap to cache.
using PackedTokens = std::string;
void pack_token(PackedTokens& packed, std::string_view text, bool is_spaced);
/// The result points into `packed`.
std::vector<MacroToken> unpack_tokens(std::string_view packed);

/// A #define or an #undef.
struct MacroDefinition {
  enum class Form : uint8_t { kObject, kFunction, kVariadic, kUndefine };

  std::string name;
  int line = 0;
  uint32_t guard = 0;  ///< Into CppStructure::guards.
  Form form = Form::kObject;
  std::vector<std::string> parameters;  ///< An unnamed `...` is __VA_ARGS__.
  PackedTokens body;

  bool takes_arguments() const { return form == Form::kFunction || form == Form::kVariadic; }
  void serialize(auto& archive) { archive(name, line, guard, form, parameters, body); }
};

/// What may be the use of a macro that registers, or a member call in such a macro's block.
struct MacroUse {
  enum class Scope : uint8_t { kNamespace, kClass, kFunction };

  std::string name;  ///< Empty for a member call.
  int line = 0;
  uint32_t guard = 0;
  Scope scope = Scope::kNamespace;
  int function = -1;  ///< The symbol whose body it is in.
  int block = -1;     ///< The use whose braces it is in.
  /// The name, the arguments and any chained calls, without the bodies of lambdas: once for each
  /// way through the directives among them. Empty if the parentheses never close.
  std::vector<PackedTokens> variants;
  std::string receiver;  ///< Of a member call: the object or class that starts its chain.

  void serialize(auto& archive) {
    archive(name, line, guard, scope, function, block, variants, receiver);
  }
};

/// A variable outside functions whose initialiser is nothing but string literals.
struct StringConstant {
  std::string name;
  int line = 0;
  std::vector<std::string> values;

  void serialize(auto& archive) { archive(name, line, values); }
};

/// Each list is in source order.
struct MacroFacts {
  std::vector<MacroDefinition> definitions;
  std::vector<MacroUse> uses;
  std::vector<StringConstant> constants;
  DispatchFacts dispatch;

  void serialize(auto& archive) { archive(definitions, uses, constants, dispatch); }
};

/// Has "regist" in it, or the word "reg".
bool mentions_registering(std::string_view name);
/// Named as assertions, logging and error handling are.
bool is_diagnostic_name(std::string_view name);
/// What stands between a string literal's quotes.
std::string_view literal_content(std::string_view literal);

}  // namespace assay
