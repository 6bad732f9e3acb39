#include <algorithm>
#include <utility>

#include <re2/re2.h>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kNoteLength = 120;
constexpr size_t kMaxDeclarationTokens = 200;

std::string text_of(const CommentBlock& block) {
  std::string text;
  for (const CommentLine& line : block.lines()) text.append(line.text).push_back('\n');
  return text;
}

/// Where a comment says that what follows it is deprecated; not that it will be, or that
/// something else is.
size_t find_symbol_notice(std::string_view text) {
  static const RE2 kNotice(
      R"((?im)((?:^|[.!]\s+|note:?\s+|warning:?\s+)\[?deprecated(?:\s*[-.:;,!(\]]|$|\s+(?:since|in|use)\b)|)"
      R"([@\\]deprecated\b|\bthis\s+is\s+(?:a\s+deprecated|deprecated)|\bthis\s+)"
      R"((?:class|struct|function|method|api|interface|macro|constructor|type|enum)\s+)"
      R"((?:is|has\s+been)\s+(?:now\s+)?deprecated|^(?:该|此|本)?(?:接口|函数|类|方法)?已(?:经)?(?:废弃|弃用)))",
      RE2::Latin1);
  re2::StringPiece notice;
  if (!RE2::PartialMatch(text, kNotice, &notice)) return std::string_view::npos;
  return text.find_first_not_of(".! \n", notice.data() - text.data());
}

bool deprecates_file(std::string_view text) {
  static const RE2 kNotice(
      R"((?i)\b(this\s+(header|file|header\s+file|include)|[\w/]+\.h(pp)?>?)\s+(is|has\s+been)\s+)"
      R"((now\s+)?(deprecated|obsolete)|\bdeprecated\s+header|(该|此|本)头?文件已(经)?(废弃|弃用))",
      RE2::Latin1);
  return RE2::PartialMatch(text, kNotice);
}

/// Lenient, since the finding is that there is none.
bool names_replacement(std::string_view text) {
  static const RE2 kAdvice(
      R"((?i)instead|should|the\s+new|\w\(\)|replace|in\s+favou?r|prefer|refer\s+to|supersed|renamed|\bmoved|migrat|switch|`[\w:.()]+`|)"
      R"(\bsee\b|[@\\]sa\b|\bus(e|ing)\s+[^\s.]|\bcall\b|\binclude\b|alias|same\s+as|similar\s+(as|to)|equivalent|https?:|)"
      R"(no\s+(effect|longer)|no-?op|does\s+nothing|not\s+needed|unnecessary|使用|改用|替代|代替|参考)",
      RE2::Latin1);
  return RE2::PartialMatch(text, kAdvice);
}

/// What an attribute or macro in the declaration's head gives as its arguments.
std::string attribute_note(const Scanner& code, const SymbolTokens& span) {
  const size_t end = std::min<size_t>(span.body, span.first + kMaxDeclarationTokens);
  for (size_t i = span.first; i < end; ++i) {
    if (!code.is(i + 1, "(") || !contains(to_lower(code.at(i).text), "deprecated")) continue;
    if (i != span.name) return spell(code.between(i + 2, std::min(code.closer(i + 1), end)));
  }
  return {};
}

bool may_deprecate(std::string_view text) {
  return contains(text, "precated") || contains(text, "PRECATED") || contains(text, "弃");
}

/// A comment that is indented beyond the line below it belongs to the declaration above.
bool hangs_from_above(const CommentBlock& block, std::string_view source) {
  const auto start = static_cast<size_t>(block.source.data() - source.data());
  const size_t end = source.find('\n', start + block.source.size());
  const size_t next = source.find_first_not_of(" \t", end + 1);
  if (end == std::string_view::npos || next == std::string_view::npos) return false;
  return source[next] != '#' && start - (source.rfind('\n', start) + 1) >= next - end;
}

/// Whether a declaration that was commented out follows the notice, and so is what it speaks of.
/// A documenting comment, or a line that leads up to code, shows an example instead.
bool precedes_dead_declaration(const CommentBlock& block, std::string_view notice) {
  static const RE2 kDeclaration(
      R"(#\s*define\s+\w.*|(typedef|using|class|struct|enum|extern|static|const|constexpr)\s.*;|)"
      R"((?:[\w:<>,]+[ *&]+){1,4}\w+\s*\(.*\)[\w =]*;)",
      RE2::Latin1);
  static const RE2 kAdvice(R"((?i)^(use|call|try|see|prefer|please|replace)\b)", RE2::Latin1);
  static const RE2 kLeadsUp(R"((?i)(:|code|\b(use|with|by|to|instead))$)", RE2::Latin1);
  if (is_one_of(block.source.substr(0, 3), {"///", "//!", "/**", "/*!"})) return false;
  std::string_view previous;
  for (const std::string_view line : split_lines(notice)) {
    if (RE2::PartialMatch(previous, kLeadsUp)) return false;
    const std::string_view code = trim(line.substr(0, line.find("//")));
    if (!previous.empty() && RE2::FullMatch(code, kDeclaration) &&
        !RE2::PartialMatch(code, kAdvice))
      return true;
    if (!line.empty()) previous = line;
  }
  return false;
}

/// Whether a function's notice retires some of its parameters, and leaves the function.
bool retires_parameters(std::string_view note) {
  static const RE2 kRetired(
      R"((?i)\b(this|these|the)\s+(\S+\s+){0,4}(param|parameter|argument)s?\s+)"
      R"((is|are|will\s+be)\s+(deprecated|removed))",
      RE2::Latin1);
  return RE2::PartialMatch(note, kRetired);
}

/// Whether the comment of a class or an enum tells of a member that is marked as deprecated.
bool speaks_of_member(const Scanner& code, int owner, std::string_view comment) {
  for (size_t at = owner + 1;
       at < code.symbols.size() && code.symbols[at].line <= code.symbols[owner].end_line; ++at) {
    const Symbol& member = code.symbols[at];
    if (member.parent == owner && member.has(Symbol::kDeprecated) &&
        !member.has(Symbol::kConstructor) && contains(comment, member.name))
      return true;
  }
  return false;
}

/// A blank line may split a comment, so advice is sought in all that stands before the symbol.
bool has_advice_before(const Scanner& code, uint32_t token) {
  const auto blocks = std::ranges::equal_range(code.comments, token, {}, &CommentBlock::next_token);
  return std::ranges::any_of(blocks, [](const CommentBlock& block) {
    return !block.is_trailing && may_deprecate(block.source) && names_replacement(text_of(block));
  });
}

void find_deprecated_symbols(const Scanner& code, CodeMarks& found) {
  int last_line = 0;
  for (int i = 0; i < static_cast<int>(code.symbols.size()); ++i) {
    const Symbol& symbol = code.symbols[i];
    // Nobody outside can use what is private, so nobody has to move off it.
    if (symbol.kind == SymbolKind::kNamespace || symbol.access == Access::kPrivate) continue;
    // The comment belongs to the first symbol of its line alone.
    const bool is_first = std::exchange(last_line, symbol.first_line) != symbol.first_line;
    const CommentBlock* above = is_first ? code.comment_above(symbol.first_line) : nullptr;
    const std::string comment =
        above && !hangs_from_above(*above, code.file.source) ? text_of(*above) : std::string();
    size_t notice = may_deprecate(comment) ? find_symbol_notice(comment) : std::string::npos;
    if (notice != std::string::npos &&
        (precedes_dead_declaration(*above, comment.substr(notice)) ||
         (!contains("@\\", comment.substr(notice, 1)) && speaks_of_member(code, i, comment))))
      notice = std::string::npos;
    if (notice == std::string::npos && !symbol.has(Symbol::kDeprecated)) continue;
    const std::string argument = attribute_note(code, code.spans[i]);
    std::string note = notice == std::string::npos ? argument : comment.substr(notice);
    // The tags that follow, such as @param, are no part of the notice.
    note.resize(std::min({note.size(), note.find("\n@"), note.find("\n\\")}));
    if (symbol.is_callable() && !symbol.has(Symbol::kDeprecated) && retires_parameters(note))
      continue;
    // Any argument beyond a version is taken for advice, and so is an alias or a forwarding body.
    const SymbolTokens& span = code.spans[i];
    const bool forwards =
        symbol.kind == SymbolKind::kTypeAlias ||
        (symbol.is_callable() &&
         std::ranges::count(code.between(span.body, span.end), ";", &Token::text) == 1);
    const bool advises = forwards || std::ranges::any_of(argument, is_letter) ||
                         names_replacement(comment) ||
                         (symbol.kind != SymbolKind::kMacro && has_advice_before(code, span.first));
    found.deprecations.push_back({i, symbol.line, abbreviate(trim(note), kNoteLength), advises});
  }
}

void find_deprecated_file(const Scanner& code, CodeMarks& found) {
  const auto add = [&](int line, std::string_view text) {
    if (!may_deprecate(text) || !deprecates_file(text)) return false;
    std::string_view note = text;
    for (const std::string_view part : split_lines(text)) {
      if (may_deprecate(part)) note = part;
    }
    found.deprecations.push_back(
        {Deprecation::kWholeFile, line, abbreviate(note, kNoteLength), names_replacement(text)});
    return true;
  };
  for (const Directive& directive : code.file.directives) {
    if (directive.next_token > 0) break;
    const bool warns = directive.name == "warning" || directive.name == "pragma";
    if (warns && add(directive.line, spell(directive.operands))) return;
  }
  for (const CommentBlock& block : code.comments) {
    if (block.next_token > 0) break;
    const std::string text = text_of(block);
    // Beside an include, "x.h is deprecated" speaks of another file.
    const bool is_about_itself = contains(to_lower(text), "this") || contains(text, "文件");
    if (is_about_itself && add(block.line, text)) return;
  }
}

/// A function that its header deprecates may say what replaces it only in a message of its body.
void find_advice(const Scanner& code, CodeMarks& found) {
  static const RE2 kAdvice("(?i)instead|please use|recommend|replaced|in favou?r|请使用",
                           RE2::Latin1);
  for (const Token& token : code.file.code) {
    if (token.kind == TokenKind::kString && RE2::PartialMatch(token.text, kAdvice))
      found.advice_lines.push_back(token.line);
  }
}

}  // namespace

void find_deprecations(const Scanner& code, CodeMarks& found) {
  find_advice(code, found);
  if (!may_deprecate(code.file.source)) return;
  find_deprecated_file(code, found);
  find_deprecated_symbols(code, found);
  find_muted_lines(code, found);
}

}  // namespace assay::extract
