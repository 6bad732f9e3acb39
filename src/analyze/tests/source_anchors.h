#pragma once

#include <optional>
#include <span>

#include "analyze/tests/file_links.h"
#include "analyze/tests/implementations.h"

namespace assay::analyze::tests {

/// A name that some test uses and the graph cannot resolve, and the source files that declare a
/// symbol of that name.
struct TestedWord {
  FileId test = 0;  ///< The first that has it.
  int sources = 0;
  std::optional<FileId> last_source;
};
using TestedWords = NameMap<TestedWord>;

/// Adds those of a test file's words that may name C++.
void add_tested_words(const Context& context, FileId test, std::span<const Word> words,
                      TestedWords& tested);

/// Writes, for each C-family source file, the best sign that some test exercises it.
void write_source_anchors(const Linker& linker, TestedWords& words,
                          const Implementations& implementations, Anchors& anchors, Rows& rows);

}  // namespace assay::analyze::tests
