#include "model/text_facts.h"

#include <algorithm>
#include <unordered_set>

#include <re2/re2.h>

#include "assay/error.h"
#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "extract/marks/header_names.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// A licence names itself within this many bytes of its start.
constexpr size_t kLegalBytes = 6000;
constexpr size_t kMostValueFileBytes = size_t{32} << 10;
constexpr size_t kMostVersionHeaderBytes = size_t{1} << 20;

bool is_path_char(char c) {
  return is_word_char(c) || static_cast<unsigned char>(c) >= 0x80 ||
         contains("./-+*${}", std::string_view(&c, 1));
}

/// Calls `visit` with each run of such characters that `seen` lacks.
void for_each_new_run(std::string_view text, bool (*belongs)(char),
                      std::unordered_set<std::string_view>& seen, const auto& visit) {
  while (!text.empty()) {
    const std::string_view run(text.begin(), std::ranges::find_if_not(text, belongs));
    text.remove_prefix(std::min(text.size(), run.size() + 1));
    if (!run.empty() && seen.insert(run).second) visit(run);
  }
}

std::string distinct_words(std::string_view text) {
  std::string words;
  std::unordered_set<std::string_view> seen;
  for_each_new_run(text, is_word_char, seen,
                   [&](std::string_view word) { words.append(word).push_back(' '); });
  return words;
}

std::vector<std::string> distinct_path_words(std::string_view text) {
  std::vector<std::string> words;
  std::unordered_set<std::string_view> seen;
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).starts_with('#')) continue;
    for_each_new_run(line, is_path_char, seen,
                     [&](std::string_view word) { words.emplace_back(word); });
  }
  return words;
}

std::vector<std::string> distinct_header_names(std::string_view text) {
  std::vector<std::string> names;
  add_header_names(text, names);
  for (std::string& name : names) name = to_lower(name);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

/// To download while configuring, projects fill in a small CMakeLists.txt and build that.
void read_cmake_template(std::string_view text, TextFacts& facts) {
  static const RE2 declaration("(?i)externalproject_add", RE2::Latin1);
  static const RE2 placeholder("@(\\w+)@", RE2::Latin1);
  if (!RE2::PartialMatch(text, declaration)) return;
  std::string script(text);
  RE2::GlobalReplace(&script, placeholder, "${\\1}");
  try {
    std::string problem;
    facts.template_commands = extract_cmake(script, problem).commands;
  } catch (const Error& error) {
    facts.template_problem = error.what();
  }
}

bool may_hold_values(Language language, std::string_view text) {
  using enum Language;
  if (text.size() > kMostValueFileBytes || language == kMarkdown) return false;
  return language == kUnknown || language == kText || language == kTemplate ||
         contains(text, "version") || contains(text, "VERSION");
}

/// Doxygen's settings go by any name.
bool sets_doxygen_input(std::string_view text) {
  static const RE2 setting(R"((?m)^(IMAGE_PATH|GENERATE_HTML)\s*\+?=)", RE2::Latin1);
  return RE2::PartialMatch(text, setting);
}

bool declares_version(const CppStructure& structure) {
  static const RE2 version("VERSION|_VER(_|$)|_MAJOR|[vV]ersion", RE2::Latin1);
  return std::ranges::any_of(structure.symbols, [](const Symbol& symbol) {
    const bool is_value = symbol.kind == SymbolKind::kMacro ||
                          (symbol.kind == SymbolKind::kVariable && symbol.has(Symbol::kConst));
    return is_value && RE2::PartialMatch(symbol.name, version);
  });
}

/// The first run of comments with no code between that speaks of terms. Some libraries of one file
/// keep theirs at the end.
std::string legal_comments(const std::vector<Comment>& comments) {
  static const RE2 terms(
      "(?i)\\blicen[cs]ed?\\b|public domain|permission (is|to)|redistribution|\\b[al]?gpl",
      RE2::Latin1);
  auto comment = std::ranges::find_if(
      comments, [](const Comment& candidate) { return RE2::PartialMatch(candidate.text, terms); });
  if (comment == comments.end()) return "";
  constexpr int kLinesBefore = 5;
  const Comment& stating = *comment;
  while (comment != comments.begin() && comment[-1].next_token == stating.next_token &&
         comment[-1].line + kLinesBefore >= stating.line)
    --comment;
  std::string text;
  for (; comment != comments.end() && comment->next_token == stating.next_token &&
         text.size() < kLegalBytes;
       ++comment)
    text.append(comment->text.substr(0, kLegalBytes)).push_back('\n');
  return replace_all(text, "\r\n", "\n");
}

}  // namespace

TextFacts extract_cpp_text(const TokenizedFile& file, const ParsedFile& parsed, Format format) {
  TextFacts facts{.legal_text = legal_comments(file.comments)};
  if (file.source.size() <= kMostVersionHeaderBytes && declares_version(parsed.structure))
    facts.content = replace_all(file.source, "\r\n", "\n");
  if (format == Format::kTemplate) facts.words = distinct_words(file.source);
  return facts;
}

TextFacts extract_text(std::string_view text, Language language, Format format) {
  using enum Language;
  const auto is_any = [&](std::initializer_list<Language> languages) {
    return std::ranges::count(languages, language) > 0;
  };
  TextFacts facts;
  if (format == Format::kLicense || format == Format::kCredits || may_hold_values(language, text))
    facts.content = replace_all(text, "\r\n", "\n");
  if (format == Format::kReadme)
    facts.legal_text = replace_all(text.substr(0, kLegalBytes), "\r\n", "\n");
  if (format == Format::kTemplate ||
      !is_any({kUnknown, kPython, kMarkdown, kRestructuredText, kText, kPatch, kJson}) ||
      (is_any({kUnknown, kText}) && sets_doxygen_input(text)))
    facts.words = distinct_words(text);
  if (is_any({kMake, kBazel, kMeson, kShell})) facts.path_words = distinct_path_words(text);
  if (!is_any({kJson, kGo, kJava, kJavaScript, kPatch}))
    facts.named_headers = distinct_header_names(text);
  if (is_any({kUnknown, kText, kTemplate, kCMake})) read_cmake_template(text, facts);
  return facts;
}

}  // namespace assay::extract
