#include "extract/marks/scanner.h"

#include <algorithm>
#include <numeric>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::extract {
namespace {

std::vector<uint32_t> pairs_in_all_branches(const TokenizedFile& file, const ParsedFile& parsed) {
  if (!parsed.after.empty()) return parsed.after;
  std::vector<uint32_t> positions(file.code.size());
  std::iota(positions.begin(), positions.end(), 0);
  return pair_brackets(file, positions).after;
}

}  // namespace

bool is_constant_name(std::string_view name) {
  return is_macro_case(name) || (name.size() > 1 && name[0] == 'k' && is_upper(name[1]));
}

Scanner::Scanner(const TokenizedFile& tokens, const ParsedFile& structure)
    : file(tokens),
      symbols(structure.structure.symbols),
      spans(structure.spans),
      identifiers(structure.structure.identifiers),
      bodies(outermost_bodies(tokens, structure)),
      comments(comment_blocks(tokens)),
      after_(pairs_in_all_branches(tokens, structure)) {
  for (const Symbol& symbol : symbols) {
    if (!symbol.is_callable() && !symbol.is_record() && symbol.kind != SymbolKind::kMacro) continue;
    if (symbol.first_line > symbol.end_line) continue;
    owners_.resize(std::max<size_t>(owners_.size(), symbol.end_line + 1));
    std::fill(owners_.begin() + symbol.first_line, owners_.begin() + symbol.end_line + 1, &symbol);
  }
  for (const Comment& comment : file.comments) {
    commented_lines_.resize(std::max<size_t>(commented_lines_.size(), comment.end_line + 1));
    for (int line = comment.line; line <= comment.end_line; ++line) commented_lines_[line] = true;
  }
}

std::span<const Token> Scanner::between(size_t first, size_t end) const {
  end = std::min(end, file.code.size());
  if (first >= end) return {};
  return std::span(file.code).subspan(first, end - first);
}

size_t Scanner::closer(size_t position) const {
  return position < after_.size() && after_[position] <= after_.size() ? after_[position] - 1
                                                                       : position;
}

const Symbol* Scanner::owner(int line) const {
  return static_cast<size_t>(line) < owners_.size() ? owners_[line] : nullptr;
}

std::string Scanner::owner_name(int line) const {
  const Symbol* symbol = owner(line);
  return symbol ? symbol->qualified_name : std::string();
}

std::string Scanner::subject_name(int line) const {
  constexpr int kMaxLinesBelow = 40;
  const int last = line + kMaxLinesBelow;
  while (line < last && !owner(line)) ++line;
  return owner_name(line);
}

const CommentBlock* Scanner::comment_above(int line) const {
  const auto block = std::ranges::lower_bound(comments, line - 1, {}, &CommentBlock::end_line);
  const bool is_above = block != comments.end() && block->end_line == line - 1;
  return is_above && !block->is_trailing ? &*block : nullptr;
}

bool Scanner::has_comment_on(int line) const {
  return static_cast<size_t>(line) < commented_lines_.size() && commented_lines_[line];
}

std::string dead_code_name(const Scanner& code, int line, std::string_view text) {
  static const RE2 kName(R"(\b(?:class|struct|using) +([A-Za-z_]\w*)|([A-Za-z_][\w:]*)\()",
                         RE2::Latin1);
  std::string type;
  std::string function;
  if (code.owner(line) || !RE2::PartialMatch(text, kName, &type, &function))
    return code.subject_name(line);
  return type + function;
}

}  // namespace assay::extract
