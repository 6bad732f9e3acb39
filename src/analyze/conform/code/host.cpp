#include <algorithm>

#include "analyze/conform/code/readers.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Assignments followed from a tested variable back to the input that it describes.
constexpr int kMaxHops = 3;
/// Of one kind in one file; each costs a search of its function.
constexpr size_t kMaxSearches = 64;

bool is_comparison(const Token& token) {
  return is_one_of(token.text, {"==", "!=", "<", ">", "<=", ">="});
}

bool has_word(Tokens tokens, const StringSet& words) {
  return std::ranges::any_of(tokens,
                             [&](const Token& token) { return words.contains(token.text); });
}

class HostReader {
 public:
  HostReader(const Implementation& code, const SourceFile& file, Evidence& evidence)
      : code_(code), file_(file), vocabulary_(code.vocabulary()), evidence_(evidence) {}

  /// A branch that fails unless an input's dtype is in a list.
  void read_dtype_gates() {
    size_t searches = 0;
    for (const Block& block : file_.blocks) {
      if (block.is_loop || block.is_else || block.parent >= 0 || !code_.fails(file_, block))
        continue;
      const auto [list, tested] = gate_of(block.condition);
      if (!list.empty() && ++searches > kMaxSearches) return;
      std::vector<std::string> dtypes;
      for (const Token& token : list) {
        const std::string_view dtype = vocabulary_.dtype_enumerator(token.text);
        if (!dtype.empty()) dtypes.emplace_back(dtype);
      }
      if (dtypes.empty() || stage_at(block.line) != "tiling") continue;
      const auto input = input_described_by(tested, block.line, kMaxHops);
      if (!input) continue;
      evidence_.fact(file_.site(list.front().line), "dtype_gate", "", json_array(dtypes))
          .qualifier = format_number(*input);
    }
  }

  /// A rank that is compared or handed on may protect a fixed index; a loop's bound does not.
  void read_rank_checks() {
    StringSet ranks = vocabulary_.words("gets_rank");
    for (const Assignment& assignment : file_.assignments) {
      if (has_word(assignment.value, vocabulary_.words("gets_rank")))
        ranks.emplace(assignment.name->text);
    }
    size_t searches = 0;
    for (const Block& block : file_.blocks) {
      if (block.is_loop || !has_word(block.condition, ranks) || ++searches > kMaxSearches) continue;
      const bool is_exact = has_token(block.condition, "!=") && code_.fails(file_, block);
      evidence_.fact(file_.site(block.line), "rank_check", "", stage_at(block.line)).qualifier =
          is_exact ? "exact" : "";
    }
    for (const Token& token : file_.code()) {
      if (token.kind != TokenKind::kIdentifier || !ranks.contains(token.text)) continue;
      const Token& after = file_.beside(&token, file_.beside(&token, 1).is("(") ? 3 : 1);
      const bool is_argument =
          after.is(",") || (after.is(")") && is_one_of(file_.beside(&token, -1).text, {"(", ","}));
      if ((!is_comparison(after) && !is_argument) || ++searches > 2 * kMaxSearches) continue;
      evidence_.fact(file_.site(token.line), "rank_check", "", stage_at(token.line)).qualifier =
          is_argument ? "handed on" : "";
    }
  }

  void read_fixed_ranks() {
    size_t searches = 0;
    const Call* first = nullptr;
    for (const Call& call : file_.calls) {
      if (!vocabulary_.is("gets_dimension", call.name->text)) continue;
      const auto index = code_.evaluate(call.arguments, file_);
      if (!index) continue;
      if (++searches > kMaxSearches) break;
      const Site site = file_.site(call.name->line);
      if (first == nullptr || file_.site(first->name->line).symbol != site.symbol) first = &call;
      if (*index < 1) continue;
      evidence_
          .fact(file_.site(first->name->line), "fixed_rank", format_number(*index + 1),
                stage_at(site.line))
          .qualifier = file_.block_at(call.name) == nullptr ? "" : "in a branch";
    }
  }

  void read_attributes() {
    size_t searches = 0;
    for (const Call& call : file_.calls) {
      if (!vocabulary_.is("gets_attribute", call.name->text) || call.arguments.empty() ||
          !is_one_of(file_.beside(call.name, -1).text, {"->", "."})) {
        continue;
      }
      const auto index = code_.evaluate(call.arguments, file_);
      evidence_
          .fact(file_.site(call.name->line), "attribute_read", "",
                index ? format_number(*index) : std::string(kOpenList))
          .qualifier = ++searches <= kMaxSearches ? stage_at(call.name->line) : "";
    }
  }

  /// `axis < 0`, or the axis added to something or taken modulo it.
  void read_negative_axis() {
    size_t searches = 0;
    for (const Token& token : file_.code()) {
      if (!is_one_of(token.text, {"<", ">=", ">", "+=", "%"})) continue;
      const Token& after = file_.beside(&token, 1);
      const bool compares = is_comparison(token);
      if (compares && code_.evaluate({&after, 1}, file_) != 0.0) continue;
      for (ptrdiff_t back = 1; back <= 4; ++back) {
        const Token& name = file_.beside(&token, -back);
        if (is_one_of(name.text, {";", "{", "&&", "||", ","})) break;
        if (name.kind != TokenKind::kIdentifier ||
            !vocabulary_.pattern("axis_variable").matches(name.text))
          continue;
        if (++searches > kMaxSearches) return;
        evidence_.fact(file_.site(token.line), "negative_axis", name.text,
                       file_.layer() == "host" ? stage_at(token.line) : "tiling");
        break;
      }
    }
  }

  void read_core_counts() {
    size_t searches = 0;
    for (const Call& call : file_.calls) {
      if (!vocabulary_.is("sets_cores", call.name->text) || ++searches > kMaxSearches) continue;
      auto count = code_.evaluate(call.arguments, file_);
      if (!count && call.arguments.size() == 1) count = only_value(call.arguments[0]);
      evidence_.fact(file_.site(call.name->line), "cores", "", count == 1.0 ? "one" : "several");
    }
  }

 private:
  /// Of a local that is set once and used nowhere but here: any other use may fill it by reference.
  std::optional<double> only_value(const Token& name) const {
    const Meanings meant = file_.meanings(name);
    const auto assignments = code_.assignments_to(name, file_);
    if (assignments.size() != 1 || !meant.front().is_local()) return std::nullopt;
    const auto uses = std::ranges::count_if(file_.function_at(name.line), [&](const Token& token) {
      return token.is(name.text) && may_be_same(meant, file_.meanings(token));
    });
    return uses == 2 ? code_.evaluate(assignments[0]->value, file_) : std::nullopt;
  }

  /// The last assignment above a token, in this file, to what it means.
  const Assignment* last_assignment(const Token& name) const {
    const Assignment* last = nullptr;
    for (const In<Assignment>& each : code_.assignments_to(name, file_)) {
      if (each.file == &file_ && each->name->line <= name.line) last = each.item;
    }
    return last;
  }

  std::string_view stage_at(int line) const {
    const Tokens function = file_.function_at(line);
    if (has_word(function, vocabulary_.words("tiling_context"))) return "tiling";
    if (has_word(function, vocabulary_.words("inference_context"))) return "shape inference";
    const bool has_tiling =
        std::ranges::any_of(vocabulary_.words("tiling_context"),
                            [&](auto& name) { return file_.file().uses_identifier(name); });
    return has_tiling || contains(file_.file().path, "tiling") ? "tiling" : "shape inference";
  }

  /// For `list.count(x) == 0` or `x != A && x != B`: the tokens that list the dtypes, and x.
  std::pair<Tokens, Tokens> gate_of(Tokens condition) const {
    if (has_token(condition, "||")) return {};
    for (size_t i = 2; i + 1 < condition.size(); ++i) {
      if (!is_one_of(condition[i].text, {"count", "find", "contains"}) || !condition[i + 1].is("("))
        continue;
      const bool is_absent = condition[0].is("!") || has_token(condition, "==");
      if (!is_absent || has_token(condition, "&&")) return {};
      const Assignment* list = last_assignment(condition[i - 2]);
      return {list != nullptr ? list->value : Tokens(), inside(&condition[i + 1])};
    }
    const auto first = std::ranges::find(condition, "!=", &Token::text);
    const auto dtypes = std::ranges::count_if(condition, [&](const Token& token) {
      return !vocabulary_.dtype_enumerator(token.text).empty();
    });
    const Tokens tested(condition.begin(), first);
    if (dtypes != std::ranges::count(condition, "!=", &Token::text) ||
        dtypes != std::ranges::count(condition, "&&", &Token::text) + 1 ||
        dtypes != std::ranges::count(condition, variable_of(tested), &Token::text)) {
      return {};
    }
    return {condition, tested};
  }

  std::optional<double> input_described_by(Tokens expression, int line, int hops) const {
    for (size_t i = 0; i + 1 < expression.size(); ++i) {
      if (vocabulary_.is("gets_input", expression[i].text) && expression[i + 1].is("(")) {
        return code_.evaluate(inside(&expression[i + 1]), file_);
      }
    }
    const Assignment* nearest = last_assignment(variable_in(expression));
    const Tokens function = file_.function_at(line);
    if (nearest == nullptr || nearest->is_macro || hops == 0 || function.empty() ||
        nearest->name < function.data())
      return std::nullopt;
    return input_described_by(nearest->value, nearest->name->line, hops - 1);
  }

  const Implementation& code_;
  const SourceFile& file_;
  const Vocabulary& vocabulary_;
  Evidence& evidence_;
};

}  // namespace

void read_host(const Implementation& code, Evidence& evidence) {
  for (const SourceFile* file : code.files_of("host")) {
    HostReader reader(code, *file, evidence);
    reader.read_dtype_gates();
    reader.read_rank_checks();
    reader.read_fixed_ranks();
    reader.read_attributes();
    reader.read_negative_axis();
    reader.read_core_counts();
  }
  for (const SourceFile* file : code.files_of("kernel"))
    HostReader(code, *file, evidence).read_negative_axis();
}

}  // namespace assay::analyze::conform
