#include "extract/docs/examples.h"

#include <algorithm>

#include <re2/re2.h>

#include "extract/docs/mentions.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kMostQualifiers = 8;

bool is_cpp(std::string_view language, std::string_view code) {
  static const RE2 statement(R"((?m)^\s*#include\s*["<]|\);\s*$)");
  if (language.empty()) return RE2::PartialMatch(code, statement);
  return is_one_of(language, {"c", "cc", "cpp", "c++", "cxx", "h", "hpp", "cuda", "cu"});
}

/// Examples are fragments with gaps, so they are read word by word and not parsed.
class CppExample {
 public:
  CppExample(Document& document, StringSet& defined) : document_(document), defined_(defined) {}

  void read(std::string_view code, int first_line) {
    static const RE2 include(R"(^\s*#\s*include\s*["<]([^">]+)[">])");
    int line = first_line;
    for (const std::string_view text : split_lines(code)) {
      std::string header;
      if (!contains(text, "include") || !RE2::PartialMatch(text, include, &header)) {
        read_line(text, line);
      } else if (is_path(header)) {
        uses_.push_back({Mention::Kind::kPath, Mention::Place::kExample, {}, line, header});
      }
      ++line;
    }
    for (Mention& use : uses_) {
      if (!declared_.contains(last_name_part(use.text)))
        document_.mentions.push_back(std::move(use));
    }
    document_.examples.push_back({first_line, line - 1});
  }

 private:
  void read_line(std::string_view text, int line) {
    std::string_view previous;  // The word before, if only spaces, '*' and '&' follow it.
    for (size_t at = 0; at < text.size();) {
      const std::string_view rest = text.substr(at);
      if (in_comment_ || rest.starts_with("/*")) {
        const size_t end = text.find("*/", at);
        in_comment_ = end == std::string_view::npos;
        at = in_comment_ ? text.size() : end + 2;
      } else if (rest.starts_with("//")) {
        return;
      } else if (rest[0] == '"') {
        at = std::min(text.find('"', at + 1), text.size()) + 1;
      } else if (is_word_char(rest[0])) {
        const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_char));
        read_word(previous, word, text.substr(0, at), rest.substr(word.size()), line);
        previous = word;
        at += word.size();
      } else {
        const bool closes_type = rest[0] == '>' && at > 0 && text[at - 1] != '-';
        if (!closes_type && !contains(" \t*&", rest.substr(0, 1))) previous = {};
        ++at;
      }
    }
  }

  /// A name in another library's namespace is not the project's namesake.
  static std::string_view namespace_at_end(std::string_view text) {
    size_t start = text.size();
    for (int depth = 0; depth < kMostQualifiers && text.substr(0, start).ends_with("::"); ++depth) {
      size_t word = start - 2;
      while (word > 0 && is_word_char(text[word - 1])) --word;
      if (word == start - 2) break;
      start = word;
    }
    // The qualifiers start at the outermost namespace; a class alone is no sign of another library.
    return start < text.size() && is_lower(text[start]) ? text.substr(start) : std::string_view();
  }

  void read_word(std::string_view previous, std::string_view word, std::string_view before,
                 std::string_view after, int line) {
    if (is_digit(word[0]) || !is_distinctive(word)) return;
    const bool follows_type =
        !previous.empty() && !after.starts_with("::") &&
        !is_one_of(previous, {"return", "new", "const", "public", "else", "static", "typename",
                              "inline", "throw", "case", "virtual", "explicit", "typedef"});
    if (follows_type) {
      declared_.emplace(word);
      if (trim(after).ends_with('{') && before.find_first_of("(:") == std::string_view::npos)
        defined_.emplace(word);
      return;
    }
    // A plain snake_case word is most often a variable of a part that the example leaves out.
    const bool is_api = after.starts_with('(') || before.ends_with("::") || is_upper(word[0]);
    std::string name = std::string(namespace_at_end(before)).append(word);
    if (is_api && seen_.emplace(name).second)
      uses_.push_back(
          {Mention::Kind::kSymbol, Mention::Place::kExample, {}, line, std::move(name)});
  }

  Document& document_;
  StringSet& defined_;
  std::vector<Mention> uses_;
  StringSet seen_;
  StringSet declared_;
  bool in_comment_ = false;
};

void read_commands(std::string_view code, int line, Document& document) {
  static const RE2 definition(R"((?:^|\s)-D ?([A-Z][A-Z0-9]*_[A-Z0-9_]+)(?::\w+)?=)");
  // What a command prints is a record of one run, not an instruction.
  static const RE2 output(
      R"(^\s*([A-Z][a-z]+[ :]|\[|[IWEF]\d{4} |-- |\w+ mode \d)|\| +\d|\.[a-z]+:\d+([:,]|$)|[├└│]|\|--)");
  const bool has_prompts = code.starts_with("$ ") || contains(code, "\n$ ");
  for (const std::string_view text : split_lines(code)) {
    const bool is_output =
        (has_prompts && !text.starts_with("$ ")) || RE2::PartialMatch(text, output);
    for (const std::string_view path : find_paths(is_output ? "" : text)) {
      if (!contains(path, "/")) continue;
      document.mentions.push_back(
          {Mention::Kind::kPath, Mention::Place::kExample, {}, line, std::string(path)});
    }
    re2::StringPiece rest(text);
    for (std::string name; RE2::FindAndConsume(&rest, definition, &name);) {
      // CMake reads these itself, whether or not the project declares them.
      if (name.starts_with("CMAKE_") || is_one_of(name, {"BUILD_SHARED_LIBS", "BUILD_TESTING"}))
        continue;
      document.mentions.push_back(
          {Mention::Kind::kSymbol, Mention::Place::kExample, {}, line, name});
    }
    ++line;
  }
}

}  // namespace

void read_code_block(std::string_view info, std::string_view code, int line, Document& document,
                     StringSet& defined) {
  const std::string language = to_lower(info.substr(0, info.find_first_of(" ,{")));
  if (is_cpp(language, code)) {
    CppExample(document, defined).read(code, line);
  } else if (is_one_of(language, {"", "sh", "bash", "shell", "zsh", "console", "bat", "cmd"})) {
    read_commands(code, line, document);
  }
}

}  // namespace assay::extract
