#include "model/macro_facts.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "extract/macros/dispatch_facts.h"
#include "extract/macros/use_reader.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Form = MacroDefinition::Form;
using Scope = MacroUse::Scope;

/// A definition with more is passed over; the standard asks compilers for 256.
constexpr size_t kMostParameters = 512;
/// In tokens, for the declaration of an object that registers.
constexpr size_t kLongestRegistrar = 128;

/// Returns the position after the parameter list.
size_t read_parameters(const std::vector<Token>& operands, MacroDefinition& definition) {
  definition.form = Form::kFunction;
  size_t at = 2;
  for (; at < operands.size() && !operands[at].is(")"); ++at) {
    if (operands[at].is_word()) definition.parameters.emplace_back(operands[at].text);
    if (!operands[at].is("...")) continue;
    definition.form = Form::kVariadic;
    if (!operands[at - 1].is_word()) definition.parameters.emplace_back("__VA_ARGS__");
  }
  return at + 1;
}

std::optional<MacroDefinition> read_definition(const Directive& directive) {
  const std::vector<Token>& operands = directive.operands;
  if (!is_one_of(directive.name, {"define", "undef"}) || directive.is_include_guard ||
      operands.empty() || !operands[0].is_word()) {
    return std::nullopt;
  }
  MacroDefinition definition;
  definition.name = operands[0].text;
  definition.line = directive.line;
  definition.guard = directive.guard;
  if (directive.name == "undef") {
    definition.form = Form::kUndefine;
    return definition;
  }
  size_t at = 1;
  if (operands.size() > 1 && operands[1].is("(") && operands[0].touches(operands[1])) {
    at = read_parameters(operands, definition);
    if (definition.parameters.size() > kMostParameters) return std::nullopt;
  }
  for (; at < operands.size(); ++at) {
    pack_token(definition.body, operands[at].text, !operands[at - 1].touches(operands[at]));
  }
  return definition;
}

class UseScanner {
 public:
  UseScanner(const TokenizedFile& file, const ParsedFile& parsed, MacroFacts& facts)
      : code_(file.code), symbols_(parsed.structure.symbols), reader_(file), facts_(facts) {
    for (const MacroDefinition& definition : facts.definitions) defined_.insert(definition.name);
    mark_bodies(parsed);
  }

  void scan() {
    for (size_t at = 0; at < code_.size();) {
      const size_t start = at++;
      if (code_[start].kind == TokenKind::kIdentifier) {
        if (may_be_use(start)) {
          at = add_use(start);
        } else if (scope_at(start) != Scope::kFunction) {
          add_constant(start);
          add_registrar(start);
        }
      } else if (start < block_end_ && is_named_call(start)) {
        MacroUse& use = add(start, "");
        use.variants = reader_.read(start, false).variants;
        use.receiver = chain_head(start);
      }
    }
  }

 private:
  /// A function's body wins over the class around it, and over what it declares.
  void mark_bodies(const ParsedFile& parsed) {
    owner_.assign(code_.size(), -1);
    for (size_t i = 0; i < symbols_.size(); ++i) {
      const SymbolTokens& span = parsed.spans[i];
      if (span.body >= span.end || span.end > code_.size()) continue;
      const Scope around = scope_at(span.body);
      if (symbols_[i].is_callable() ? around != Scope::kFunction
                                    : symbols_[i].is_record() && around == Scope::kNamespace) {
        std::fill(owner_.begin() + span.body, owner_.begin() + span.end, static_cast<int>(i));
      }
    }
  }

  Scope scope_at(size_t at) const {
    if (owner_[at] < 0) return Scope::kNamespace;
    return symbols_[static_cast<size_t>(owner_[at])].is_record() ? Scope::kClass : Scope::kFunction;
  }

  bool has(size_t at, std::string_view text) const {
    return at < code_.size() && code_[at].is(text);
  }

  bool starts_statement(size_t at) const {
    if (at == 0 || at == last_end_) return true;
    const Token& before = code_[at - 1];
    if (is_one_of(before.text, {";", "{", "}", "else"})) return true;
    return before.line < code_[at].line &&
           (before.is(")") || before.is(":") || is_macro_case(before.text));
  }

  bool may_be_use(size_t at) const {
    const std::string_view name = code_[at].text;
    if (!has(at + 1, "(")) {
      const bool stands_alone = at + 1 == code_.size() ||
                                is_one_of(code_[at + 1].text, {";", "}"}) || has(at + 1, ".") ||
                                code_[at + 1].line > code_[at].line;
      return stands_alone && is_macro_case(name) && starts_statement(at) && !has(at + 1, ",");
    }
    if (!starts_statement(at)) {
      return is_macro_case(name) && mentions_registering(name) &&
             !is_one_of(code_[at - 1].text, {".", "->", "::", "&", "*"});
    }
    if (scope_at(at) == Scope::kNamespace || mentions_registering(name)) return true;
    // Among members nothing logs or asserts, whatever a macro is called.
    if (scope_at(at) == Scope::kClass && is_macro_case(name)) return true;
    return (is_macro_case(name) || defined_.contains(name)) && !is_diagnostic_name(name);
  }

  /// As in `.def("name", ...)` and `.def(WRAPPED("name"), ...)`.
  bool is_named_call(size_t at) const {
    if (!code_[at].is(".") || !has(at + 2, "(") || at + 5 >= code_.size()) return false;
    return code_[at + 3].kind == TokenKind::kString ||
           (has(at + 4, "(") && code_[at + 5].kind == TokenKind::kString);
  }

  /// The last name before `dot`, at its depth, that is used and is no member. Calls come in order.
  std::string_view chain_head(size_t dot) {
    for (; headed_ < dot; ++headed_) {
      const Token& token = code_[headed_];
      const int step = nesting_step(token);
      if (step > 0) heads_.emplace_back();
      if (step < 0 && heads_.size() > 1) heads_.pop_back();
      if (token.kind == TokenKind::kIdentifier && !has(headed_ - 1, ".") &&
          is_one_of(code_[headed_ + 1].text, {"(", "<", "."})) {
        heads_.back() = token.text;
      }
    }
    return heads_.back();
  }

  MacroUse& add(size_t at, std::string_view name) {
    MacroUse& use = facts_.uses.emplace_back();
    use.name = name;
    use.line = code_[name.empty() ? at + 1 : at].line;
    use.guard = code_[at].guard;
    use.scope = scope_at(at);
    if (use.scope == Scope::kFunction) use.function = owner_[at];
    if (at < block_end_) use.block = block_;
    return use;
  }

  /// Returns where to go on.
  size_t add_use(size_t at) {
    MacroUse& use = add(at, code_[at].text);
    if (!has(at + 1, "(") && !(has(at + 1, ".") && has(at + 3, "("))) {
      pack_token(use.variants.emplace_back(), use.name, false);
      return last_end_ = at + 1;
    }
    UseReader::Reading reading = reader_.read(at, true);
    use.variants = std::move(reading.variants);
    last_end_ = reading.end;
    if (use.scope != Scope::kNamespace || use.block >= 0) return reading.resume;
    const size_t brace = has(at + 2, "{") ? at + 2 : reading.end;
    if (!has(brace, "{") || contains(use.name, "TEST")) return reading.resume;
    block_ = static_cast<int>(facts_.uses.size() - 1);
    block_end_ = closing_bracket(code_, brace);
    return std::min(brace, reading.resume);
  }

  /// `type` may start a declaration such as `OpRegistrar<Relu> relu("relu");`.
  void add_registrar(size_t type) {
    if (scope_at(type) != Scope::kNamespace || !mentions_registering(code_[type].text)) return;
    size_t first = type;
    while (first > 1 && type - first < kLongestRegistrar && has(first - 1, "::")) {
      first -= is_one_of(code_[first - 2].text, {"static", "const", ";", "{", "}"}) ? 1U : 2U;
    }
    while (first > 0 && type - first < kLongestRegistrar &&
           is_one_of(code_[first - 1].text, {"static", "const", "inline"})) {
      --first;
    }
    if (!starts_statement(first) || type + 1 == code_.size()) return;
    if (!has(type + 1, "<") && code_[type + 1].kind != TokenKind::kIdentifier) return;
    PackedTokens tokens;
    for (size_t at = type; at < std::min(code_.size(), type + kLongestRegistrar); ++at) {
      if (has(at, ";")) {
        add(type, code_[type].text).variants.push_back(std::move(tokens));
        return;
      }
      pack_token(tokens, code_[at].text, at > type && !code_[at - 1].touches(code_[at]));
    }
  }

  void add_constant(size_t name) {
    size_t at = name + 1;
    if (has(at, "[") && has(at + 1, "]")) at += 2;
    if (at >= code_.size() || !is_one_of(code_[at].text, {"=", "(", "{"})) return;
    StringConstant constant{std::string(code_[name].text), code_[name].line, {}};
    for (++at; at < code_.size(); ++at) {
      if (code_[at].kind == TokenKind::kString) {
        constant.values.emplace_back(literal_content(code_[at].text));
      } else if (!is_one_of(code_[at].text, {",", "{", "}", "(", ")"})) {
        break;
      }
    }
    if (has(at, ";") && !constant.values.empty()) facts_.constants.push_back(std::move(constant));
  }

  const std::vector<Token>& code_;
  const std::vector<Symbol>& symbols_;
  UseReader reader_;
  MacroFacts& facts_;
  std::unordered_set<std::string_view> defined_;
  std::vector<int> owner_;  ///< For each token, the function or class whose body holds it.
  size_t last_end_ = 0;
  int block_ = -1;
  size_t block_end_ = 0;
  std::vector<std::string_view> heads_{""};  ///< For each open bracket, up to `headed_`.
  size_t headed_ = 0;
};

}  // namespace

MacroFacts extract_macro_definitions(const TokenizedFile& file) {
  MacroFacts facts;
  for (const Directive& directive : file.directives) {
    if (auto definition = read_definition(directive)) {
      facts.definitions.push_back(std::move(*definition));
    }
  }
  return facts;
}

MacroFacts extract_macro_facts(const TokenizedFile& file, const ParsedFile& parsed) {
  MacroFacts facts = extract_macro_definitions(file);
  UseScanner(file, parsed, facts).scan();
  facts.dispatch = extract_dispatch_facts(file, parsed);
  return facts;
}

}  // namespace assay::extract
