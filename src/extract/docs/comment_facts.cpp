#include "model/comment_facts.h"

#include "extract/extractors.h"

namespace assay::extract {

CommentFacts extract_comment_facts(const TokenizedFile&, const ParsedFile&) { return {}; }

}  // namespace assay::extract
