#pragma once

// The index says where a thing is explained. These cut the words from the file at that place:
// the first sentences, on one line and without markup, or nothing.

#include <string>
#include <string_view>

namespace assay::report {

/// A document's first paragraph of prose, past its headings, badges, tables and code.
std::string opening_prose(std::string_view document);
/// The C-family comment that ends just above the line.
std::string comment_above(std::string_view source, int line);
/// The paragraph that opens with the name, in the C-family comment at the line.
std::string comment_about(std::string_view source, int line, std::string_view name);
/// The docstring of the Python class at the line, or of the module if that is zero.
std::string docstring_below(std::string_view source, int line);
/// The lines from `first` to `last`, or to the end of the first one's call if that is zero.
/// A long one is cut.
std::string listing_at(std::string_view source, int first, int last);

}  // namespace assay::report
