#pragma once

// Text from an audited repository is untrusted. Each of these keeps it text in one medium.

#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// Control and bidirectional-override characters are written out, as in "\x1b".
std::string for_terminal(std::string_view text);
/// Safe in a paragraph, a heading, a list item or a table cell. A URL or an @name becomes code.
std::string for_markdown(std::string_view text);
/// A code span that is safe in a table cell too.
std::string as_markdown_code(std::string_view text);
/// Quoted where needed; text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string as_csv_field(std::string_view text);
/// For a URI: all but the unreserved characters and those in `kept` become "%XX".
std::string percent_encoded(std::string_view text, std::string_view kept = {});

/// The columns that terminal-safe text takes; East Asian characters take two.
size_t display_width(std::string_view text);
/// Terminal-safe text cut to the width, with an ellipsis.
std::string fit_width(std::string_view text, size_t width);
/// Terminal-safe text broken at spaces. A word that is wider than a line, such as a URL, stays
/// whole.
std::vector<std::string> wrap_to_width(std::string_view text, size_t width);
std::string pad_to_width(std::string_view text, size_t width);
/// 1234567 gives "1,234,567".
std::string with_commas(double number);
/// As in "42%" and "0.35%".
std::string as_percent(double share);
/// As in "1 rule" and "2 rules".
std::string counted(size_t count, std::string_view noun);

}  // namespace assay::report
