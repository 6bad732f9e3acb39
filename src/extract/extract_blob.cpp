#include "extract/extract_blob.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "assay/error.h"
#include "extract/comment_notes.h"
#include "extract/cpp/dialects.h"
#include "extract/extractors.h"
#include "extract/fact_budget.h"
#include "extract/provenance/legal_notices.h"
#include "model/all_syntax.h"
#include "support/text.h"

namespace assay::extract {
namespace {

// A file past one of these is counted but not parsed.
constexpr size_t kMaxParsedBytes = size_t{8} << 20;
constexpr size_t kMaxLineBytes = size_t{2} << 20;
constexpr size_t kBinaryProbeBytes = 8000;  // As git does.

template <typename Part>
std::shared_ptr<Part> share(Part part) {
  return std::make_shared<Part>(std::move(part));
}

void mark(SyntaxFacts& facts, FileStatus status, std::string reason) {
  if (reason.empty() || facts.status >= status) return;
  facts.status = status;
  facts.reason = std::move(reason);
}

/// One bad file never ends a scan.
void attempt(SyntaxFacts& facts, FileStatus on_failure, const auto& work) {
  try {
    work();
  } catch (const std::exception& error) {
    mark(facts, on_failure, error.what());
  }
}

bool has_overlong_line(std::string_view text) {
  while (text.size() > kMaxLineBytes) {
    const size_t newline = text.rfind('\n', kMaxLineBytes);
    if (newline == std::string_view::npos) return true;
    text.remove_prefix(newline + 1);
  }
  return false;
}

/// git counts such a file as one line, so no line of it could be cited.
bool ends_lines_in_cr(std::string_view text) {
  if (!contains(trim(text), "\r")) return false;
  const auto lines = static_cast<ptrdiff_t>(count_newlines(text));
  return lines == 0 || std::ranges::count(text, '\r') > 2 * lines + 1;
}

/// The others are at most searched for words.
bool has_syntax(Format format) {
  using enum Format;
  return format != kPlain && format != kLicense && format != kCredits && format != kReadme &&
         format != kTemplate && format != kSharedExtension;
}

bool has_extractor(Language language) {
  using enum Language;
  return is_c_family(language) || language == kCMake || language == kPython ||
         language == kMarkdown || language == kYaml;
}

/// What is known without parsing, and whether the blob may be parsed.
SyntaxFacts survey(const Blob& blob) {
  SyntaxFacts facts;
  const bool is_parsed = has_extractor(blob.language);
  if (blob.bytes.starts_with("\xFF\xFE") || blob.bytes.starts_with("\xFE\xFF")) {
    facts.is_text = false;
    mark(facts, FileStatus::kSkipped, "UTF-16 text; save it as UTF-8");
  } else if (contains(blob.bytes.substr(0, kBinaryProbeBytes), std::string_view("\0", 1))) {
    facts.is_text = false;
    mark(facts, FileStatus::kSkipped, "binary");
  } else if (blob.bytes.starts_with("version https://git-lfs.github.com/spec/")) {
    facts.is_text = false;
    mark(facts, FileStatus::kSkipped, "a Git LFS pointer; the content is not in the repository");
  } else if ((is_parsed || has_syntax(blob.format)) && ends_lines_in_cr(blob.bytes)) {
    mark(facts, FileStatus::kSkipped, "its lines end in CR alone; save it with LF or CRLF");
  } else if (is_parsed && blob.bytes.size() > kMaxParsedBytes) {
    mark(facts, FileStatus::kSkipped,
         fmt::format("larger than the limit of {} MiB", kMaxParsedBytes >> 20));
  } else if (is_parsed && has_overlong_line(blob.bytes)) {
    mark(facts, FileStatus::kSkipped,
         fmt::format("has a line longer than the limit of {} MiB", kMaxLineBytes >> 20));
  } else {
    facts.generated_banner_line = find_generated_banner(blob.language, without_bom(blob.bytes));
    attempt(facts, FileStatus::kSkipped,
            [&] { facts.ignores = find_ignore_comments(blob.language, without_bom(blob.bytes)); });
  }
  if (facts.is_text) facts.lines = count_lines(blob.bytes);
  return facts;
}

/// `${name}`, `{% if %}` and `@NAME@` are no C++: a script writes code there that cannot be seen.
std::string find_placeholder(const TokenizedFile& file) {
  const auto& code = file.code;
  if (!contains(file.source, "$") && !contains(file.source, "%") && !contains(file.source, "@"))
    return {};
  for (size_t at = 0; at + 2 < code.size(); ++at) {
    const Token& next = code[at + 1];
    const bool opens = (code[at].is("$") && next.is("{")) || (code[at].is("{") && next.is("%")) ||
                       (code[at].is("@") && is_macro_case(next.text) && code[at + 2].is("@"));
    if (opens && code[at].line == code[at + 2].line)
      return fmt::format("a template, with a placeholder at line {}", next.line);
  }
  return {};
}

void extract_cpp(const TokenizedFile& tokens, Format format, SyntaxFacts& facts) {
  const bool has_tokens = !tokens.code.empty() || !tokens.directives.empty();
  if (!has_tokens && !tokens.problem.empty()) throw Error(tokens.problem);
  FactBudget budget;
  for (const Comment& comment : tokens.comments)
    add_ignore_comments(comment.text, comment.line, budget, facts.ignores);
  ParsedFile parsed = parse_structure(tokens);
  mark(facts, FileStatus::kPartial, find_placeholder(tokens));
  mark(facts, FileStatus::kPartial, tokens.problem);
  mark(facts, FileStatus::kPartial, parsed.problem);
  const auto add = [&]<typename Part>(std::shared_ptr<Part>& part, auto extractor) {
    part = std::make_shared<Part>();
    attempt(facts, FileStatus::kPartial, [&] { *part = extractor(tokens, parsed); });
  };
  add(facts.text, [&](auto& file, auto& code) { return extract_cpp_text(file, code, format); });
  add(facts.provenance, extract_cpp_provenance);
  add(facts.macros, extract_macro_facts);
  add(facts.marks, extract_code_marks);
  add(facts.clones, extract_clone_units);
  add(facts.cpp_tests, extract_cpp_tests);
  add(facts.comments, extract_comment_facts);
  facts.signatures = std::make_shared<Signatures>();
  add(facts.terms,
      [&](auto& file, auto& code) { return extract_terms(file, code, *facts.signatures); });
  facts.cpp = share(std::move(parsed.structure));
}

void extract_other(Language language, std::string_view text, SyntaxFacts& facts) {
  std::string problem;
  if (language == Language::kCMake) facts.cmake = share(extract_cmake(text, problem));
  if (language == Language::kPython) facts.python = share(extract_python(text, problem));
  if (language == Language::kMarkdown) facts.document = share(extract_markdown(text, problem));
  if (language == Language::kYaml) facts.yaml = share(extract_yaml(text, problem));
  mark(facts, FileStatus::kPartial, problem);
  if (facts.cmake) drop_ignores_in_arguments(*facts.cmake, facts.ignores);
}

/// `include()` takes a file of any name, so text that is nothing but commands is kept as a script.
void extract_unnamed_script(std::string_view text, SyntaxFacts& facts) {
  static const RE2 opening(R"(^(\s|#.*\n)*[A-Za-z_]\w* *\()", RE2::Latin1);
  static const RE2 builds("set|list|option|include|file|function|macro|(add|target|find)_\\w+");
  if (!RE2::PartialMatch(text, opening)) return;
  std::string problem;
  CMakeScript script = extract_cmake(text, problem);
  const auto is_cmakes = [](const CMakeCommand& command) {
    return RE2::FullMatch(command.name, builds);
  };
  if (problem.empty() && std::ranges::any_of(script.commands, is_cmakes))
    facts.cmake = share(std::move(script));
}

void extract_by_format(const Blob& blob, std::string_view text, SyntaxFacts& facts) {
  if (text.size() > kMaxParsedBytes) return;
  facts.text = share(extract_text(text, blob.language, blob.format));
  facts.provenance = extract_provenance(text, blob.format);
  if (blob.language == Language::kCMake)
    facts.provenance = share(Provenance{.notices = read_script_notices(text)});
  facts.manifest = extract_manifest(text, blob.language, blob.format);
  std::string problem;
  if (blob.format == Format::kTableGen) facts.yaml = share(extract_tablegen(text));
  if (blob.format == Format::kStarlark || blob.format == Format::kBazelPackage)
    facts.starlark = share(extract_starlark(text, problem));
  if (blob.format == Format::kPlain &&
      (blob.language == Language::kText || blob.language == Language::kUnknown))
    attempt(facts, FileStatus::kIndexed, [&] { extract_unnamed_script(text, facts); });
  mark(facts, FileStatus::kPartial, problem);
}

}  // namespace

std::vector<SyntaxFacts> extract_blobs(std::span<const Blob> blobs) {
  std::vector<SyntaxFacts> all;
  std::vector<size_t> cpp_positions;
  std::vector<std::string_view> cpp_sources;
  for (Blob blob : blobs) {
    if (blob.format == Format::kSharedExtension && !looks_like_c_family(without_bom(blob.bytes))) {
      blob.language = Language::kUnknown;
    }
    SyntaxFacts& facts = all.emplace_back(survey(blob));
    if (facts.status == FileStatus::kSkipped) continue;
    const std::string_view text = without_bom(blob.bytes);
    if (is_c_family(blob.language)) {
      cpp_positions.push_back(all.size() - 1);
      cpp_sources.push_back(text);
    } else {
      attempt(facts, FileStatus::kSkipped, [&] { extract_other(blob.language, text, facts); });
      attempt(facts, FileStatus::kPartial, [&] { extract_by_format(blob, text, facts); });
    }
  }
  tokenize(cpp_sources, [&](size_t i, TokenizedFile& tokens) {
    SyntaxFacts& facts = all[cpp_positions[i]];
    adopt_language(tokens, blobs[cpp_positions[i]].language);
    attempt(facts, FileStatus::kSkipped,
            [&] { extract_cpp(tokens, blobs[cpp_positions[i]].format, facts); });
  });
  return all;
}

}  // namespace assay::extract
