#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/docs/comment_blocks.h"
#include "extract/marks/bodies.h"
#include "model/code_marks.h"
#include "model/outline.h"

namespace assay::extract {

/// A parsed file with the look-ups that the finders share, none of which walks the file.
class Scanner {
 public:
  Scanner(const TokenizedFile& tokens, const ParsedFile& structure);

  /// An empty token past either end, so that a finder may look around freely.
  const Token& at(size_t position) const {
    static constexpr Token kNone;
    return position < file.code.size() ? file.code[position] : kNone;
  }
  [[gnu::always_inline]] bool is(size_t position, std::string_view spelling) const {
    return at(position).is(spelling);
  }
  std::span<const Token> between(size_t first, size_t end) const;
  /// The closing bracket of an opening one; any other token, or an unclosed bracket, is its own.
  size_t closer(size_t position) const;
  /// The innermost function, class or macro around a line, or null.
  const Symbol* owner(int line) const;
  std::string owner_name(int line) const;
  /// The symbol around a line, else one just below: what a comment there is about.
  std::string subject_name(int line) const;
  bool has_comment_on(int line) const;
  /// The block that ends on the line above and has its lines to itself, or null.
  const CommentBlock* comment_above(int line) const;

  const TokenizedFile& file;
  const std::vector<Symbol>& symbols;
  const std::vector<SymbolTokens>& spans;
  const std::string& identifiers;  ///< Far shorter to search than the source.
  const std::vector<Body> bodies;
  const std::vector<CommentBlock> comments;

 private:
  std::vector<uint32_t> after_;  ///< As in BracketPairs.
  std::vector<const Symbol*> owners_;
  std::vector<bool> commented_lines_;
};

/// Spelled as kLimit or LIMIT.
bool is_constant_name(std::string_view name);

constexpr size_t kExcerptLength = 80;
/// The symbol around dead code; outside any, the first function or class that its text names.
std::string dead_code_name(const Scanner& code, int line, std::string_view text);

// Each finder adds one family of facts.
void find_branchings(const Scanner& code, CodeMarks& found);
void find_class_notes(const Scanner& code, CodeMarks& found);
void find_comment_marks(const Scanner& code, CodeMarks& found);
void find_deprecations(const Scanner& code, CodeMarks& found);
void find_directive_marks(const Scanner& code, CodeMarks& found);
void find_downcasts(const Scanner& code, CodeMarks& found);
void find_launch_settings(const Scanner& code, CodeMarks& found);
void find_mutable_globals(const Scanner& code, CodeMarks& found);
void find_muted_lines(const Scanner& code, CodeMarks& found);
void find_named_headers(const Scanner& code, CodeMarks& found);
void find_quoted_names(const Scanner& code, CodeMarks& found);
void find_singletons(const Scanner& code, CodeMarks& found);
void find_unreferenced_functions(const Scanner& code, CodeMarks& found);

}  // namespace assay::extract
