#pragma once

#include <string>
#include <vector>

#include "model/mention.h"

namespace assay {

class Rows;

struct Heading {
  int line = 0;
  int level = 0;
  std::string text;
  std::string anchor;  ///< As GitHub makes it.

  void serialize(auto& archive) { archive(line, level, text, anchor); }
};

/// A block of C++ in a document.
struct Example {
  int line = 0;
  int end_line = 0;

  void serialize(auto& archive) { archive(line, end_line); }
};

/// What a Markdown file names, and what in it can be linked to.
struct Document {
  std::vector<Mention> mentions;
  std::vector<Heading> headings;
  std::vector<Example> examples;
  std::vector<std::string> declared_anchors;  ///< From id and name attributes, and {#id}.
  std::vector<std::string> fence_labels;      ///< What follows each opening fence, in lower case.
  bool has_inclusions = false;                ///< A site generator will add text, and so anchors.
  int change_links = 0;                       ///< Pull requests, issues and commits that it cites.

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) {
    archive(mentions, headings, examples, declared_anchors, fence_labels, has_inclusions,
            change_links);
  }
};

}  // namespace assay
