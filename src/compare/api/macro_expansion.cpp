#include "compare/api/macro_expansion.h"

#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "assay/error.h"
#include "extract/cpp/names.h"
#include "model/cpp_structure.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::compare {
namespace {

using resolve::Macro;
using resolve::MacroTokens;
using resolve::PlacedMacro;

constexpr size_t kMostExpandedBytes = size_t{8} << 20;
/// For macros that only name another.
constexpr int kMostRenamings = 4;

bool is_qualifier(const Macro& macro) {
  const bool has_word = std::ranges::any_of(macro.body, resolve::is_word);
  return has_word && std::ranges::all_of(macro.body, [](const MacroToken& token) {
           return is_one_of(token.text,
                            {"const", "noexcept", "throw", "override", "final", "virtual",
                             "explicit", "delete", "default", "=", "(", ")"});
         });
}

/// The least is what a current C++ compiler takes in a build with no options.
auto unlikeliness(const PlacedMacro* macro) {
  const bool is_for_cpp = !macro->guard.starts_with('!') && contains(macro->guard, "__cplusplus") &&
                          !contains(macro->guard, "__cplusplus <");
  return std::tuple(!is_qualifier(*macro), !is_for_cpp, resolve::count_demands(macro->guard));
}

std::string as_source(const MacroTokens& tokens) {
  std::string text = " ";
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view next = tokens[at].text;
    if (is_one_of(next, {"_Pragma", "__pragma"}) && resolve::opens_at(tokens, at + 1, "(")) {
      at += resolve::inside(tokens, at + 1).size() + 2;
      continue;
    }
    if (tokens[at].is_spaced || is_word_char(text.back()) == is_word_char(next.front()))
      text += ' ';
    text += next;
  }
  std::ranges::replace(text, '\n', ' ');
  return text + ' ';
}

class HeaderExpander {
 public:
  HeaderExpander(std::string_view source, const extract::HeaderFacts& header,
                 const resolve::MacroTable& table, resolve::FileMacros& visible)
      : source_(source),
        tokens_(header.outline),
        structure_(*header.syntax.cpp),
        table_(table),
        visible_(visible),
        expander_([this](std::string_view name) { return resolve::Meaning{nested(name)}; }) {
    for (const Symbol& symbol : structure_.symbols) {
      if (symbol.is_callable() && !symbol.has(Symbol::kMacroHead) && !is_macro_case(symbol.name))
        functions_.emplace(symbol.line, symbol.name);
    }
  }

  Expansion run() {
    for (size_t at = 0; at < tokens_.size() && result_.text.size() < kMostExpandedBytes;) {
      use_ = &tokens_[at];
      if (use_->is("namespace") && at + 1 < tokens_.size() &&
          namespace_name(tokens_[at + 1].text) != tokens_[at + 1].text) {
        replace(tokens_.subspan(at, 2));
        at += 2;
        continue;
      }
      const Macro* macro = may_be_use(at) ? expandable(use_->text, kMostRenamings) : nullptr;
      if (macro == nullptr && !use_->is("(")) {
        ++at;
        continue;
      }
      // Parameters and arguments are passed over.
      const size_t open = macro == nullptr ? at : at + 1;
      const bool is_call = open < tokens_.size() && tokens_[open].is("(");
      const size_t end = is_call ? extract::closing_bracket(tokens_, open) + 1 : at + 1;
      if (end > tokens_.size()) break;
      if (macro != nullptr && (is_call || !macro->definition->takes_arguments()))
        replace(tokens_.subspan(at, end - at));
      at = end;
    }
    if (copied_ > 0) result_.text += source_.substr(copied_);
    return std::move(result_);
  }

 private:
  bool may_be_use(size_t at) const {
    const Token& token = tokens_[at];
    return token.kind == TokenKind::kIdentifier && !table_.named(token.text).empty() &&
           (at == 0 || !tokens_[at - 1].is("=")) &&
           !functions_.contains({token.line, token.text}) && !mentions_registering(token.text);
  }

  const Macro* chosen(std::string_view name) {
    // Its name says more than the attribute that some compilers get.
    if (extract::deprecation_in(name) != 0) return nullptr;
    const auto all = visible_.in_force(name, use_->line, structure_.guards[use_->guard]);
    return all.empty() ? nullptr : *std::ranges::min_element(all, {}, unlikeliness);
  }

  /// A name with a number changes with each version, and users write the macro.
  std::string_view namespace_name(std::string_view written) {
    const Macro* macro = table_.named(written).empty() ? nullptr : chosen(written);
    if (macro == nullptr || macro->definition->takes_arguments() || macro->body.size() != 1)
      return written;
    const std::string_view name = macro->body.front().text;
    const bool is_plain = is_identifier(name) && std::ranges::none_of(name, is_digit);
    return is_plain && table_.named(name).empty() ? name : written;
  }

  const Macro* expandable(std::string_view name, int renamings) {
    const Macro* macro = chosen(name);
    if (macro == nullptr || macro->definition->takes_arguments() || is_qualifier(*macro))
      return macro;
    const MacroTokens& body = macro->body;
    for (size_t at = 0; at < body.size(); ++at) {
      const bool is_called = resolve::is_word(body[at]) && !body[at].text.starts_with('_') &&
                             resolve::opens_at(body, at + 1, "(");
      if (is_called || is_one_of(body[at].text, {";", "{", "}", ":"})) return macro;
    }
    const bool renames = renamings > 0 && !body.empty() && body.size() <= kMostRenamings &&
                         std::ranges::any_of(body, [&](const MacroToken& token) {
                           return expandable(token.text, renamings - 1) != nullptr;
                         });
    return renames ? macro : nullptr;
  }

  /// Inside an expansion, no line break sets an empty macro apart from what follows.
  const Macro* nested(std::string_view name) {
    const auto [known, is_new] = nested_.try_emplace(std::string(name));
    if (!is_new) return known->second;
    const Macro* macro = chosen(name);
    return known->second = macro && macro->body.empty() ? macro : expandable(name, kMostRenamings);
  }

  void replace(std::span<const Token> use) {
    static const RE2 directive(R"(\n\s*#)", RE2::Latin1);
    const std::string_view written(use.front().text.begin(), use.back().text.end());
    if (RE2::PartialMatch(written, directive)) return;
    MacroTokens tokens;
    for (size_t at = 0; at < use.size(); ++at)
      tokens.push_back({use[at].text, at > 0 && !use[at - 1].touches(use[at])});
    nested_.clear();
    try {
      tokens = expander_.expand(tokens);
      for (size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1].is("namespace")) tokens[at].text = namespace_name(tokens[at].text);
      }
      const std::string text = as_source(tokens);
      const auto begin = static_cast<size_t>(written.data() - source_.data());
      result_.text.append(source_.substr(copied_, begin - copied_)).append(text);
      result_.text.append(count_newlines(written), '\n');
      if (!use_->is("namespace")) result_.macros.try_emplace(use_->line, use_->text);
      copied_ = begin + written.size();
    } catch (const Error&) {
      return;  // Past a limit, the use stays as it is written.
    }
  }

  std::string_view source_;
  std::span<const Token> tokens_;
  const CppStructure& structure_;
  const resolve::MacroTable& table_;
  resolve::FileMacros& visible_;
  resolve::Expander expander_;
  std::set<std::pair<int, std::string_view>> functions_;  ///< A macro may have such a name too.
  StringMap<const Macro*> nested_;
  const Token* use_ = nullptr;
  size_t copied_ = 0;
  Expansion result_;
};

}  // namespace

Expansion expand_declarations(std::string_view source, const extract::HeaderFacts& header,
                              const resolve::MacroTable& table, resolve::FileMacros visible) {
  return HeaderExpander(source, header, table, visible).run();
}

}  // namespace assay::compare
