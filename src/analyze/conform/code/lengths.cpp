#include <algorithm>
#include <map>
#include <set>

#include "analyze/conform/code/readers.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Rounds of copying or scaling the count into other variables.
constexpr int kMaxCopyRounds = 3;
constexpr ptrdiff_t kMaxOperandTokens = 24;
/// Declarations of one name whose types are kept.
constexpr size_t kMaxNamesakes = 256;

class LengthReader {
 public:
  LengthReader(const Implementation& code, Evidence& evidence)
      : code_(code),
        vocabulary_(code.vocabulary()),
        evidence_(evidence),
        files_(code.files_of("host")) {
    std::ranges::copy(code.files_of("kernel"), std::back_inserter(files_));
  }

  void read() {
    for (int hop = 0; hop < kMaxCopyRounds; ++hop) {
      for (const SourceFile* file : files_) find_counts(*file);
    }
    for (const SourceFile* file : files_) find_types(*file);
    for (const In<Call>& call : code_.calls("host", "sets_cores")) read_core_count(call);
    for (const In<Call>& copy : code_.calls("kernel", "copies")) {
      copied_.insert(
          variable_of(copy->arguments.empty() ? Tokens() : arguments_of(copy->arguments).back()));
    }
    for (const SourceFile* file : files_) {
      for (const Assignment& assignment : file->assignments) {
        if (assignment.is_macro) continue;
        read_narrowing(*file, assignment);
        read_tile(*file, assignment);
      }
      for (const Block& block : file->blocks) read_empty_case(*file, block);
      for (const Call& call : file->calls) read_rounding_call(*file, call);
      for (const Token& token : file->code()) {
        if (token.kind == TokenKind::kPunctuation) read_arithmetic(*file, token);
      }
    }
  }

 private:
  bool is_count(const Token& token) const {
    return token.kind == TokenKind::kIdentifier &&
           (counts_.contains(token.text) || vocabulary_.is("gets_count", token.text));
  }

  bool has_count(Tokens tokens) const {
    return std::ranges::any_of(tokens, [&](const Token& token) { return is_count(token); });
  }

  bool has_match(Tokens tokens, std::string_view pattern) const {
    return std::ranges::any_of(tokens, [&](const Token& token) {
      return token.kind != TokenKind::kPunctuation &&
             vocabulary_.pattern(pattern).matches(token.text);
    });
  }

  /// Only the first fact of a kind is kept: the checks ask whether there is one.
  void add_once(const SourceFile& file, int line, std::string_view kind, std::string_view subject,
                std::string_view value = {}) {
    if (seen_.emplace(kind, value).second) evidence_.fact(file.site(line), kind, subject, value);
  }

  /// The variables that hold the element count, or the count times a size.
  void find_counts(const SourceFile& file) {
    for (const Assignment& assignment : file.assignments) {
      const bool is_scaled_copy = std::ranges::none_of(assignment.value, [&](const Token& token) {
        return is_one_of(token.text, {"/", "%", "-", "+", "==", "!=", ",", ">>", "<<", "|", "?",
                                      "<=", ">=", "{"});
      });
      if (is_scaled_copy && has_count(assignment.value) &&
          !vocabulary_.pattern("tile_name").matches(assignment.name->text)) {
        counts_.insert(assignment.name->text);
        const auto is_getter = [&](const Token& token) {
          return vocabulary_.is("gets_count", token.text);
        };
        if (std::ranges::any_of(assignment.value, is_getter))
          plain_counts_.insert(assignment.name->text);
      }
    }
    for (const Call& call : file.calls) {
      if (call.name->text.starts_with("set_") && call.arguments.size() == 1 &&
          has_count(call.arguments)) {
        counts_.insert(call.name->text.substr(4));
      }
    }
  }

  void find_types(const SourceFile& file) {
    for (const Token& token : file.code()) {
      if (token.kind != TokenKind::kIdentifier || !counts_.contains(token.text)) continue;
      const Token& before = file.beside(&token, file.beside(&token, -1).is("&") ? -2 : -1);
      if (!before.is_word() || !file.declares(token)) continue;
      auto& known = types_[token.text];
      if (known.size() < kMaxNamesakes) known.emplace_back(file.meanings(token), before.text);
    }
  }

  /// The type that a count is declared with; empty if it may mean declarations that differ.
  std::string_view type_of(const SourceFile& file, const Token& name) {
    const Meanings meant = file.meanings(name);
    std::string_view agreed;
    for (const auto& [declared, type] : types_[name.text]) {
      if (!may_be_same(meant, declared)) continue;
      if (!agreed.empty() && agreed != type) return {};
      agreed = type;
    }
    return agreed;
  }

  void read_narrowing(const SourceFile& file, const Assignment& assignment) {
    const Tokens value = assignment.value;
    if (!counts_.contains(assignment.name->text) || !has_count(value) || has_token(value, "/") ||
        has_token(value, "?") || has_token(value, ",") ||
        vocabulary_.pattern("few_name").matches(assignment.name->text)) {
      return;
    }
    std::string_view type = assignment.type;
    if (type.empty() || type == "auto") {
      const bool is_cast = value.size() > 2 && value[0].is("static_cast");
      type = is_cast ? value[2].text : type_of(file, *assignment.name);
    }
    for (const std::string_view width : {"16", "32"}) {
      if (vocabulary_.is(width == "16" ? "types_of_16_bits" : "types_of_32_bits", type)) {
        add_once(file, assignment.name->line, "narrow_count",
                 std::string(type) + " " + std::string(assignment.name->text), width);
      }
    }
    add_once(file, assignment.name->line, "count", assignment.name->text);
  }

  void read_tile(const SourceFile& file, const Assignment& assignment) {
    const std::string_view name = assignment.name->text;
    if (!vocabulary_.pattern("tile_name").matches(name)) return;
    const auto is_whole = [&](const Assignment& each) {
      const bool is_plain = std::ranges::all_of(each.value, [](const Token& token) {
        return token.is_word() || is_one_of(token.text, {".", "->", "<", ">", "(", ")"});
      });
      const auto last =
          std::ranges::find_if(each.value.rbegin(), each.value.rend(), &Token::is_word);
      return is_plain && last != each.value.rend() &&
             (each.value.back().is_word() || each.value[0].is("static_cast")) &&
             (is_count(*last) || vocabulary_.pattern("whole_length_name").matches(last->text));
    };
    if (!is_whole(assignment) || file.block_at(assignment.name) != nullptr) return;
    // A later assignment may clamp it, also one to a namesake that is then copied to it.
    for (const In<Assignment>& other : code_.assignments_named(name)) {
      if (other.file != &file || other->name->line <= assignment.name->line) continue;
      const bool is_replaced = !is_whole(*other.item) && !has_token(other->value, name);
      if (is_replaced || has_token(other->value, ",")) return;
    }
    add_once(file, assignment.name->line, "whole_tile", name, spell(assignment.value));
  }

  void read_empty_case(const SourceFile& file, const Block& block) {
    const Tokens condition = block.condition;
    if (block.is_loop || block.is_else) return;
    for (size_t i = 1; i + 1 < condition.size(); ++i) {
      if (!is_one_of(condition[i].text, {"==", "<=", ">", "!=", "<"})) continue;
      const bool is_yoda = parse_number(condition[i - 1].text) == 0.0;
      const Token& tested =
          is_yoda ? condition[i + 1] : condition[i - (i >= 3 && condition[i - 1].is(")") ? 3 : 1)];
      const double bound = condition[i].is("<") ? 1 : 0;
      if (!is_count(tested) || (!is_yoda && parse_number(condition[i + 1].text) != bound)) continue;
      const bool is_zero = is_one_of(condition[i].text, {"==", "<=", "<"});
      const bool rejects =
          is_zero && code_.fails(file, block) && block.parent < 0 && !has_token(condition, "&&");
      add_once(file, block.line, "empty_case", tested.text, rejects ? "rejected" : "handled");
    }
  }

  /// Whether the statement around the token is a copy, or sets a variable that a copy is given.
  bool feeds_copy(const SourceFile& file, const Token& token) const {
    const Tokens before = statement_before(file, token);
    for (size_t i = 0; i + 1 < before.size(); ++i) {
      if (vocabulary_.is("copies", before[i].text) ||
          (before[i + 1].is("=") && copied_.contains(before[i].text)))
        return true;
    }
    return false;
  }

  void read_rounding_call(const SourceFile& file, const Call& call) {
    if (call.arguments.empty() || !vocabulary_.pattern("round_up").matches(call.name->text)) return;
    const std::vector<Tokens> arguments = arguments_of(call.arguments);
    const bool is_to_blocks = arguments.size() == 1 || has_match({call.name, 1}, "block_name") ||
                              has_match(arguments.back(), "block_name");
    if (!is_to_blocks) return;
    const bool is_whole =
        has_count(arguments[0]) && !has_token(arguments[0], ",") && !has_token(arguments[0], "/");
    add_once(file, call.name->line, "rounding_up", call.name->text,
             is_whole || feeds_copy(file, *call.name) ? "length" : "part");
  }

  /// A number of cores that is a bare quotient of the count is 0 for a small input.
  void read_core_count(const In<Call>& call) {
    Tokens value = call->arguments;
    if (value.size() == 1) {
      const auto assignments = code_.possible_assignments_to(value[0], *call.file);
      if (assignments.size() != 1) return;
      value = assignments[0]->value;
    }
    const auto slash = std::ranges::find(value, "/", &Token::text);
    const bool is_bare = std::ranges::none_of(
        value, [](const Token& t) { return is_one_of(t.text, {"+", ",", "?"}); });
    if (is_bare && slash != value.end() && has_count({value.begin(), slash}) &&
        !has_count({slash, value.end()})) {
      add_once(*call.file, call->name->line, "cores_by_quotient", spell(value));
    }
  }

  /// The operand of an operator: a bracket, or a chain of members and calls.
  static Tokens operand(const SourceFile& file, const Token& operation, ptrdiff_t direction) {
    const std::string_view opens = direction > 0 ? "(" : ")";
    ptrdiff_t length = 0;
    while (length < kMaxOperandTokens) {
      const Token& token = file.beside(&operation, direction * (length + 1));
      const bool continues = token.kind != TokenKind::kPunctuation ||
                             is_one_of(token.text, {".", "->", "::", opens, "<", ">"});
      if (!continues) break;
      length = std::min(length + 1 + std::abs(token.partner), kMaxOperandTokens);
    }
    return {direction > 0 ? &operation + 1 : &operation - length, static_cast<size_t>(length)};
  }

  void read_arithmetic(const SourceFile& file, const Token& operation) {
    if (!is_one_of(operation.text, {"/", "%", "-", "&"})) return;
    const Tokens left = operand(file, operation, -1);
    const Tokens right = operand(file, operation, 1);
    if (left.empty() || (right.empty() && !operation.is("&"))) return;
    const int line = operation.line;
    if (operation.is("%") || (operation.is("-") && has_count(left)))
      add_once(file, line, "remainder", "");
    if (operation.is("%") || operation.is("-")) return;
    if (has_token(left, "+")) {
      if (!has_match(left, "block_name") && !has_match(right, "block_name")) {
        add_once(file, line, "remainder", "");
      } else {
        add_once(file, line, "rounding_up", "",
                 has_count(left) || feeds_copy(file, operation) ? "length" : "part");
      }
    } else if (operation.is("/") && has_count(left) && has_match(right, "cores_name")) {
      add_once(file, line, "even_split", spell({left.data(), std::to_address(right.end())}));
    }
    if (operation.is("/") && file.layer() == "host" && plain_counts_.contains(right.back().text) &&
        !has_token(right, "(")) {
      if (!has_token(statement_before(file, operation), "?"))
        add_once(file, line, "division_by_count", right.back().text);
    }
  }

  static Tokens statement_before(const SourceFile& file, const Token& operation) {
    ptrdiff_t length = 0;
    while (length < kMaxOperandTokens &&
           !is_one_of(file.beside(&operation, -length - 1).text, {";", ""}))
      ++length;
    return {&operation - length, &operation};
  }

  const Implementation& code_;
  const Vocabulary& vocabulary_;
  Evidence& evidence_;
  std::vector<const SourceFile*> files_;
  std::set<std::string_view> counts_;
  std::set<std::string_view> plain_counts_;  ///< Those that are read from a shape.
  std::set<std::string_view> copied_;
  std::set<std::pair<std::string, std::string>> seen_;
  std::map<std::string_view, std::vector<std::pair<Meanings, std::string_view>>> types_;
};

}  // namespace

void read_lengths(const Implementation& code, Evidence& evidence) {
  LengthReader(code, evidence).read();
}

}  // namespace assay::analyze::conform
