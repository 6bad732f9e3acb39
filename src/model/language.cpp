#include "model/language.h"

#include <algorithm>
#include <array>
#include <string>

#include "support/path.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay {
namespace {

struct Spelling {
  Language language;
  std::string_view name;
  std::string_view files;  ///< Lower-case extensions and whole names.
};

constexpr auto kSpellings = std::to_array<Spelling>({
    {Language::kC, "c", ".c"},
    {Language::kCpp, "c++",
     ".cc .cpp .cxx .c++ .cppm .ixx .h .hh .hpp .hxx .h++ .inl .ipp .tpp .txx .tcc .inc .asc .cce "
     ".xpu"},
    {Language::kCuda, "cuda", ".cu .cuh .kps"},
    {Language::kHip, "hip", ".hip"},
    {Language::kObjectiveC, "objective-c", ".m"},
    {Language::kObjectiveCpp, "objective-c++", ".mm"},
    {Language::kOpenCl, "opencl", ".cl"},
    {Language::kMetal, "metal", ".metal"},
    {Language::kGlsl, "glsl", ".glsl .glslh .comp .vert .frag .geom .tesc .tese"},
    {Language::kCMake, "cmake", ".cmake cmakelists.txt"},
    {Language::kPython, "python", ".py .pyi"},
    {Language::kMarkdown, "markdown", ".md .markdown"},
    {Language::kRestructuredText, "restructuredtext", ".rst"},
    {Language::kText, "text", ".txt .adoc .dox"},
    {Language::kYaml, "yaml", ".yaml .yml"},
    {Language::kJson, "json", ".json"},
    {Language::kToml, "toml", ".toml"},
    {Language::kShell, "shell", ".sh .bash"},
    {Language::kBatch, "batch", ".bat .cmd .ps1"},
    {Language::kMake, "make", ".mk .am .ac .jam makefile gnumakefile jamfile jamroot"},
    {Language::kBazel, "bazel", ".bzl .bazel .gn .gni build workspace buck"},
    {Language::kMeson, "meson", "meson.build meson_options.txt"},
    {Language::kDocker, "docker", ".dockerfile dockerfile"},
    {Language::kProtobuf, "protobuf", ".proto .fbs"},
    {Language::kAssembly, "assembly", ".s .asm"},
    {Language::kJava, "java", ".java"},
    {Language::kGo, "go", ".go"},
    {Language::kRust, "rust", ".rs"},
    {Language::kJavaScript, "javascript", ".js .mjs .ts"},
    {Language::kSql, "sql", ".sql"},
    {Language::kTemplate, "template", ".in .j2 .jinja .tmpl"},
    {Language::kPatch, "patch", ".patch .diff"},
});

}  // namespace

Language language_of(std::string_view path) {
  static const StringMap<Language> by_spelling = [] {
    StringMap<Language> map;
    for (const Spelling& spelling : kSpellings) {
      for (const auto file : split(spelling.files, ' ')) map.emplace(file, spelling.language);
    }
    return map;
  }();
  // Compilers take Mesh.C as C++. MESH.C comes from a system with no lower case.
  if (path.ends_with(".C") && std::ranges::any_of(stem(path), is_lower)) return Language::kCpp;
  const std::string name = to_lower(file_name(path));
  auto found = by_spelling.find(name);
  if (found == by_spelling.end()) found = by_spelling.find(extension(name));
  if (found != by_spelling.end()) return found->second;
  return name.starts_with("dockerfile.") ? Language::kDocker : Language::kUnknown;
}

std::string_view name_of(Language language) {
  for (const Spelling& spelling : kSpellings) {
    if (spelling.language == language) return spelling.name;
  }
  return {};
}

bool is_c_family(Language language) {
  return language >= Language::kC && language <= Language::kGlsl;
}

bool is_device_language(Language language) {
  return language >= Language::kOpenCl && language <= Language::kGlsl;
}

bool is_header(std::string_view path) {
  return is_one_of(to_lower(extension(path)), {".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".inl",
                                               ".ipp", ".tpp", ".txx", ".tcc", ".inc", ".glslh"});
}

}  // namespace assay
