#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include <cmark-gfm.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "extract/docs/examples.h"
#include "extract/docs/mentions.h"
#include "extract/docs/source_cursor.h"
#include "extract/extractors.h"
#include "extract/markdown_tree.h"
#include "model/document.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Blanks front matter, and the lone carriage returns that cmark counts as lines and git does not.
std::string prepare(std::string_view text) {
  static const RE2 front_matter(R"(\A(---\r?\n[\w-]+:(?s:.*?)\n---)\r?\n)");
  std::string source = to_valid_utf8(text);
  re2::StringPiece matter;
  const size_t blanked = RE2::PartialMatch(source, front_matter, &matter) ? matter.size() : 0;
  for (size_t at = 0; at < source.size(); ++at) {
    const bool is_lone_return = source[at] == '\r' && source[at + 1] != '\n';
    if (is_lone_return || (at < blanked && source[at] != '\n')) source[at] = ' ';
  }
  return source;
}

std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

class MarkdownReader {
 public:
  explicit MarkdownReader(std::string_view source) : source_(source), cursor_(source) {}

  Document read() {
    const MarkdownTree tree(source_, MarkdownTree::Tables::kAsText);
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(tree.root()),
                                                                       cmark_iter_free);
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
      cmark_node* node = cmark_iter_get_node(walk.get());
      event == CMARK_EVENT_ENTER ? enter(node) : leave(node);
    }
    // What one of the page's examples defines is the page's own, wherever the page names it.
    std::erase_if(document_.mentions, [&](const Mention& mention) {
      return mention.kind == Mention::Kind::kSymbol && defined_.contains(mention.text);
    });
    return std::move(document_);
  }

 private:
  void enter(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    const int line = cmark_node_get_start_line(node);
    if (type == CMARK_NODE_PARAGRAPH) {
      cursor_.go_to_line(line);
    } else if (type == CMARK_NODE_HEADING) {
      cursor_.go_to_line(line);
      heading_ = Heading{line, cmark_node_get_heading_level(node), {}, {}};
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      read_link(node);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) {
      read_text(or_empty(cmark_node_get_literal(node)), type == CMARK_NODE_CODE);
    } else if (type == CMARK_NODE_HTML_INLINE) {
      const std::string_view html = or_empty(cmark_node_get_literal(node));
      read_html(html, cursor_.line_at(cursor_.pass(html)));
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      read_html(or_empty(cmark_node_get_literal(node)), line);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      int length = 0;
      int offset = 0;
      char fence = 0;
      const bool is_fenced = cmark_node_get_fenced(node, &length, &offset, &fence) != 0;
      if (is_fenced)
        document_.fence_labels.push_back(to_lower(or_empty(cmark_node_get_fence_info(node))));
      read_code_block(or_empty(cmark_node_get_fence_info(node)),
                      or_empty(cmark_node_get_literal(node)), line + (is_fenced ? 1 : 0), document_,
                      defined_);
    }
  }

  void leave(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING && heading_) {
      add_heading(*std::exchange(heading_, std::nullopt));
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      --link_depth_;
      cursor_.pass_link_end();
    }
  }

  void read_link(cmark_node* node) {
    ++link_depth_;
    const std::string_view url = or_empty(cmark_node_get_url(node));
    if (contains(url, ":")) return;
    const size_t at = cursor_.pass("[");
    const bool is_footnote = source_.substr(at).starts_with("[^");
    const bool is_image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (!is_footnote) add_link(is_image, url, cursor_.line_at(at));
  }

  void read_text(std::string_view text, bool is_code) {
    const size_t start = cursor_.pass(text);
    if (heading_) heading_->text += text;
    if (link_depth_ > 0) return;
    const auto add = [&](Mention::Kind kind, std::string_view name) {
      const size_t at =
          std::min(start + static_cast<size_t>(name.data() - text.data()), source_.size());
      document_.mentions.push_back({kind, Mention::Place::kProse, tone_at(source_, at),
                                    cursor_.line_at(start), std::string(name)});
    };
    if (is_code && is_path(text)) {
      add(Mention::Kind::kPath, text);
    } else if (const std::string_view name = symbol_in(text); is_code && !name.empty()) {
      add(Mention::Kind::kSymbol, name);
    } else {
      for (const std::string_view path : find_paths(text)) add(Mention::Kind::kPath, path);
      for (const std::string_view word : find_symbols(text)) add(Mention::Kind::kSymbol, word);
    }
  }

  /// cmark hands over inline HTML a tag at a time, so there is no tree to build.
  void read_html(std::string_view html, int line) {
    static const RE2 tag(R"((?i)(<!--(?s:.*?)(?:-->|\z)|<h[1-6][^<>]*>(?s:.*?)(?:</h[1-6]>|\z)|)"
                         R"(<\w+\s[^<>]*\b(?:href|src|id|name)\s*=[^<>]*>))");
    static const RE2 attribute(
        R"re((?i)\s(href|src|id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))re");
    static const RE2 markup("<[^<>]*>");
    re2::StringPiece rest(html);
    const char* counted = html.data();
    for (re2::StringPiece found; RE2::FindAndConsume(&rest, tag, &found);) {
      line +=
          static_cast<int>(count_newlines({std::exchange(counted, found.data()), found.data()}));
      if (found.starts_with("<!")) continue;
      if ((found[1] == 'h' || found[1] == 'H') && is_digit(found[2])) {
        std::string text(found);
        RE2::GlobalReplace(&text, markup, "");
        if (!trim(text).empty()) add_heading({line, found[2] - '0', std::string(trim(text)), {}});
      }
      std::string name;
      std::array<std::string, 3> forms;
      while (RE2::FindAndConsume(&found, attribute, &name, &forms[0], &forms[1], &forms[2])) {
        const std::string value(trim(forms[0] + forms[1] + forms[2]));
        if (name = to_lower(name); name == "id" || name == "name") {
          document_.declared_anchors.push_back(value);
        } else if (!contains(value, ":")) {
          line += static_cast<int>(
              count_newlines({std::exchange(counted, found.data()), found.data()}));
          add_link(name == "src", value, line);
        }
      }
    }
  }

  void add_link(bool is_image, std::string_view url, int line) {
    if (url.empty() || url.starts_with("//") || url.size() > 3 * kMaxMentionBytes) return;
    document_.mentions.push_back({is_image ? Mention::Kind::kImage : Mention::Kind::kLink,
                                  Mention::Place::kProse, Mention::Tone::kPlain, line,
                                  std::string(url)});
  }

  void add_heading(Heading heading) {
    static const RE2 punctuation(R"([^\pL\pN\pM_ -])");
    heading.anchor = to_lower(heading.text);
    RE2::GlobalReplace(&heading.anchor, punctuation, "");
    std::ranges::replace(heading.anchor, ' ', '-');
    if (const int earlier = anchor_uses_[heading.anchor]++; earlier > 0) {
      heading.anchor += fmt::format("-{}", earlier);
    }
    document_.headings.push_back(std::move(heading));
  }

  std::string_view source_;
  SourceCursor cursor_;
  Document document_;
  StringSet defined_;
  std::optional<Heading> heading_;
  StringMap<int> anchor_uses_;
  int link_depth_ = 0;
};

/// What site generators and forges read into a document beyond Markdown.
void read_conventions(std::string_view source, Document& document) {
  static const RE2 anchor(R"((?m)(?:\{:? *#|[\\@]anchor +|^\()([\w.-]+)(?: *\}|\)=| |$))");
  static const RE2 inclusion(
      R"((?m)\{%-? *include|\{\{ *[#<%]|--8<--|^::: |\{include\}|\{eval-rst\})");
  static const RE2 change(R"((?:^|[^&\w/])[#!]\d{2,6}\b|\b[A-Z]{2,12}-\d{3,6}\b|)"
                          R"(/(?:pulls?|issues|merge_requests|commit|compare)/\w)");
  re2::StringPiece rest(source);
  for (std::string name; RE2::FindAndConsume(&rest, anchor, &name);) {
    document.declared_anchors.push_back(name);
  }
  document.has_inclusions = RE2::PartialMatch(source, inclusion);
  for (rest = source; RE2::FindAndConsume(&rest, change);) ++document.change_links;
}

}  // namespace

Document extract_markdown(std::string_view text, std::string& /*problem*/) {
  const std::string source = prepare(text);
  Document document = MarkdownReader(source).read();
  read_conventions(source, document);
  return document;
}

}  // namespace assay::extract
