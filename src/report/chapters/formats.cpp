#include <array>

#include <fmt/format.h>

#include "report/chapters/chapter.h"
#include "report/escape.h"
#include "report/rows_output.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kCommitDigits = 10;

/// Its fence is longer than any run of backticks inside.
std::string fenced_listing(const std::string& code) {
  std::string fence = "```";
  while (contains(code, fence)) fence += '`';
  std::string text = fence + "\n";
  for (const std::string_view line : split_lines(code)) text += for_terminal(line) + "\n";
  return text + fence;
}

std::string span_markdown(const Span& span) {
  switch (span.kind) {
    case Span::Kind::kStrong:
      return "**" + as_markdown_code(span.text) + "**";
    case Span::Kind::kCode:
      return as_markdown_code(span.text);
    case Span::Kind::kPlace:
      return as_markdown_code(span.line > 0 ? fmt::format("{}:{}", span.text, span.line)
                                            : span.text);
    case Span::Kind::kCommit:
      return as_markdown_code(span.text.substr(0, kCommitDigits));
    case Span::Kind::kQuote:
      return "“" + for_markdown(span.text) + "”";
    case Span::Kind::kListing:
      return fenced_listing(span.text);
    case Span::Kind::kText:
      break;
  }
  return for_markdown(span.text);
}

std::string block_markdown(const Block& block) {
  std::vector<std::string> cells;
  for (const Phrase& phrase : block.cells) {
    std::string& cell = cells.emplace_back();
    for (const Span& span : phrase) cell += span_markdown(span);
  }
  if (block.form == "row") return markdown_row(cells);
  if (block.form == "head")
    return markdown_row(cells) + markdown_row(std::vector<std::string>(cells.size(), "---"));
  const std::string text = cells.front() + "\n";
  if (block.form == "heading") return "### " + text;
  if (block.form == "step") return "1. " + text;
  if (block.form != "item") return text;
  return std::string(2 * static_cast<size_t>(block.depth), ' ') + "- " + text;
}

std::string phrase_json(const Phrase& phrase) {
  constexpr std::array kKinds{"text", "strong", "code", "place", "commit", "quote", "listing"};
  std::vector<std::string> spans;
  for (const Span& span : phrase) {
    spans.push_back(fmt::format(R"(["{}",{},{}])", kKinds.at(static_cast<size_t>(span.kind)),
                                json_string(to_valid_utf8(span.text)), span.line));
  }
  return "[" + join(spans, ",") + "]";
}

}  // namespace

std::string as_markdown(const Chapter& chapter) {
  std::string text;
  std::string_view previous;
  for (const Block& block : chapter.blocks) {
    const bool goes_on =
        block.form == "row" || (block.form == previous && is_one_of(previous, {"item", "step"}));
    text += (goes_on ? "" : "\n") + block_markdown(block);
    previous = block.form;
  }
  return text;
}

std::string as_json(const std::vector<Chapter>& chapters) {
  std::vector<std::string> objects;
  for (const Chapter& chapter : chapters) {
    std::vector<std::string> blocks;
    for (const Block& block : chapter.blocks) {
      std::vector<std::string> cells;
      for (const Phrase& phrase : block.cells) cells.push_back(phrase_json(phrase));
      blocks.push_back(fmt::format(R"({{"form":{},"depth":{},"cells":[{}]}})",
                                   json_string(block.form), block.depth, join(cells, ",")));
    }
    objects.push_back(fmt::format(R"({{"id":{},"title":{},"blocks":[{}]}})",
                                  json_string(chapter.id), json_string(chapter.title),
                                  join(blocks, ",")));
  }
  return "[" + join(objects, ",") + "]";
}

}  // namespace assay::report
