#include "resolve/precise/compile_commands.h"

#include <filesystem>
#include <utility>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "assay/error.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::resolve::precise {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Splits as a POSIX shell does, but expands nothing.
Words split_command(std::string_view command) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (quote == 0 && is_space(c)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (c == '\\' && quote != '\'' && at + 1 < command.size()) {
      words.back() += command[++at];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

/// libclang knows a file that exists only in the audited commit by this spelling alone.
std::string resolved(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(path, error);
  return (error ? path : canonical).string();
}

bool is_harmless_switch(const std::string& word) {
  static const RE2 kHarmless(
      R"(-std=[\w+:]+|-stdlib=[\w+]+|--target=[\w.-]+|-O\w?|-pthread|-ansi|-nostdinc(\+\+)?)"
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

/// The compiler's own name and every unknown word are dropped, response files among them.
Words allowed_arguments(const Words& words, const fs::path& directory) {
  static const RE2 kWithValue(
      "(-I|-isystem|-iquote|-idirafter|-isysroot|--sysroot|-include|-imacros|-D|-U|-x|-target)=?(.*"
      ")");
  Words allowed;
  for (size_t at = 1; at < words.size(); ++at) {
    std::string flag;
    std::string value;
    if (owns_next_word(words[at])) {
      ++at;
    } else if (is_harmless_switch(words[at])) {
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
  const std::string text = read_file(path);
  std::vector<CompileCommand> commands;
  try {
    const nlohmann::json entries = nlohmann::json::parse(text);
    if (!entries.is_array()) throw Error(path + ": a compilation database is a JSON array");
    for (const nlohmann::json& entry : entries) {
      const fs::path directory =
          fs::absolute(path).parent_path() / entry.at("directory").get<std::string>();
      const Words words = entry.contains("arguments")
                              ? entry.at("arguments").get<Words>()
                              : split_command(entry.at("command").get<std::string>());
      CompileCommand command = {resolved(directory / entry.at("file").get<std::string>()),
                                allowed_arguments(words, directory)};
      // Such a compiler reads even a .c file as C++.
      if (!words.empty() && contains(fs::path(words[0]).filename().string(), "++")) {
        command.arguments.insert(command.arguments.begin(), "--driver-mode=g++");
      }
      commands.push_back(std::move(command));
    }
  } catch (const nlohmann::json::exception& error) {
    throw Error(path + " is not a compilation database: " + error.what());
  }
  return commands;
}

}  // namespace assay::resolve::precise
