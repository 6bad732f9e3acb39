#pragma once

#include <cstdint>
#include <string_view>

namespace assay {

// clang-format off
enum class Language : uint8_t {
  kUnknown, kC, kCpp, kCuda, kHip, kObjectiveC, kObjectiveCpp, kOpenCl, kMetal, kGlsl, kCMake,
  kPython, kMarkdown, kRestructuredText, kText, kYaml, kJson, kToml, kShell, kBatch, kMake, kBazel,
  kMeson, kDocker, kProtobuf, kAssembly, kJava, kGo, kRust, kJavaScript, kSql, kTemplate, kPatch
};
// clang-format on

/// By the file's name alone.
Language language_of(std::string_view path);
/// As in the `files` view; empty for kUnknown.
std::string_view name_of(Language language);
/// The languages that libclang's lexer reads.
bool is_c_family(Language language);
/// Those of them that only a device runs, and that a driver or a shader compiler builds.
bool is_device_language(Language language);
/// A C-family file that is meant to be included.
bool is_header(std::string_view path);

}  // namespace assay
