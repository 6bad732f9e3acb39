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

void find_todos(const Scanner& code, const Comment& comment, CodeMarks& found) {
  const std::string_view text = comment.text;
  if (!contains(text, "TODO") && !contains(text, "FIXME") && !contains(text, "todo")) return;
  int line = comment.line;
  for (const std::string_view words : CommentRun{{&comment, 1}}.lines()) {
    if (is_todo(words)) {
      found.marks.push_back({CodeMark::Kind::kTodo, line, code.subject_name(line),
                             abbreviate(words, kExcerptLength)});
    }
    ++line;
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
      R"(^[-=>]{2}[^>]|^\d+[.)] |^[A-Za-z][a-z]+( \w+)?$|\b(the|is|of|with|that) \S)",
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

/// The lines of code in a run that holds nothing else but a TODO. Any sentence beside code makes
/// it an example or an explanation.
int count_code_lines(const std::vector<std::string_view>& lines) {
  int code_lines = 0;
  int depth = 0;
  bool is_cpp = false;
  bool acts = false;  // Bare declarations may describe a layout in memory.
  std::string last;
  for (const std::string_view line : lines) {
    const std::string text = bare(line);
    if (text.empty() || is_todo(text)) continue;
    if (is_prose(text)) return 0;
    ++code_lines;
    depth += static_cast<int>(std::ranges::count(text, '(') - std::ranges::count(text, ')'));
    is_cpp = is_cpp || is_surely_cpp(text);
    acts = acts || text.find_first_of("(=") != std::string::npos;
    last = text;
  }
  return is_cpp && acts && ends_statement(last) && depth == 0 ? code_lines : 0;
}

bool has_statement(const Comment& comment) { return contains(comment.text, ";"); }

int commented_code_lines(const Scanner& code, const CommentRun& run) {
  const Comment& first = run.comments.front();
  if (first.is_trailing || is_documentation(first.text) || run.line() == run.end_line()) return 0;
  if (code.at(first.next_token).is_disabled) return 0;
  return std::ranges::any_of(run.comments, has_statement) ? count_code_lines(run.lines()) : 0;
}

/// The lines of a run that could be a piece of a longer block, cut off by blank lines.
int fragment_lines(const CommentRun& run) {
  const Comment& first = run.comments.front();
  if (first.is_trailing || is_documentation(first.text)) return 0;
  int code_lines = 0;
  std::string last;
  for (const std::string_view line : run.lines()) {
    std::string text = bare(line);
    if (text.empty() || is_todo(text)) continue;
    if (is_prose(text)) return 0;
    ++code_lines;
    last = std::move(text);
  }
  return ends_statement(last) ? code_lines : 0;
}

uint32_t token_after(const CommentRun& run) { return run.comments.front().next_token; }

void mark_commented_code(const Scanner& code, const CommentRun& run, int size, CodeMarks& found) {
  const std::vector<std::string_view> lines = run.lines();
  // A title above the code says less about it than its first line does.
  const auto start = std::ranges::find_if(lines, [](std::string_view line) {
    return line.find_first_of("(){=;<:") != std::string_view::npos && !is_todo(line);
  });
  const std::string_view first_line = start == lines.end() ? "" : *start;
  found.marks.push_back({CodeMark::Kind::kCommentedCode, run.line(),
                         dead_code_name(code, run.line(), first_line),
                         abbreviate(first_line, kExcerptLength), size});
}

void find_commented_code(const Scanner& code, CodeMarks& found) {
  const std::vector<CommentRun>& runs = code.comment_runs;
  // The token before which the last mark lies: runs with no code between them are one block.
  std::optional<uint32_t> marked_before;
  size_t taken = 0;
  for (size_t i = 0; i < runs.size(); i = std::max(i + 1, taken)) {
    int size = commented_code_lines(code, runs[i]);
    if (size < 2) continue;
    const uint32_t next_token = token_after(runs[i]);
    const auto absorbs = [&](const CommentRun& run) {
      const int lines = token_after(run) == next_token ? fragment_lines(run) : 0;
      size += lines;
      return lines > 0;
    };
    size_t first = i;
    while (first > taken && absorbs(runs[first - 1])) --first;
    taken = i + 1;
    while (taken < runs.size() && absorbs(runs[taken])) ++taken;

    const bool is_example =
        first > 0 && token_after(runs[first - 1]) == next_token && runs[first - 1].introduces();
    if (marked_before == next_token) {
      found.marks.back().amount += size;
    } else if (!is_example) {
      mark_commented_code(code, runs[first], size, found);
      marked_before = next_token;
    }
  }
}

}  // namespace

void find_comment_marks(const Scanner& code, CodeMarks& found) {
  for (const Comment& comment : code.file.comments) find_todos(code, comment, found);
  find_commented_code(code, found);
}

}  // namespace assay::extract
