#pragma once

#include "extract/cpp/parser.h"
#include "extract/references/term_parser.h"
#include "model/signatures.h"

namespace assay::extract {

/// Cut if it is long.
std::string spell_between(std::span<const Token> tokens, size_t begin, size_t end);
/// Reads the list in the parenthesis that stands next among the parser's `tokens`.
std::vector<Signature::Parameter> read_parameters(TermParser& parser,
                                                  std::span<const Token> tokens);

/// Reads one symbol's tokens again, for the types that the structure's parser passed over.
class SymbolReader {
 public:
  /// `span` is in the parser's `tokens`.
  SymbolReader(TermParser& parser, std::span<const Token> tokens, const Symbol& symbol,
               const SymbolTokens& span)
      : parser_(parser), tokens_(tokens), symbol_(symbol), span_(span) {}

  /// Writes the children of the symbol's declaration, and returns the flags of their kOwned.
  uint8_t read_declaration();
  /// Then writes its body, member initialisers or value.
  void read_body();
  const Signature& signature() const { return signature_; }

 private:
  std::string spell_range(size_t begin, size_t end) const {
    return spell_between(tokens_, begin, end);
  }
  void read_template_heads();
  bool read_declarator();
  void read_type_and_name();
  /// `signs` is a macro and the `*` or `&` after it, if they follow the type.
  void read_chosen_type(const TermParser::TypeTokens& place, const TermParser::TypeTokens& signs);
  void keep_type(size_t term, const TermParser::TypeTokens& place);
  void read_record();
  void read_alias();
  void read_data();
  void read_function();
  void read_qualifiers();

  TermParser& parser_;
  std::span<const Token> tokens_;
  const Symbol& symbol_;
  SymbolTokens span_;
  Signature signature_;
  uint8_t flags_ = 0;
  std::optional<size_t> type_;  ///< The kType that was written.
  size_t rest_ = 0;             ///< Where the declaration's tokens end.
};

}  // namespace assay::extract
