#include "resolve/precise/compile_commands.h"

#include <filesystem>
#include <map>

#include <re2/re2.h>

#include "resolve/precise/database.h"
#include "support/text.h"

namespace assay::resolve::precise {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// libclang knows a file that exists only in the audited commit by this spelling alone.
std::string resolved(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(path, error);
  return (error ? path : canonical).string();
}

bool is_harmless_switch(const std::string& word) {
  static const RE2 kHarmless(
      R"(-std=[\w+:]+|-stdlib=[\w+]+|--target=[\w.-]+|-O\w?|-pthread|-ansi|-nostdinc(\+\+)?)"
      R"(|--driver-mode=g\+\+)"
      R"(|-m(32|64|(arch|cpu|fpu|float-abi)=[\w.+-]+|(no-)?(s?sse|avx|amx|fma|f16c|bmi|aes|pclmul)"
      R"(|popcnt|lzcnt|crc)[\w.-]*))"
      R"(|-f(no-)?(exceptions|rtti|char8_t|signed-char|unsigned-char|short-wchar|ms-extensions)"
      R"(|ms-compatibility|declspec|blocks|objc-arc|operator-names|access-control|gnu-keywords)"
      R"(|sized-deallocation|aligned-allocation|freestanding|fast-math|pic|PIC|pie|PIE))"
      R"(|-f(template-depth|constexpr-depth)[=-]\d{1,4})");
  return RE2::FullMatch(word, kHarmless);
}

/// A flag that hands its next word to another tool, or names an output. That word is no flag of
/// ours.
bool owns_next_word(std::string_view word) {
  return word.starts_with("-X") ||
         is_one_of(word, {"-mllvm", "-o", "-MF", "-MT", "-MQ", "-MJ", "-include-pch", "--config"});
}

/// Gives each flag the one spelling that `allowed_arguments` knows.
Words respelled(const Words& words) {
  static const std::map<std::string_view, std::string_view> kShortForms = {
      {"--std", "-std="},        {"--stdlib", "-stdlib="},
      {"--language", "-x"},      {"--include-directory", "-I"},
      {"--include", "-include"}, {"--include-directory-after", "-idirafter"},
      {"--imacros", "-imacros"}, {"--define-macro", "-D"},
      {"--undefine-macro", "-U"}};
  static const RE2 kOpenMp("-fopenmp(=\\w+)?");
  Words result;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const size_t equals = word.find('=');
    const auto form = kShortForms.find(std::string_view(word).substr(0, equals));
    if (word == "-Xclang" && at + 3 < words.size() && words[at + 1] == "-include" &&
        words[at + 2] == "-Xclang") {
      // How CMake names the source of a precompiled header.
      result.insert(result.end(), {"-include", words[at + 3]});
      at += 3;
    } else if (owns_next_word(word)) {
      ++at;
    } else if (RE2::FullMatch(word, kOpenMp)) {
      result.push_back(std::string("-D") + kOpenMpDefinition);
    } else if (form == kShortForms.end()) {
      result.push_back(word);
    } else if (equals != std::string::npos) {
      result.push_back(std::string(form->second) + word.substr(equals + 1));
    } else if (at + 1 < words.size()) {
      result.push_back(std::string(form->second) + words[++at]);
    }
  }
  return result;
}

/// The compiler's own name and every unknown word are dropped.
Words allowed_arguments(const Words& words, const fs::path& directory) {
  static const RE2 kWithValue(
      "(-I|-isystem|-iquote|-idirafter|-isysroot|--sysroot|-include|-imacros|-D|-U|-x|-target)=?(.*"
      ")");
  Words allowed;
  for (size_t at = 1; at < words.size(); ++at) {
    std::string flag;
    std::string value;
    if (is_harmless_switch(words[at])) {
      allowed.push_back(words[at]);
    } else if (RE2::FullMatch(words[at], kWithValue, &flag, &value)) {
      if (value.empty() && at + 1 < words.size()) value = words[++at];
      const std::string path = resolved(directory / value);
      if (flag == "-include" || flag == "-imacros") {
        std::error_code ignored;
        // Given to the driver, it would load a precompiled header that lies beside this one.
        const std::string& header =
            fs::exists(path, ignored) || !is_word_char(value[0]) ? path : value;
        allowed.insert(allowed.end(), {"-Xclang", flag, "-Xclang", header});
      } else if (flag == "-x") {
        if (is_one_of(value,
                      {"c", "c++", "objective-c", "objective-c++", "c-header", "c++-header"})) {
          allowed.push_back(flag + value);
        }
      } else if (flag == "-D" || flag == "-U" || flag == "-target") {
        if (is_word_char(value[0])) allowed.insert(allowed.end(), {flag, value});
      } else {
        allowed.insert(allowed.end(), {flag, path});
      }
    }
  }
  return allowed;
}

}  // namespace

std::vector<CompileCommand> read_compile_commands(const std::string& path) {
  std::vector<CompileCommand> commands;
  for (const DatabaseEntry& entry : read_database(path)) {
    const fs::path directory = entry.directory;
    commands.push_back(
        {resolved(directory / entry.file), allowed_arguments(respelled(entry.words), directory)});
  }
  return commands;
}

}  // namespace assay::resolve::precise
