#include <algorithm>
#include <memory>

#include <cmark-gfm.h>
#include <fmt/format.h>

#include "assay/error.h"
#include "extract/details/readers.h"
#include "extract/markdown_tree.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxBodyBytes = size_t{1} << 20;

using Iterator = std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)>;

std::string inline_text(cmark_node* node) {
  std::string text;
  const Iterator iterator(cmark_iter_new(node), cmark_iter_free);
  while (cmark_iter_next(iterator.get()) != CMARK_EVENT_DONE) {
    cmark_node* part = cmark_iter_get_node(iterator.get());
    const cmark_node_type type = cmark_node_get_type(part);
    if (type == CMARK_NODE_TEXT) text += cmark_node_get_literal(part);
    if (type == CMARK_NODE_CODE) text += fmt::format("`{}`", cmark_node_get_literal(part));
    if (type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_SOFTBREAK) text += ' ';
  }
  return abbreviate(trim(text), kMaxCellCharacters);
}

class BodyReader {
 public:
  BodyReader(DocumentBody& document, std::string_view text)
      : document_(document), lines_(split_lines(text)) {
    document_.sections.emplace_back();
  }

  void read(cmark_node* root) {
    const Iterator iterator(cmark_iter_new(root), cmark_iter_free);
    for (cmark_event_type event; (event = cmark_iter_next(iterator.get())) != CMARK_EVENT_DONE;) {
      if (event != CMARK_EVENT_ENTER) continue;
      cmark_node* node = cmark_iter_get_node(iterator.get());
      const cmark_node_type type = cmark_node_get_type(node);
      if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HTML_BLOCK) {
        read_lines(cmark_node_get_start_line(node), last_line(node));
      } else if (cmark_node_get_start_line(node) <= read_until_) {
        continue;
      } else if (type == CMARK_NODE_HEADING) {
        read_heading(node);
      } else if (type == CMARK_NODE_CODE_BLOCK) {
        read_code(node);
      } else if (std::string_view(cmark_node_get_type_string(node)) == "table") {
        read_table(node);
      }
    }
  }

 private:
  size_t section() const { return document_.sections.size() - 1; }

  static int last_line(cmark_node* node) {
    return std::max(cmark_node_get_start_line(node), cmark_node_get_end_line(node));
  }

  void read_heading(cmark_node* node) {
    const int level = cmark_node_get_heading_level(node);
    size_t parent = section();
    while (document_.sections[parent].level >= level) parent = document_.sections[parent].parent;
    document_.sections.push_back({fold(inline_text(node)), level, parent});
    follows_table_ = false;
  }

  void read_code(cmark_node* node) {
    int line = cmark_node_get_start_line(node);
    const std::string_view text = cmark_node_get_literal(node);
    const std::string info = to_lower(cmark_node_get_fence_info(node));
    int length = 0;
    int offset = 0;
    char fence = 0;
    if (cmark_node_get_fenced(node, &length, &offset, &fence) == 0) {
      // Designs indent prose and tables far more often than code.
      read_lines(line, last_line(node));
      return;
    }
    if (is_claims_label(info))
      document_.claims_blocks.push_back(read_claims_block(line, info, text));
    if (!is_one_of(info, {"", "text", "txt"})) return;
    for (const std::string_view code : split_lines(text)) {
      document_.passages.push_back({section(), ++line, std::string(trim(code)), true});
    }
  }

  void read_table(cmark_node* node) {
    DocumentBody::Table table{section(), {}};
    for (cmark_node* row = cmark_node_first_child(node); row; row = cmark_node_next(row)) {
      table.rows.emplace_back();
      for (cmark_node* cell = cmark_node_first_child(row); cell; cell = cmark_node_next(cell)) {
        table.rows.back().push_back({inline_text(cell), cmark_node_get_start_line(row)});
      }
    }
    // A paragraph that runs into a table has no position of its own, and lends the table its start.
    const int first = cmark_node_get_start_line(node);
    const int header = table.rows.size() > 1 ? table.rows[1].front().line - 2 : first;
    read_lines(first, header - 1);
    document_.tables.push_back(std::move(table));
    follows_table_ = true;
  }

  void read_lines(int first, int last) {
    last = std::min(last, static_cast<int>(lines_.size()));
    for (int line = std::max(first, read_until_ + 1); line <= last; line = read_until_ + 1) {
      read_until_ = line;
      const std::string_view text = trim(lines_[line - 1]);
      if (contains(to_lower(text), "<table")) {
        read_html(line);
      } else if (text.starts_with('|') || text.starts_with("｜")) {
        read_stray_row(text, line);
      } else if (text.starts_with("<!--")) {
        read_until_ = line_with("-->", line);
      } else if (!text.empty()) {
        document_.passages.push_back({section(), line, std::string(text), false});
        follows_table_ = false;
      }
    }
  }

  /// The first line from `line` on that holds the text, or else the last.
  int line_with(std::string_view text, int line) const {
    while (line < static_cast<int>(lines_.size()) && !contains(to_lower(lines_[line - 1]), text)) {
      ++line;
    }
    return line;
  }

  /// Blank lines end an HTML block for Markdown, but not the table.
  void read_html(int line) {
    read_until_ = line_with("</table", line);
    const std::string_view last = lines_[read_until_ - 1];
    try {
      document_.tables.push_back(
          {section(), read_html_table({lines_[line - 1].data(), last.data() + last.size()}, line)});
    } catch (const Error& error) {
      document_.problems.push_back({line, error.what()});
    }
    follows_table_ = false;
  }

  /// A row that a blank line or a faulty delimiter row has cut off from its table.
  void read_stray_row(std::string_view text, int line) {
    const std::string row = replace_all(replace_all(text, "｜", "|"), "\\|", "/");
    if (fold(row).find_first_not_of("|-: \t") == std::string::npos) return;
    if (!follows_table_) document_.tables.push_back({section(), {}});
    follows_table_ = true;
    std::vector<DocumentBody::Cell>& cells = document_.tables.back().rows.emplace_back();
    for (const std::string_view cell : split(std::string_view(row).substr(1), '|')) {
      cells.push_back({abbreviate(trim(cell), kMaxCellCharacters), line});
    }
  }

  DocumentBody& document_;
  std::vector<std::string_view> lines_;
  int read_until_ = 0;
  bool follows_table_ = false;
};

std::vector<DocumentBody::Word> first_words(std::string_view text) {
  std::vector<DocumentBody::Word> words;
  StringSet seen;
  int line = 1;
  for (size_t end = 0; end < text.size(); ++end) {
    const size_t begin = end;
    while (end < text.size() && is_word_char(text[end])) ++end;
    const std::string_view word = text.substr(begin, end - begin);
    if (!word.empty() && !seen.contains(word)) words.push_back({*seen.emplace(word).first, line});
    if (text.substr(end).starts_with('\n')) ++line;
  }
  return words;
}

}  // namespace

DocumentBody extract_document_body(std::string_view text) {
  DocumentBody body;
  std::string clean;
  if (text.size() > kMaxBodyBytes) {
    body.problems.push_back({1, fmt::format("it is larger than {} bytes", kMaxBodyBytes)});
  } else {
    clean = to_valid_utf8(text);
    if (contains(text, std::string_view("\0", 1)) || clean != text)
      body.problems.push_back({1, "it is not UTF-8; save it as UTF-8"});
    clean = replace_all(replace_all(clean, "\r\n", "\n"), "\r", "\n");
  }
  BodyReader reader(body, clean);
  try {
    reader.read(MarkdownTree(clean, MarkdownTree::Tables::kParsed).root());
  } catch (const Error& error) {
    body.problems.push_back({1, error.what()});
  }
  body.words = first_words(clean);
  return body;
}

}  // namespace assay::extract
