#include "model/format.h"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "model/language.h"
#include "support/path.h"
#include "support/text.h"

namespace assay {
namespace {

Format format_of_prose(std::string_view path) {
  static const RE2 license(
      "(?i)(^|[-_.])((un)?licen[cs]es?|copying|copyright|notices?|thirdpartynotices?)([-_.\\d]|$)");
  static const RE2 folder("(?i)(.*[-_])?licen[cs]es?");
  static const RE2 credits(
      "(?i)acknowledge?ments?|(third|3rd)[-_]?party([-_]?(programs|software))?");
  if (RE2::PartialMatch(file_name(path), license) ||
      RE2::FullMatch(file_name(parent_folder(path)), folder))
    return Format::kLicense;
  if (RE2::FullMatch(stem(path), credits)) return Format::kCredits;
  return to_lower(stem(path)) == "readme" ? Format::kReadme : Format::kPlain;
}

}  // namespace

Format format_of(std::string_view path) {
  using enum Language;
  const std::string_view name = file_name(path);
  if (name == ".gitattributes") return Format::kGitattributes;
  if (name == ".gitignore") return Format::kGitignore;
  if (name == ".gitmodules") return Format::kGitmodules;
  if (name == "CODEOWNERS") return Format::kCodeOwners;
  if (name == "conanfile.txt" || name == "conanfile.py") return Format::kConan;
  if (name == "vcpkg.json") return Format::kVcpkg;
  if (extension(name) == ".td") return Format::kTableGen;
  const Language language = language_of(path);
  if (name == "WORKSPACE.bzlmod" ||
      (language == kBazel && !is_one_of(extension(name), {".gn", ".gni"})))
    return stem(name) == "BUILD" ? Format::kBazelPackage : Format::kStarlark;
  const std::string lower = to_lower(name);
  if (language == kTemplate || contains(lower, ".in.") || lower.ends_with(".template") ||
      contains(lower, "cmakein") ||
      (contains(lower, ".cmake") && std::ranges::count(lower, '.') > 1))
    return Format::kTemplate;
  if (is_one_of(extension(lower), {".m", ".asc", ".cl", ".comp", ".vert", ".frag", ".geom"}))
    return Format::kSharedExtension;
  const bool is_prose = language == kUnknown || language == kText || language == kMarkdown ||
                        language == kRestructuredText;
  return is_prose ? format_of_prose(path) : Format::kPlain;
}

std::string_view name_of(Format format) {
  constexpr std::array kNames = {"",
                                 "license",
                                 "credits",
                                 "readme",
                                 "template",
                                 "gitattributes",
                                 "gitignore",
                                 "gitmodules",
                                 "conan",
                                 "vcpkg",
                                 "starlark",
                                 "bazel-package",
                                 "shared-extension",
                                 "tablegen",
                                 "codeowners"};
  return kNames.at(static_cast<size_t>(format));
}

}  // namespace assay
