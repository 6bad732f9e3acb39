#pragma once

#include <span>
#include <unordered_map>

#include "analyze/tests/file_links.h"
#include "analyze/tests/implementations.h"

namespace assay::analyze::tests {

/// The names that tests use and the graph cannot resolve, each with the first test that has it.
using TestedWords = std::unordered_map<std::string_view, FileId>;

/// Adds those of a test file's words that may name C++.
void add_tested_words(const Context& context, FileId test, std::span<const Word> words,
                      TestedWords& tested);

/// Writes, for each C-family source file, the best sign that some test exercises it.
void write_source_anchors(const Linker& linker, const TestedWords& words,
                          const Implementations& implementations, Anchors& anchors, Rows& rows);

}  // namespace assay::analyze::tests
