#include "extract/macros/dispatch_facts.h"

#include <algorithm>
#include <unordered_set>

#include "extract/macros/table_entries.h"
#include "extract/macros/use_reader.h"
#include "extract/marks/bodies.h"
#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// In tokens.
constexpr size_t kLongestLabel = 16;
constexpr size_t kLongestCallHead = 96;

using Code = std::span<const Token>;

/// Reads every switch of a body in one pass, however they nest.
class SwitchReader {
 public:
  SwitchReader(Code code, const Body& body, DispatchFacts& facts)
      : code_(code.first(body.end)), body_(body), facts_(facts) {}

  void read() {
    for (size_t at = body_.open; at < code_.size(); ++at) {
      const Token& token = code_[at];
      if (token.is_disabled || (open_.empty() && !token.is("switch"))) continue;
      if (token.is("switch")) {
        open_.emplace_back().found = {token.line, body_.symbol, {}, {Effect::Kind::kNothing, ""}};
        open_.back().depth = depth_;
      } else if (token.is("{")) {
        ++depth_;
      } else if (token.is("}")) {
        --depth_;
        if (!open_.empty() && open_.back().depth >= depth_) close(at);
      } else if (!open_.empty() && (token.is("case") || token.is("default"))) {
        at = read_label(at);
      }
    }
  }

 private:
  struct Open {
    NamedSwitch found;
    int depth = 0;
    size_t statements = 0;  ///< Where those of the waiting labels start.
    size_t first_waiting = 0;
    bool default_waits = false;
  };

  /// Labels with no statement of their own wait for the next one's.
  void end_arm(size_t end) {
    Open& open = open_.back();
    if (open.statements == 0 || open.statements >= end) return;
    const Effect effect = effect_of(code_.subspan(open.statements, end - open.statements));
    for (; open.first_waiting < open.found.arms.size(); ++open.first_waiting) {
      open.found.arms[open.first_waiting].effect = effect;
    }
    if (open.default_waits) open.found.otherwise = effect;
    open.default_waits = false;
  }

  size_t read_label(size_t start) {
    const size_t limit = std::min(code_.size(), start + kLongestLabel);
    size_t colon = start + 1;
    while (colon < limit && !code_[colon].is(":")) ++colon;
    if (colon == limit) return start;
    end_arm(start);
    Open& open = open_.back();
    open.statements = colon + 1;
    if (code_[start].is("default")) {
      open.default_waits = true;
    } else if (code_[colon - 1].kind == TokenKind::kIdentifier) {
      const size_t length = colon - start > 3 && code_[colon - 2].is("::") ? 3 : 1;
      open.found.arms.push_back({spell(code_.subspan(colon - length, length)),
                                 code_[start].line,
                                 code_[start].guard,
                                 {Effect::Kind::kNothing, ""}});
    }
    return colon;
  }

  void close(size_t brace) {
    end_arm(brace);
    NamedSwitch found = std::move(open_.back().found);
    open_.pop_back();
    if (found.otherwise.kind == Effect::Kind::kNothing) {
      const Code rest =
          code_.subspan(brace + 1).first(std::min(code_.size() - brace - 1, kLongestEffect));
      const auto end = std::ranges::find(rest, ";", &Token::text);
      if (end != rest.end()) found.otherwise = effect_of(Code(rest.begin(), end));
    }
    if (!found.arms.empty()) facts_.switches.push_back(std::move(found));
  }

  Code code_;
  const Body& body_;
  DispatchFacts& facts_;
  std::vector<Open> open_;
  int depth_ = 0;
};

void add_short_body(Code code, const Body& body, std::string_view name, DispatchFacts& facts) {
  if (body.end < body.open + 2) return;
  Effect effect = effect_of(code.subspan(body.open + 1, body.end - body.open - 2));
  if (effect.kind == Effect::Kind::kWorks) return;
  if (effect.kind == Effect::Kind::kForwards && !is_macro_case(effect.callee)) {
    const auto own = name_words(name);
    const auto other = name_words(last_name_part(effect.callee));
    if (own.empty() || own.size() != other.size() ||
        (own.front() != other.front() && own.back() != other.back())) {
      return;
    }
  }
  facts.short_bodies.push_back({body.symbol, std::move(effect)});
}

bool names_registry(std::string_view name) {
  return mentions_registering(name) || contains(name, "actory");
}

bool says_add(std::string_view name) {
  const auto starts = [&](std::string_view verb) {
    return name.size() >= verb.size() && (name[0] | ' ') == verb[0] &&
           name.substr(1).starts_with(verb.substr(1)) &&
           (name.size() == verb.size() || !is_lower(name[verb.size()]));
  };
  return starts("add") || starts("insert") || starts("emplace") || starts("put");
}

class KeyedCallReader {
 public:
  KeyedCallReader(const TokenizedFile& file, const ParsedFile& parsed, DispatchFacts& facts)
      : code_(file.code), symbols_(parsed.structure.symbols), reader_(file), facts_(facts) {
    for (size_t i = 0; i < symbols_.size(); ++i) {
      if (symbols_[i].is_callable()) declared_.insert(parsed.spans[i].name);
    }
  }

  void read(const std::vector<Body>& bodies) {
    auto body = bodies.begin();
    for (size_t at = 0; at + 2 < code_.size(); ++at) {
      while (body != bodies.end() && body->end <= at) ++body;
      const Token& token = code_[at];
      if (token.is(";") || token.is("{") || token.is("}")) statement_ = at + 1;
      if ((!code_[at + 1].is("(") && !code_[at + 1].is("<")) ||
          token.kind != TokenKind::kIdentifier)
        continue;
      const bool creates =
          code_[at + 2].kind == TokenKind::kString && token.text.substr(1).starts_with("reate");
      if (creates || says_add(token.text) || mentions_registering(token.text)) {
        consider(at, body != bodies.end() && body->open < at ? body->symbol : -1);
      }
    }
  }

 private:
  std::string_view receiver_of(size_t name) const {
    if (name < 2 || !is_one_of(code_[name - 1].text, {".", "->", "::"})) return {};
    for (size_t at = name - 1; at > statement_ && name - at < kLongestLabel;) {
      if (code_[--at].is("=")) break;
      if (code_[at].is_word() && names_registry(code_[at].text)) return code_[at].text;
    }
    return code_[name - 2].is_word() ? code_[name - 2].text : "";
  }

  void consider(size_t name, int function) {
    if (declared_.contains(name) || is_macro_case(code_[name].text)) return;
    if (is_macro_case(code_[statement_].text) && code_[statement_ + 1].is("(")) return;
    Code head = code_.subspan(name, std::min(code_.size() - name, kLongestCallHead));
    head = Code(head.begin(), std::ranges::find(head, ";", &Token::text));
    const auto is_constant = [](const Token& token) {
      return token.kind == TokenKind::kIdentifier &&
             (is_upper(token.text[0]) || is_constant_name(token.text));
    };
    const Code arguments(std::ranges::find(head, "(", &Token::text), head.end());
    const bool has_string = std::ranges::count(arguments, TokenKind::kString, &Token::kind) > 0;
    if (!has_string && std::ranges::none_of(arguments, is_constant)) return;
    const std::string_view receiver = receiver_of(name);
    // As in `CreateReluBuilder("Relu", registry)`.
    const bool is_given_registry =
        arguments.size() == 5 && arguments[3].is_word() && mentions_registering(arguments[3].text);
    const bool registers = function < 0 || mentions_registering(head[0].text) ||
                           names_registry(receiver) || is_given_registry ||
                           mentions_registering(symbols_[static_cast<size_t>(function)].name) ||
                           (!has_string && has_token(arguments, "new"));
    if (!registers) return;
    UseReader::Reading reading = reader_.read(name, true);
    if (reading.variants.empty()) return;
    facts_.calls.push_back({head[0].line, head[0].guard, function, std::string(receiver),
                            std::move(reading.variants[0])});
  }

  Code code_;
  const std::vector<Symbol>& symbols_;
  UseReader reader_;
  DispatchFacts& facts_;
  std::unordered_set<size_t> declared_;
  size_t statement_ = 0;
};

}  // namespace

DispatchFacts extract_dispatch_facts(const TokenizedFile& file, const ParsedFile& parsed) {
  DispatchFacts facts;
  const std::vector<Body> bodies = outermost_bodies(file, parsed);
  const bool has_switch = contains(file.source, "switch");
  for (const Body& body : bodies) {
    if (has_switch) SwitchReader(file.code, body, facts).read();
    add_short_body(file.code, body, parsed.structure.symbols[static_cast<size_t>(body.symbol)].name,
                   facts);
  }
  std::ranges::sort(facts.short_bodies, {}, &ShortBody::symbol);
  KeyedCallReader(file, parsed, facts).read(bodies);
  add_table_entries(file, facts.calls);
  return facts;
}

}  // namespace assay::extract
