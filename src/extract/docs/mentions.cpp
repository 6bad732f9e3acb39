#include "extract/docs/mentions.h"

#include <algorithm>

#include <re2/re2.h>

#include "model/language.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kToneBytes = 140;

/// Includes the marks of placeholders and URLs, so that such words are rejected whole.
bool is_path_char(char c) {
  return is_word_char(c) || std::string_view("./+-@~$%*{}<>\\:").find(c) != std::string_view::npos;
}

bool has_known_extension(std::string_view path) {
  const std::string_view ending = extension(path);
  if (ending.empty()) return false;
  return language_of(path) != Language::kUnknown ||
         is_one_of(ending, {".png", ".jpg", ".svg", ".gif", ".pdf", ".ipynb", ".prototxt", ".ini"});
}

/// A name alone, such as "setup.py", counts only for code: other files are often the reader's own.
bool is_bare_file_name(std::string_view name) {
  const Language language = language_of(name);
  return stem(name).size() > 2 && !extension(name).empty() &&
         (is_c_family(language) || language == Language::kPython || language == Language::kShell ||
          language == Language::kCMake || language == Language::kProtobuf);
}

bool is_well_formed(std::string_view path) {
  if (path.size() > kMaxMentionBytes || contains(path, "...") || contains(path, "//") ||
      path.find_first_of(" @~$%*{}<>\\:=,;()[]|\"'`#&?!\n") != std::string_view::npos ||
      path.starts_with('-') || path.starts_with('_')) {
    return false;
  }
  if (!contains(path, "/")) return is_bare_file_name(path);
  if (file_name(path).starts_with('.') && has_known_extension("x" + std::string(file_name(path)))) {
    return false;
  }
  // "a.h/b.h" and "a.h/cc" list files.
  const auto folders = split(parent_folder(path), '/');
  return std::ranges::none_of(folders, has_known_extension) && std::ranges::any_of(path, is_letter);
}

/// Drops the punctuation of the sentence around a path, and a ":line" or "::name" after it.
std::string_view trim_path(std::string_view word) {
  if (contains(word, "://")) return {};
  if (const size_t colon = word.find(':'); colon != std::string_view::npos) {
    const std::string_view before = word.substr(0, colon);
    word = contains(before, "/") || contains(before, ".") ? before : word.substr(colon + 1);
  }
  while (word.ends_with('.') && !word.ends_with("..")) word.remove_suffix(1);
  if (word.size() > 2 && word.starts_with('<') && word.ends_with('>')) {
    word = word.substr(1, word.size() - 2);
  }
  return word;
}

size_t qualified_name_length(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && (is_letter(text[end]) || text[end] == '_')) {
    while (end < text.size() && is_word_char(text[end])) ++end;
    const std::string_view rest = text.substr(end);
    if (rest.size() < 3 || !rest.starts_with("::") || !is_identifier(rest.substr(2, 1))) break;
    end += 2;
  }
  return end;
}

}  // namespace

std::vector<std::string_view> find_paths(std::string_view text) {
  std::vector<std::string_view> paths;
  for (size_t at = text.find_first_of("./"); at != std::string_view::npos;) {
    size_t start = at;
    while (start > 0 && is_path_char(text[start - 1])) --start;
    while (at < text.size() && is_path_char(text[at])) ++at;
    const std::string_view word = trim_path(text.substr(start, at - start));
    // With no extension, fewer folders would take in "and/or".
    const bool is_likely = has_known_extension(word) || std::ranges::count(word, '/') >= 2;
    const bool is_call = at < text.size() && text[at] == '(' && !contains(word, "/");
    if (is_likely && !is_call && is_well_formed(word)) paths.push_back(word);
    at = text.find_first_of("./", at);
  }
  return paths;
}

bool is_path(std::string_view span) { return is_well_formed(span) && !span.ends_with('.'); }

bool is_distinctive(std::string_view name) {
  if (name.size() < 5 || name.size() > kMaxMentionBytes || name.starts_with('_')) return false;
  const bool has_hump =
      std::ranges::any_of(name.substr(1), is_upper) && std::ranges::any_of(name, is_lower);
  return has_hump || contains(name.substr(0, name.size() - 1), "_");
}

std::string_view symbol_in(std::string_view span) {
  static const RE2 dotted(R"(^([a-z]\w*(?:\.[A-Za-z_]\w*){2,12})(?:\(.*\))?$)");
  if (re2::StringPiece name; RE2::PartialMatch(span, dotted, &name))
    return {name.data(), name.size()};
  const bool is_definition = span.starts_with("-D");
  if (is_definition || span.starts_with("::")) span.remove_prefix(2);
  const std::string_view name = span.substr(0, qualified_name_length(span));
  const std::string_view rest = span.substr(name.size());
  const bool is_whole = rest.empty() || (rest.starts_with('(') && contains(rest, ")")) ||
                        (rest.starts_with('<') && contains(rest, ">")) ||
                        (rest.starts_with('=') && is_macro_case(name));
  return is_whole && name.size() <= kMaxMentionBytes && is_distinctive(last_name_part(name))
             ? name
             : std::string_view();
}

std::vector<std::string_view> find_symbols(std::string_view text) {
  std::vector<std::string_view> names;
  for (size_t at = 0; at < text.size();) {
    if (!is_word_char(text[at])) {
      ++at;
      continue;
    }
    const std::string_view name = text.substr(at, qualified_name_length(text.substr(at)));
    const char before = at > 0 ? text[at - 1] : ' ';
    const std::string_view after = text.substr(at + name.size());
    const bool is_marked = (before == '`' && after.starts_with('`')) || after.starts_with("()") ||
                           contains(name, "::");
    const bool is_member = before == '.' || before == '>' || before == '*';
    if (is_marked && !is_member && !after.starts_with('*') && name.size() <= kMaxMentionBytes &&
        is_distinctive(last_name_part(name))) {
      names.push_back(name);
    }
    at += name.size();
    while (at < text.size() && is_word_char(text[at])) ++at;
  }
  return names;
}

Mention::Tone tone_at(std::string_view text, size_t position) {
  static const RE2 past(
      R"((?i)\b(removed|deprecated|renamed|formerly|former|previously|no longer|used to be|)"
      R"(legacy|historical(ly)?|backwards?[- ]compatib\w+|)"
      R"(obsolete|old|older|original(ly)?|replaced|replaces|superseded|prior to|earlier versions?|)"
      R"(previous versions?|(copied|copy|adapted|ported|moved|migrated|taken|derived|modified|)"
      R"(borrowed|forked|comes?) from|based on|analogous to|inspired by)\b|)"
      R"(废弃|弃用|已删除|已移除|不再|旧版|旧的|老版本|原先|原来|更名|改名|重命名)");
  static const RE2 hypothetical(
      R"((?i)\b(creat(e|es|ed|ing)|define|add|adding|new|generat(e|es|ed|ing)|writes?|written|saved?|)"
      R"(outputs?|produces?|e\.g|for example|for instance|such as|like|suppose|assume|assuming|)"
      R"(your|will|would|todo|named|called|download|copy|install(s|ed)?)\b|)"
      R"(定义[^在于]|创建|新建|新增|添加|增加|生成|例如|比如|假设|示例|样例|如：|保存|产出|编写|拷贝|复制|下载|安装)");
  // Carriage returns are dropped first, so that they do not move the ends of the window.
  const size_t reach = std::min(position, 2 * kToneBytes);
  const std::string earlier = replace_all(text.substr(position - reach, reach), "\r", "");
  const std::string later = replace_all(text.substr(position, 2 * kToneBytes), "\r", "");
  std::string_view before = earlier;
  std::string_view after = std::string_view(later).substr(0, kToneBytes);
  before.remove_prefix(before.size() - std::min(before.size(), kToneBytes));
  for (const std::string_view gap : {"\n\n", "\n- ", "\n* ", "\n|"}) {
    const size_t start = before.rfind(gap);
    if (start != std::string_view::npos) before.remove_prefix(start + 1);
    after = after.substr(0, after.find(gap));
  }
  // The name itself is no cue, even if it holds "old" or "new".
  const std::string_view name(after.begin(), std::ranges::find_if_not(after, is_path_char));
  after.remove_prefix(name.size() - (name.ends_with('.') ? 1 : 0));
  after = after.substr(0, std::min(after.find(". "), after.find("。")));
  if (RE2::PartialMatch(before, past) || RE2::PartialMatch(after, past)) {
    return Mention::Tone::kPast;
  }
  const bool is_to_come = RE2::PartialMatch(before, hypothetical) || contains(after, "generated") ||
                          contains(after, "生成");
  return is_to_come ? Mention::Tone::kHypothetical : Mention::Tone::kPlain;
}

}  // namespace assay::extract
