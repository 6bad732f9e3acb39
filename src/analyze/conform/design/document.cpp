#include "analyze/conform/design/document.h"

#include <algorithm>
#include <memory>

#include <cmark-gfm.h>
#include <fmt/core.h>

#include "assay/error.h"
#include "extract/markdown_tree.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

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

class Reader {
 public:
  Reader(DesignDocument& document, std::string_view text)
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
    document_.code_blocks.push_back({line, info, std::string(text)});
    if (!is_one_of(info, {"", "text", "txt"})) return;
    for (const std::string_view code : split_lines(text)) {
      document_.passages.push_back({section(), ++line, std::string(trim(code)), true});
    }
  }

  void read_table(cmark_node* node) {
    DesignTable table{section(), {}};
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
      document_.problems.push_back({document_.path, line, error.what()});
    }
    follows_table_ = false;
  }

  /// A row that a blank line or a faulty delimiter row has cut off from its table.
  void read_stray_row(std::string_view text, int line) {
    const std::string row = replace_all(replace_all(text, "｜", "|"), "\\|", "/");
    if (fold(row).find_first_not_of("|-: \t") == std::string::npos) return;
    if (!follows_table_) document_.tables.push_back({section(), {}});
    follows_table_ = true;
    std::vector<Cell>& cells = document_.tables.back().rows.emplace_back();
    for (const std::string_view cell : split(std::string_view(row).substr(1), '|')) {
      cells.push_back({abbreviate(trim(cell), kMaxCellCharacters), line});
    }
  }

  DesignDocument& document_;
  std::vector<std::string_view> lines_;
  int read_until_ = 0;
  bool follows_table_ = false;
};

}  // namespace

DesignDocument read_design(std::string path, std::string_view text) {
  DesignDocument document;
  document.path = std::move(path);
  std::string clean;
  if (text.size() > kMaxDesignBytes) {
    document.problems.push_back(
        {document.path, 1, fmt::format("the design is larger than {} bytes", kMaxDesignBytes)});
  } else {
    clean = to_valid_utf8(without_bom(text));
    if (contains(text, std::string_view("\0", 1)) || clean != without_bom(text)) {
      document.problems.push_back({document.path, 1, "the design is not UTF-8; save it as UTF-8"});
    }
    clean = replace_all(replace_all(clean, "\r\n", "\n"), "\r", "\n");
  }
  Reader reader(document, clean);
  try {
    reader.read(extract::MarkdownTree(clean, extract::MarkdownTree::Tables::kParsed).root());
  } catch (const Error& error) {
    document.problems.push_back({document.path, 1, error.what()});
  }
  return document;
}

std::string fold(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> kPlain[] = {
      {"、", ","}, {"。", ";"},     {"“", "\""},     {"”", "\""},    {"‘", "'"}, {"’", "'"},
      {"−", "-"},  {"\u3000", " "}, {"\u00a0", " "}, {"\u200b", ""}, {"**", ""}, {"\\_", "_"}};
  std::string folded;
  while (!text.empty()) {
    const auto byte = [&](size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto* plain = std::end(kPlain);
    if (!is_word_char(text.front())) {
      plain = std::ranges::find_if(kPlain, [&](auto& p) { return text.starts_with(p.first); });
    }
    // U+FF01 to U+FF5E mirror ASCII from '!' to '~'.
    const int wide =
        text.size() >= 3 && byte(0) == 0xEF ? (byte(1) - 0xBC) * 64 + byte(2) - 0x80 : 0;
    if (plain != std::end(kPlain)) {
      folded += plain->second;
      text.remove_prefix(plain->first.size());
    } else if (wide >= 1 && wide <= 0x5E) {
      folded += static_cast<char>(' ' + wide);
      text.remove_prefix(3);
    } else {
      folded += text.front();
      text.remove_prefix(1);
    }
  }
  return std::string(trim(folded));
}

}  // namespace assay::analyze::conform
