#include <algorithm>
#include <optional>
#include <utility>

#include <re2/re2.h>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

bool is_todo(std::string_view line) {
  static const RE2 kTodo(R"(^(TODO|FIXME|[@\\]todo)\b|\b(TODO|FIXME)\s*[(:])", RE2::Latin1);
  return RE2::PartialMatch(line, kTodo);
}

void find_todos(const Scanner& code, const CommentBlock& block, CodeMarks& found) {
  const std::string_view text = block.source;
  if (!contains(text, "TODO") && !contains(text, "FIXME") && !contains(text, "todo")) return;
  for (const auto& [line, words] : block.lines()) {
    if (!is_todo(words)) continue;
    found.marks.push_back(
        {CodeMark::Kind::kTodo, line, code.subject_name(line), abbreviate(words, kExcerptLength)});
  }
}

/// The line without the content of its strings, and without a comment of its own.
std::string bare(std::string_view line) {
  static const RE2 kString(R"("(\\.|[^"\\])*")", RE2::Latin1);
  std::string text(line);
  if (contains(text, "\"")) RE2::GlobalReplace(&text, kString, "\"\"");
  return std::string(trim(std::string_view(text).substr(0, text.find("//"))));
}

/// Words with nothing between them, as only sentences have; a label; or what C++ cannot hold.
bool is_prose(std::string_view line) {
  static const RE2 kKeywords(
      R"(\b(const|constexpr|static|inline|virtual|unsigned|long|struct|class|typename|typedef|)"
      R"(using|namespace|return|else|new|public|private|override|extern|explicit|__\w+__)\b)",
      RE2::Latin1);
  static const RE2 kProse(
      R"([A-Za-z]\w* +[A-Za-z]\w* +[A-Za-z]|^[\w ]+[:.]$|^[A-Za-z][\w ]*: |\.\.\.|[`@$\x80-\xff]|)"
      R"(^[-=>]{2}[^>]|^\d+[.)] |^[A-Za-z][a-z\d]+( \w+)?$|\b(the|is|of|with|that) \S)",
      RE2::Latin1);
  std::string text(line);
  RE2::GlobalReplace(&text, kKeywords, "~");
  return !line.starts_with("case ") && line != "default:" && RE2::PartialMatch(text, kProse);
}

/// Something that formulas and pseudo-code do without.
bool is_surely_cpp(std::string_view line) {
  static const RE2 kCpp(
      R"(\w::\w|\w->\w|\w\.\w+\(|<< *""|\(""|^(const )?(auto|int|float|double|bool|void|size_t|)"
      R"(u?int\d+_t)[ *&]+\w|^[A-Za-z]\w{3,}(<.*>)?\(.*\);$)",
      RE2::Latin1);
  return RE2::PartialMatch(line, kCpp);
}

bool is_documentation(std::string_view text) {
  return text.starts_with("///") || text.starts_with("//!") || text.starts_with("/**") ||
         text.starts_with("/*!");
}

bool ends_statement(std::string_view line) {
  return line.ends_with(';') || line.ends_with('}') || line.ends_with('{') ||
         line.starts_with("#endif");
}

/// The `bare` lines of a block that could be a piece of code. Any sentence but a TODO makes it an
/// example or an explanation, which has none.
std::vector<std::string> code_lines(const CommentBlock& block) {
  if (block.is_trailing || is_documentation(block.source)) return {};
  std::vector<std::string> lines;
  for (const CommentLine& line : block.lines()) {
    std::string text = bare(line.text);
    if (text.empty() || is_todo(text)) continue;
    if (is_prose(text)) return {};
    lines.push_back(std::move(text));
  }
  if (!lines.empty() && !ends_statement(lines.back())) lines.clear();
  return lines;
}

/// Whether a function's body quotes a prototype, to name the arguments of a call.
bool quotes_prototype(const Scanner& code, int line, std::string_view text) {
  static const RE2 kPrototype(
      R"(([\w:<>, *&]+[ *&])?[\w:]+\( ?(const )?[\w:<>]+[ *&]+\w+ ?,[^;{}]*\)[ \w]*;)",
      RE2::Latin1);
  const Symbol* owner = code.owner(line);
  return owner != nullptr && owner->is_callable() && RE2::FullMatch(text, kPrototype);
}

/// Statements outside any function cannot have been code there. If they name what is declared next,
/// they show how to use it.
bool shows_usage(const Scanner& code, const CommentBlock& block, std::string_view text) {
  static const RE2 kStatement(R"((^|; )((for|while|if) ?\(|\w*[a-z]\w*((\.|->)\w+)*\())",
                              RE2::Latin1);
  const Symbol* owner = code.owner(block.line);
  if (owner != nullptr && owner->is_callable()) return false;
  const auto next = std::ranges::upper_bound(code.symbols, block.end_line, {}, &Symbol::first_line);
  if (next == code.symbols.end() || next->first_line > block.end_line + 2) return false;
  const std::string_view outside = text.substr(0, text.find('{'));
  const bool declares_constructor = next->has(Symbol::kConstructor);
  return !declares_constructor && contains(text, next->name) &&
         RE2::PartialMatch(outside, kStatement);
}

/// Whether the block is dead code by itself, whatever stands around it.
bool is_commented_code(const Scanner& code, const CommentBlock& block) {
  if (block.line == block.end_line || !contains(block.source, ";")) return false;
  if (code.at(block.next_token).is_disabled) return false;
  const std::vector<std::string> lines = code_lines(block);
  const std::string text = join(lines, " ");
  // Bare declarations may describe a layout in memory.
  const bool acts = text.find_first_of("(=") != std::string::npos;
  return lines.size() >= 2 && acts && std::ranges::any_of(lines, is_surely_cpp) &&
         std::ranges::count(text, '(') == std::ranges::count(text, ')') &&
         !quotes_prototype(code, block.line, text) && !shows_usage(code, block, text);
}

void mark_commented_code(const Scanner& code, const CommentBlock& block, int size,
                         CodeMarks& found) {
  const std::vector<CommentLine> lines = block.lines();
  // A title above the code says less about it than its first line does.
  const auto start = std::ranges::find_if(lines, [](const CommentLine& line) {
    return line.text.find_first_of("(){=;<:") != std::string_view::npos && !is_todo(line.text);
  });
  const std::string_view first_line = start == lines.end() ? "" : start->text;
  found.marks.push_back({CodeMark::Kind::kCommentedCode, block.line,
                         dead_code_name(code, block.line, first_line),
                         abbreviate(first_line, kExcerptLength), size});
}

/// Whether the block opens by saying that an example follows, which may go on below a blank line.
bool opens_example(const CommentBlock& block) {
  static const RE2 kTitle(R"((?i)^.*\b(example|usage)\b)", RE2::Latin1);
  return RE2::PartialMatch(block.source, kTitle) && trim(block.source).ends_with(';');
}

void find_commented_code(const Scanner& code, CodeMarks& found) {
  const std::vector<CommentBlock>& blocks = code.comments;
  // The token before which the last mark lies: blocks with no code between them share one.
  std::optional<uint32_t> marked_before;
  size_t taken = 0;
  for (size_t i = 0; i < blocks.size(); i = std::max(i + 1, taken)) {
    if (!is_commented_code(code, blocks[i])) continue;
    auto size = static_cast<int>(code_lines(blocks[i]).size());
    const uint32_t next_token = blocks[i].next_token;
    const auto absorbs = [&](const CommentBlock& block) {
      const size_t lines = block.next_token == next_token ? code_lines(block).size() : 0;
      size += static_cast<int>(lines);
      return lines > 0;
    };
    size_t first = i;
    while (first > taken && absorbs(blocks[first - 1])) --first;
    taken = i + 1;
    while (taken < blocks.size() && absorbs(blocks[taken])) ++taken;

    const bool is_example = first > 0 && blocks[first - 1].next_token == next_token &&
                            (blocks[first - 1].introduces() || opens_example(blocks[first - 1]));
    if (marked_before == next_token) {
      found.marks.back().amount += size;
    } else if (!is_example) {
      mark_commented_code(code, blocks[first], size, found);
      marked_before = next_token;
    }
  }
}

}  // namespace

void find_comment_marks(const Scanner& code, CodeMarks& found) {
  for (const CommentBlock& block : code.comments) find_todos(code, block, found);
  find_commented_code(code, found);
}

}  // namespace assay::extract
