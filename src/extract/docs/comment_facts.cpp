#include "model/comment_facts.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <re2/re2.h>

#include "extract/docs/mentions.h"
#include "extract/docs/parameters.h"
#include "extract/extractors.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using std::operator""sv;

constexpr size_t kWordsOfExplanation = 3;
constexpr size_t kWordsOfOverview = 15;

bool is_licence(std::string_view text) {
  static const RE2 words(
      R"((?i)copyright|licen[cs]e|warrant|all rights|liabilit|redistribut|permission|SPDX|)"
      R"(authors?\b|版权|许可)");
  return RE2::PartialMatch(text, words);
}

/// A line that reads as code: commented-out code is dead, not stale documentation.
bool is_code(std::string_view text) {
  return text.ends_with(';') || text.ends_with('{') || text.ends_with('}') ||
         text.starts_with('#') || contains(text, " = ") || contains(text, "<<") ||
         contains(text, "->") || (text.ends_with(',') && contains(text, "(\""));
}

bool is_aside(std::string_view text) {
  for (const std::string_view word :
       {"namespace"sv, "@file"sv, "@date"sv, "\\file"sv, "\\date"sv}) {
    if (text.starts_with(word))
      return text.size() == word.size() || !is_word_char(text[word.size()]);
  }
  return text.starts_with("TODO") || text.starts_with("FIXME") || text.starts_with("NOLINT") ||
         text.starts_with("clang-format");
}

/// The lines of a block that explain something: no licence, reminder or tool directive.
std::vector<CommentLine> explanation(const CommentBlock& block) {
  std::vector<CommentLine> kept;
  size_t paragraph = 0;
  bool is_dropped = false;
  const bool may_be_licence = block.next_token == 0;
  for (const CommentLine& line : block.lines()) {
    if (line.text.empty()) {
      paragraph = kept.size();
      is_dropped = false;
    } else if (is_dropped) {
      continue;
    } else if (may_be_licence && (is_licence(line.text) || line.text.starts_with("http"))) {
      kept.resize(paragraph);
      is_dropped = true;
    } else if (!is_aside(line.text)) {
      kept.push_back(line);
    }
  }
  return kept;
}

/// Two Chinese characters count as a word.
size_t count_words(std::span<const CommentLine> lines) {
  size_t words = 0;
  size_t wide_bytes = 0;
  for (const CommentLine& line : lines) {
    char previous = ' ';
    for (const char c : line.text) {
      words += is_letter(c) && !is_word_char(previous) ? 1 : 0;
      wide_bytes += static_cast<unsigned char>(c) >> 7U;
      previous = c;
    }
  }
  return words + wide_bytes / 6;
}

/// The lines of a block that are prose.
std::vector<CommentLine> prose_of(const CommentBlock& block) {
  std::vector<CommentLine> lines = explanation(block);
  std::erase_if(lines, [](const CommentLine& line) {
    return is_code(line.text) || count_words({&line, 1}) == 0;
  });
  return lines;
}

void add_mentions(const CommentBlock& block, CommentFacts& facts) {
  const std::vector<CommentLine> lines = block.lines();
  if (3 * std::ranges::count_if(lines, is_code, &CommentLine::text) > std::ssize(lines)) return;
  for (const CommentLine& line : lines) {
    const std::string_view text = line.text;
    if (text.empty() || is_code(text) || text.substr(1).starts_with("file")) continue;
    const auto add = [&](Mention::Kind kind, std::string_view name) {
      const auto tone =
          tone_at(block.source, static_cast<size_t>(name.data() - block.source.data()));
      facts.mentions.push_back(
          {kind, Mention::Place::kComment, tone, line.line, std::string(name)});
    };
    for (const std::string_view path : find_paths(text)) add(Mention::Kind::kPath, path);
    if (!contains(text, "`") && !contains(text, ":") && !contains(text, "(")) continue;
    for (const std::string_view name : find_symbols(text)) add(Mention::Kind::kSymbol, name);
  }
}

/// Finds the comment that explains each class: above it, beside its brace, anywhere outside bodies
/// if it names the class, or an overview at the top of the file.
class ClassComments {
 public:
  ClassComments(const TokenizedFile& file, const ParsedFile& parsed,
                const std::vector<CommentBlock>& blocks)
      : file_(file), parsed_(parsed), blocks_(blocks) {}

  std::vector<ClassComment> find() {
    std::vector<ClassComment> classes;
    const std::vector<Symbol>& symbols = parsed_.structure.symbols;
    for (size_t index = 0; index < symbols.size(); ++index) {
      const Symbol& symbol = symbols[index];
      const bool is_nested =
          symbol.parent >= 0 &&
          symbols[static_cast<size_t>(symbol.parent)].kind != SymbolKind::kNamespace;
      const SymbolTokens& span = parsed_.spans[index];
      if (is_nested || symbol.kind == SymbolKind::kNamespace) continue;
      if (span.body < span.end) bodies_.push_back(span);
      if (!symbol.is_record() || symbol.name.empty()) continue;
      // A comment on a declaration or on the primary template serves its namesakes too.
      int& line = explained_[symbol.name];
      if (line == 0) line = comment_before(span.first);
      if (!symbol.has(Symbol::kDefinition)) continue;
      if (line == 0) line = comment_before(span.body);
      if (line == 0) line = comment_before(span.body + 1);
      classes.push_back({symbol.line, symbol.end_line, symbol.name, symbol.qualified_name, 0});
    }
    if (classes.empty()) return classes;
    std::ranges::sort(bodies_, {}, &SymbolTokens::body);
    const int overview = read_remaining_comments();
    for (ClassComment& entry : classes) {
      const int line = explained_[entry.name];
      entry.comment_line = line > 0 ? line : overview;
      entry.is_described = is_description(entry.comment_line);
    }
    return classes;
  }

 private:
  bool is_description(int line) const {
    static const RE2 aside(R"((?i)^\W*(note|nb|todo|warning|attention|(for )?example|usage)\b)");
    const auto block = std::ranges::lower_bound(blocks_, line, {}, &CommentBlock::end_line);
    if (line == 0 || block == blocks_.end()) return false;
    // One that other comments part from the code is about something else.
    const auto next = std::next(block);
    if (next != blocks_.end() && next->next_token == block->next_token) return false;
    const std::vector<CommentLine> lines = prose_of(*block);
    return count_words(lines) >= kWordsOfOverview && !RE2::PartialMatch(lines.front().text, aside);
  }

  int comment_before(uint32_t token) const {
    // The nearest, since a banner may stand above it.
    const auto before = std::ranges::equal_range(blocks_, token, {}, &CommentBlock::next_token);
    for (auto at = before.end(); at != before.begin();) {
      const CommentBlock& block = *--at;
      if (block.is_trailing && (token == 0 || !file_.code[token - 1].is("{"))) continue;
      // What is marked as documentation is no stray remark, however terse.
      const bool is_marked = is_one_of(block.source.substr(0, 3), {"///", "//!", "/**", "/*!"});
      if (count_words(explanation(block)) >= kWordsOfExplanation - (is_marked ? 1 : 0))
        return block.line;
    }
    return 0;
  }

  /// Credits the classes that longer comments name, and returns the line of the file's overview.
  int read_remaining_comments() {
    int overview = 0;
    // Using-directives may stand before it.
    const auto is_no_macro = [](const Symbol& symbol) { return symbol.kind != SymbolKind::kMacro; };
    const std::vector<Symbol>& symbols = parsed_.structure.symbols;
    const auto first = std::ranges::find_if(symbols, is_no_macro);
    const uint32_t top =
        first->kind == SymbolKind::kNamespace ? parsed_.spans[first - symbols.begin()].first : 0;
    for (const CommentBlock& block : blocks_) {
      if (block.is_trailing || block.line == block.end_line || is_in_body(block.next_token))
        continue;
      const std::vector<CommentLine> lines = explanation(block);
      if (count_words(lines) < kWordsOfOverview) continue;
      if (overview == 0 && block.next_token <= top) overview = lines.front().line;
      for (const CommentLine& line : lines) credit_names(line);
    }
    return overview;
  }

  bool is_in_body(uint32_t token) const {
    const auto after = std::ranges::lower_bound(bodies_, token, {}, &SymbolTokens::body);
    return after != bodies_.begin() && token < std::prev(after)->end;
  }

  void credit_names(const CommentLine& line) {
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
      const auto found = explained_.find(word);
      if (found != explained_.end() && found->second == 0) found->second = line.line;
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    }
  }

  const TokenizedFile& file_;
  const ParsedFile& parsed_;
  const std::vector<CommentBlock>& blocks_;
  std::unordered_map<std::string_view, int> explained_;  ///< The comment's line, by class name.
  std::vector<SymbolTokens> bodies_;                     ///< Of what stands at namespace scope.
};

bool is_offered(const Symbol& symbol, const std::vector<Symbol>& symbols) {
  constexpr uint32_t kNeedsNoComment = Symbol::kOverride | Symbol::kConstructor |
                                       Symbol::kDestructor | Symbol::kDefaulted |
                                       Symbol::kMacroHead;
  const bool is_class = symbol.is_record() && symbol.has(Symbol::kDefinition);
  if ((!is_class && !symbol.is_callable()) || (symbol.flags & kNeedsNoComment) != 0 ||
      symbol.name.empty() || symbol.name.starts_with("operator"))
    return false;
  for (const Symbol* at = &symbol;; at = &symbols[static_cast<size_t>(at->parent)]) {
    if (at->has(Symbol::kInternal) || at->access > Access::kPublic) return false;
    // A method outside its class's braces was declared within them.
    if (at->kind == SymbolKind::kMethod && at->access == Access::kNone) return false;
    if (at->parent < 0) return true;
  }
}

/// The class or function that a Doxygen command makes the subject of the comment, or "".
std::string subject_of(const CommentBlock& block) {
  static const RE2 command(R"([@\\](?:(?:class|struct|union)[ \t]+([\w:]+)|)"
                           R"(fn[ \t](?:[^(\n]*?[ \t*&])?([\w:]+)[ \t]*(?:\(|\r?\n)))",
                           RE2::Latin1);
  if (!contains(block.source, "\\") && !contains(block.source, "@")) return {};
  std::string record;
  std::string function;
  RE2::PartialMatch(block.source, command, &record, &function);
  return record + function;
}

CommentCoverage measure_coverage(const ParsedFile& parsed, const std::vector<CommentBlock>& blocks,
                                 const std::vector<ClassComment>& classes) {
  CommentCoverage coverage;
  std::unordered_set<uint32_t> tokens_below;
  std::unordered_set<int> lines_beside;
  for (const CommentBlock& block : blocks) {
    const std::vector<CommentLine> lines = prose_of(block);
    coverage.prose_lines += static_cast<int>(lines.size());
    if (count_words(lines) < kWordsOfExplanation) continue;
    if (std::string subject = subject_of(block); !subject.empty())
      coverage.subjects.push_back(std::move(subject));
    if (block.is_trailing) {
      lines_beside.insert(block.line);
    } else {
      tokens_below.insert(block.next_token);
    }
  }
  const std::vector<Symbol>& symbols = parsed.structure.symbols;
  ViewSet explained;
  for (const ClassComment& entry : classes) {
    if (entry.comment_line > 0) explained.insert(entry.qualified_name);
  }
  for (size_t index = 0; index < symbols.size(); ++index) {
    const Symbol& symbol = symbols[index];
    const bool is_below = tokens_below.contains(parsed.spans[index].first);
    if (is_below || lines_beside.contains(symbol.line)) explained.insert(symbol.qualified_name);
    if (is_below && symbol.is_callable() && symbol.has(Symbol::kDefinition))
      coverage.commented_bodies.push_back(static_cast<int>(index));
  }
  ViewSet seen;
  for (const Symbol& symbol : symbols) {
    if (!is_offered(symbol, symbols) || !seen.insert(symbol.qualified_name).second) continue;
    ++coverage.declarations;
    if (explained.contains(symbol.qualified_name)) {
      ++coverage.explained;
    } else {
      coverage.bare.push_back(static_cast<int>(&symbol - symbols.data()));
    }
  }
  if (!coverage.bare.empty()) {
    coverage.bare_line = symbols[coverage.bare.front()].line;
    coverage.bare_name = symbols[coverage.bare.front()].qualified_name;
  }
  return coverage;
}

}  // namespace

CommentFacts extract_comment_facts(const TokenizedFile& file, const ParsedFile& parsed) {
  const std::vector<CommentBlock> blocks = comment_blocks(file);
  CommentFacts facts;
  for (const CommentBlock& block : blocks) add_mentions(block, facts);
  facts.parameters = check_parameters(file, parsed, blocks);
  facts.classes = ClassComments(file, parsed, blocks).find();
  facts.coverage = measure_coverage(parsed, blocks, facts.classes);
  return facts;
}

}  // namespace assay::extract
