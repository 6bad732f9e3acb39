#include "analyze/conform/code/implementation.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Tokens read for one value, through all constants.
constexpr int kMaxEvaluationSteps = 400;
/// Of one name; a name with more is no constant, and later ones tell the checks nothing new.
constexpr size_t kMaxAssignments = 64;
/// Each fact searches them for the one around it.
constexpr size_t kMaxSymbols = 5000;

class Evaluator {
 public:
  explicit Evaluator(const Implementation& code) : code_(code) {}

  std::optional<double> evaluate(Tokens tokens, const SourceFile& file) {
    steps_ += static_cast<int>(std::min<size_t>(tokens.size(), kMaxEvaluationSteps));
    if (tokens.empty() || steps_ >= kMaxEvaluationSteps) return std::nullopt;
    for (const std::string_view operators : {"+-", "*/"}) {
      if (const size_t at = last_operator(tokens, operators); at != 0) {
        return combine(evaluate(tokens.first(at), file), tokens[at].text,
                       evaluate(tokens.subspan(at + 1), file));
      }
    }
    if (tokens[0].is("-")) return combine(0, "-", evaluate(tokens.subspan(1), file));
    if (tokens[0].is("static_cast")) {
      return evaluate({std::ranges::find(tokens, "(", &Token::text), tokens.end()}, file);
    }
    if (is_one_of(tokens[0].text, {"(", "{"}) && tokens.size() > 1 &&
        tokens[0].partner + 1 == std::ssize(tokens)) {
      return evaluate(tokens.subspan(1, tokens.size() - 2), file);
    }
    if (tokens[0].is("::")) return evaluate(tokens.subspan(1), file);
    if (tokens.size() > 2 && tokens[1].is("::")) return evaluate(tokens.subspan(2), file);
    if (tokens.size() > 1) return std::nullopt;
    return tokens[0].kind == TokenKind::kNumber ? parse_number(tokens[0].text)
                                                : constant(tokens[0], file);
  }

 private:
  /// The position of the last binary operator outside brackets, or 0.
  static size_t last_operator(Tokens tokens, std::string_view operators) {
    size_t last = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].is("(") || tokens[i].is("{")) {
        i += tokens[i].partner;
      } else if (i > 0 && tokens[i].text.size() == 1 && contains(operators, tokens[i].text) &&
                 (tokens[i - 1].kind != TokenKind::kPunctuation || tokens[i - 1].is(")"))) {
        last = i;
      }
    }
    return last;
  }

  static std::optional<double> combine(std::optional<double> left, std::string_view operation,
                                       std::optional<double> right) {
    if (!left || !right) return std::nullopt;
    if (operation == "+") return *left + *right;
    if (operation == "-") return *left - *right;
    if (operation == "*") return *left * *right;
    // The operands' types, which decide how a quotient rounds, are not known.
    if (*right == 0 || std::fmod(*left, *right) != 0) return std::nullopt;
    return *left / *right;
  }

  std::optional<double> constant(const Token& name, const SourceFile& file) {
    std::optional<double> agreed;
    for (const In<Assignment>& definition : code_.constants(name, file)) {
      const auto value = evaluate(definition->value, *definition.file);
      if (!value || (agreed && agreed != value)) return std::nullopt;
      agreed = value;
    }
    return agreed;
  }

  const Implementation& code_;
  int steps_ = 0;
};

}  // namespace

Implementation::Implementation(const resolve::Context& context, const OperatorFolder& folder,
                               const Vocabulary& vocabulary, Evidence& evidence)
    : folder_(folder), vocabulary_(vocabulary) {
  for (const auto& [file, layer] : folder.sources) {
    std::string problem = why_unread(*file, Details::kOutline);
    // What was understood of a file is still evidence of what it does.
    if (file->facts.cpp && file->facts.details && !file->facts.details->outline.empty()) {
      if (file->facts.cpp->symbols.size() <= kMaxSymbols) {
        const auto id = static_cast<FileId>(file - context.tree.files.data());
        index(files_.emplace_back(*file, id, context.symbols->files[id].trace, layer));
      } else {
        problem = fmt::format("it declares more than {} symbols", kMaxSymbols);
      }
    }
    if (!problem.empty()) evidence.unread(file->path, 1, layer, problem);
  }
}

void Implementation::index(const SourceFile& file) {
  LayerIndex& layer = layers_[file.layer()];
  const auto add_words = [&](Tokens tokens) {
    for (const Token& token : tokens) {
      if (token.is_word() && layer.positions.try_emplace(token.text, layer.words.size()).second) {
        layer.words.push_back({&file, &token});
      }
    }
  };
  add_words(file.code());
  for (const Outline::Directive& directive : file.directives) add_words(directive.operands);
  for (const Assignment& assignment : file.assignments) {
    std::vector<In<Assignment>>& known = assignments_[assignment.name->text];
    if (known.size() < kMaxAssignments) known.push_back({&file, &assignment});
  }
}

std::vector<const SourceFile*> Implementation::files_of(std::string_view layer) const {
  std::vector<const SourceFile*> found;
  for (const SourceFile& file : files_) {
    if (file.layer() == layer) found.push_back(&file);
  }
  return found;
}

const std::vector<In<Token>>& Implementation::words(std::string_view layer) const {
  static const std::vector<In<Token>> kNone;
  const auto found = layers_.find(layer);
  return found == layers_.end() ? kNone : found->second.words;
}

std::optional<In<Token>> Implementation::first_use(std::string_view layer,
                                                   std::string_view word) const {
  const auto index = layers_.find(layer);
  if (index == layers_.end()) return std::nullopt;
  const auto found = index->second.positions.find(word);
  if (found == index->second.positions.end()) return std::nullopt;
  return index->second.words[found->second];
}

std::vector<In<Call>> Implementation::calls(std::string_view layer, std::string_view key) const {
  const StringSet& names = vocabulary_.words(key);
  std::vector<In<Call>> found;
  for (const SourceFile* file : files_of(layer)) {
    for (const Call& call : file->calls) {
      if (names.contains(call.name->text)) found.push_back({file, &call});
    }
  }
  return found;
}

const std::vector<In<Assignment>>& Implementation::assignments_named(std::string_view name) const {
  static const std::vector<In<Assignment>> kNone;
  const auto found = assignments_.find(name);
  return found == assignments_.end() ? kNone : found->second;
}

std::vector<In<Assignment>> Implementation::possible_assignments_to(const Token& name,
                                                                    const SourceFile& file) const {
  const Meanings meant = file.meanings(name);
  std::vector<In<Assignment>> all = assignments_named(name.text);
  std::erase_if(all,
                [&](auto& each) { return !may_be_same(meant, each.file->meanings(*each->name)); });
  return all;
}

std::vector<In<Assignment>> Implementation::assignments_to(const Token& name,
                                                           const SourceFile& file) const {
  const Meanings meant = file.meanings(name);
  if (meant.empty()) return {};
  std::vector<In<Assignment>> all = assignments_named(name.text);
  std::erase_if(all, [&](auto& each) { return !is_same(meant, each.file->meanings(*each->name)); });
  return all;
}

std::vector<In<Assignment>> Implementation::constants(const Token& name,
                                                      const SourceFile& file) const {
  std::vector<In<Assignment>> all = assignments_to(name, file);
  std::erase_if(all, [](auto& each) { return !each->is_constant; });
  return all;
}

bool Implementation::is_own(const Token& name, const SourceFile& file) const {
  return std::ranges::any_of(file.meanings(name), [&](const resolve::TracedName& meant) {
    const auto home = std::ranges::lower_bound(files_, meant.home.first, {}, &SourceFile::id);
    return home != files_.end() && home->id() == meant.home.first && home->layer() == file.layer();
  });
}

bool Implementation::fails(const SourceFile& file, const Block& block) const {
  const auto exit = std::ranges::find(block.body, "return", &Token::text);
  return exit != block.body.end() && file.block_at(&*exit) == &block &&
         std::any_of(exit, block.body.end(),
                     [&](const Token& token) { return vocabulary_.is("failure", token.text); });
}

std::optional<double> Implementation::evaluate(Tokens expression, const SourceFile& file) const {
  return Evaluator(*this).evaluate(expression, file);
}

std::string Implementation::literal(Tokens expression, const SourceFile& file) const {
  if (expression.empty()) return {};
  if (expression[0].is("{")) return canonical_literal(spell(expression));
  if (const auto number = evaluate(expression, file)) return format_number(*number);
  const auto named = constants(expression.back(), file);
  if (named.size() == 1 && !named[0]->value.empty()) expression = named[0]->value;
  const Token& last = expression.back();
  const bool is_plain = last.kind == TokenKind::kString || last.is("true") || last.is("false") ||
                        !vocabulary_.dtype_enumerator(last.text).empty();
  return is_plain ? canonical_literal(last.text) : "";
}

}  // namespace assay::analyze::conform
