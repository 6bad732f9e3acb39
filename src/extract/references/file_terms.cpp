#include <algorithm>

#include "extract/extractors.h"
#include "extract/fact_budget.h"
#include "extract/references/binding_calls.h"
#include "extract/references/symbol_reader.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kInSomeSymbol = -2;

bool holds_declarations(const Symbol& symbol) {
  return symbol.kind == SymbolKind::kNamespace || symbol.is_record();
}

/// Whether it has no parameters, and a short body of what types and their conditions have.
bool may_name_type(const Directive* macro) {
  constexpr size_t kMostTokensOfType = 24;
  if (macro == nullptr || macro->operands.size() < 2 || macro->operands.size() > kMostTokensOfType)
    return false;
  return std::ranges::all_of(macro->operands, [](const Token& token) {
    return token.is_word() || is_one_of(token.text, {"0", "1", "::", "<", ">", ",", "*", "&"});
  });
}

class FileTermReader {
 public:
  FileTermReader(const TokenizedFile& file, const ParsedFile& parsed)
      : file_(file), symbols_(parsed.structure.symbols), tokens_(file.code), spans_(parsed.spans) {
    if (std::ranges::any_of(file.code, &Token::is_disabled)) leave_out_disabled();
  }

  FileTerms read(Signatures& signatures) {
    TermParser parser(tokens_, names_, bodies_);
    read_symbols(parser, signatures, true);
    read_loose_code(parser);
    read_macros();
    signatures.binding_calls = read_binding_calls(parser, tokens_);
    return {names_.take(), pack_terms(declarations_), pack_terms(directives_), pack_terms(bodies_)};
  }

  Signatures read_signatures() {
    TermParser parser(tokens_, names_, bodies_);
    Signatures signatures;
    read_symbols(parser, signatures, false);
    return signatures;
  }

 private:
  void read_symbols(TermParser& parser, Signatures& signatures, bool with_bodies) {
    FactBudget budget;
    for (int id = 0; id < static_cast<int>(symbols_.size()); ++id) {
      const size_t bytes = signatures.bytes();
      if (symbols_[id].kind != SymbolKind::kMacro) {
        read_symbol(parser, id, signatures, with_bodies);
      } else if (const Directive* definition = definition_of(id); may_name_type(definition)) {
        signatures.add(id, {.type = spell(std::span(definition->operands).subspan(1))});
      }
      budget.add(signatures.bytes() - bytes);
    }
  }

  void leave_out_disabled() {
    std::vector<uint32_t> moved_to;
    for (const Token& token : file_.code) {
      moved_to.push_back(static_cast<uint32_t>(live_.size()));
      if (!token.is_disabled) live_.push_back(token);
    }
    moved_to.push_back(static_cast<uint32_t>(live_.size()));
    for (SymbolTokens& span : spans_) {
      span = {moved_to[span.first], moved_to[span.name], moved_to[span.body], moved_to[span.end]};
    }
    tokens_ = live_;
  }

  /// Writes a root, unless it is a body with nothing in it.
  void write(TermParser& parser, std::vector<Term>& out, int owner, auto&& read) {
    parser.write_to(out);
    const size_t root = parser.open(Term::Kind::kOwned);
    read();
    parser.close(root);
    out[root].line = owner;
    if (&out == &bodies_ && out[root].size == 1) out.pop_back();
  }

  void read_symbol(TermParser& parser, int id, Signatures& signatures, bool with_body) {
    const Symbol& symbol = symbols_[id];
    SymbolReader reader(parser, tokens_, symbol, spans_[id]);
    const size_t root = declarations_.size();
    write(parser, declarations_, id, [&] {
      const uint8_t flags = reader.read_declaration();
      declarations_[root].flags = flags;
    });
    if (with_body) write(parser, bodies_, id, [&] { reader.read_body(); });
    const Signature& signature = reader.signature();
    const bool is_function = symbol.is_callable() && !symbol.has(Symbol::kMacroHead);
    if (is_function || !signature.type.empty() || !signature.template_head.empty()) {
      signatures.add(id, signature);
    }
  }

  /// For each token the namespace or class that it stands directly in, -1, or kInSomeSymbol.
  std::vector<int> owners_of_tokens() const {
    std::vector<int> owners(tokens_.size(), -1);
    uint32_t last_first = 0;
    uint32_t last_end = 0;
    for (int id = 0; id < static_cast<int>(symbols_.size()); ++id) {
      const SymbolTokens& span = spans_[id];
      if (span.end <= span.first) continue;
      // The variables of one declaration all start at its type.
      const uint32_t first = span.first == last_first ? std::min(last_end, span.name) : span.first;
      std::fill(owners.begin() + first, owners.begin() + span.end, kInSomeSymbol);
      if (holds_declarations(symbols_[id]) && span.body + 1 < span.end) {
        std::fill(owners.begin() + span.body + 1, owners.begin() + span.end - 1, id);
      }
      last_first = span.first;
      last_end = span.end;
    }
    return owners;
  }

  /// What declares no symbol: `using`, macros that register, friends, instantiations, assertions.
  void read_loose_code(TermParser& parser) {
    const std::vector<int> owners = owners_of_tokens();
    for (size_t begin = 0, end = 0; begin < owners.size(); begin = end) {
      while (end < owners.size() && owners[end] == owners[begin]) ++end;
      if (owners[begin] == kInSomeSymbol) continue;
      const size_t root = bodies_.size();
      parser.seek(begin, end);
      write(parser, bodies_, owners[begin], [&] { parser.statements(); });
      if (root < bodies_.size()) copy_directives(bodies_[root], owners[begin]);
    }
  }

  void copy_directives(const Term& parent, int owner) {
    using enum Term::Kind;
    for (const Term& term : parent.children()) {
      // The braces of an unnamed namespace or of `extern "C"`.
      if (term.kind == kBlock || term.kind == kList) copy_directives(term, owner);
      if (term.kind != kUsing && term.kind != kUsingNamespace && term.kind != kAlias) continue;
      directives_.push_back({.kind = kOwned, .size = term.size + 1, .line = owner});
      directives_.insert(directives_.end(), &term, &term + term.size);
    }
  }

  const Directive* definition_of(int macro) const {
    const auto found = std::ranges::lower_bound(file_.directives, symbols_[macro].first_line, {},
                                                &Directive::line);
    return found == file_.directives.end() ? nullptr : &*found;
  }

  void read_macros() {
    for (int id = 0; id < static_cast<int>(symbols_.size()); ++id) {
      if (symbols_[id].kind != SymbolKind::kMacro) continue;
      if (const Directive* definition = definition_of(id)) read_macro(*definition, id);
    }
  }

  /// Its parameters, and the names that it pastes, become `$`: they mean nothing by themselves.
  void read_macro(const Directive& directive, int id) {
    const std::vector<Token>& all = directive.operands;
    if (all.size() < 2) return;
    const bool has_parameters = all[1].is("(") && all[0].touches(all[1]);
    const size_t begin = has_parameters ? closing_bracket(all, 1) + 1 : 1;
    std::vector<std::string_view> parameters(symbols_[id].parameters.begin(),
                                             symbols_[id].parameters.end());
    parameters.emplace_back("__VA_ARGS__");
    std::ranges::sort(parameters);
    std::vector<Token> body;
    for (size_t at = begin; at < all.size(); ++at) {
      const bool pastes = all[at].is("##") && !body.empty() && !body.back().is(",");
      if (all[at].is("#") || (all[at].is("##") && !pastes)) continue;
      if (!pastes) body.push_back(all[at]);
      if (pastes || std::ranges::binary_search(parameters, all[at].text)) {
        body.back() = {.text = "$", .line = all[at].line, .kind = TokenKind::kIdentifier};
      }
      if (pastes) ++at;
    }
    TermParser parser(body, names_, bodies_);
    write(parser, bodies_, id, [&] { parser.statements(); });
  }

  const TokenizedFile& file_;
  const std::vector<Symbol>& symbols_;
  std::span<const Token> tokens_;
  std::vector<Token> live_;
  std::vector<SymbolTokens> spans_;
  TermNames names_;
  std::vector<Term> declarations_;
  std::vector<Term> directives_;
  std::vector<Term> bodies_;
};

}  // namespace

FileTerms extract_terms(const TokenizedFile& file, const ParsedFile& parsed,
                        Signatures& signatures) {
  return FileTermReader(file, parsed).read(signatures);
}

Signatures extract_signatures(const TokenizedFile& file, const ParsedFile& parsed) {
  return FileTermReader(file, parsed).read_signatures();
}

}  // namespace assay::extract
