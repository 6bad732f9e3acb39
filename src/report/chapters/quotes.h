#pragma once

// The index says where a thing is explained. These cut the words from the file at that place.

#include <optional>
#include <string>
#include <string_view>

namespace assay::report {

struct Quote {
  std::string text;  ///< The first sentences, on one line and without markup.
  int line = 0;
};

/// A document's first paragraph of prose, past its headings, badges, tables and code.
std::optional<Quote> opening_prose(std::string_view document);
/// The C-family comment that ends just above the line.
std::optional<Quote> comment_above(std::string_view source, int line);
/// The C-family comment that goes on from the line.
std::optional<Quote> comment_from(std::string_view source, int line);
/// The docstring of the Python class at the line, or of the module if that is zero.
std::optional<Quote> docstring_below(std::string_view source, int line);
/// The lines from `first` to `last`, or to where the first one's brackets close if that is zero.
/// A long one is cut.
std::string listing_at(std::string_view source, int first, int last);

}  // namespace assay::report
