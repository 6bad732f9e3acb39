#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/document_body.h"
#include "model/tree.h"

namespace assay {

/// What a test says outside its comments, alike for C++, Python, CSV and JSON.
struct TestText {
  /// A word, or else a bracketed list of whole numbers, which is taken for a shape.
  struct Sighting {
    int line = 0;
    std::string word;
    int rank = 0;
    uint64_t elements = 0;

    void serialize(auto& archive) { archive(line, word, rank, elements); }
  };

  /// The head of a branch or a function, which encloses lines by its indentation.
  struct Branch {
    std::string text;
    int outer = -1;

    void serialize(auto& archive) { archive(text, outer); }
  };

  /// `name = number`. The third and fourth arguments of isclose are named rtol and atol.
  struct Binding {
    int line = 0;
    std::string name;
    std::string number;
    std::string statement;
    int branch = -1;

    void serialize(auto& archive) { archive(line, name, number, statement, branch); }
  };

  std::vector<Sighting> sightings;  ///< The first of each, in order.
  /// How often one or two words stand before `(` or `=`, as in "def test_add(". Those that do not
  /// start their line begin with "~ ".
  std::map<std::string, int> phrases;
  std::vector<Branch> branches;
  std::vector<Binding> bindings;
  int lines = 0;  ///< Without blank ones at either end.
  int ids = 0;    ///< Occurrences of "id", with its quotes.

  void serialize(auto& archive) { archive(sightings, phrases, branches, bindings, lines, ids); }
};

/// Facts that are too large to keep for every file. They depend on the blob alone and are cached
/// with its other facts, but are extracted only once a pass asks. A pass reads none that it did not
/// ask for, since an earlier scan may have left them.
struct Details {
  enum Kind : uint8_t { kOutline = 1, kBody = 2, kTestText = 4, kLineDigests = 8, kAll = 15 };

  unsigned kinds = 0;
  std::string outline;          ///< A PackedOutline.
  std::string outline_problem;  ///< Why there is none.
  DocumentBody body;
  TestText test_text;
  std::vector<uint64_t> line_digests;  ///< Whatever the line endings, and without a BOM.

  bool has(Kind kind) const { return (kinds & kind) != 0; }
  void serialize(auto& archive) {
    archive(kinds, outline, outline_problem, body, test_text, line_digests);
  }
};

struct DetailRequest {
  FileId file = 0;
  Details::Kind kind = Details::kOutline;
};

}  // namespace assay
