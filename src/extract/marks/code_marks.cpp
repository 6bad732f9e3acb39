#include "extract/extractors.h"
#include "extract/marks/scanner.h"

namespace assay::extract {

CodeMarks extract_code_marks(const TokenizedFile& file, const ParsedFile& parsed) {
  const Scanner code(file, parsed);
  CodeMarks found;
  for (const auto find :
       {find_branchings, find_class_notes, find_comment_marks, find_deprecations,
        find_directive_marks, find_downcasts, find_launch_settings, find_mutable_globals,
        find_named_headers, find_quoted_names, find_singletons, find_unreferenced_functions}) {
    find(code, found);
  }
  return found;
}

}  // namespace assay::extract
