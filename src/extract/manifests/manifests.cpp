#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "assay/error.h"
#include "extract/extractors.h"
#include "extract/python/tokenizer.h"
#include "git/config_text.h"
#include "model/manifest.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Json = nlohmann::json;

constexpr int kMostJsonDepth = 100;

/// Discarded if it is not JSON.
Json parse_json(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth <= kMostJsonDepth;
  };
  return Json::parse(text, is_shallow, false, true);
}

const Json& member(const Json& object, const char* key) {
  static const Json none;
  return object.is_object() && object.contains(key) ? object[key] : none;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

/// The first line on which each quoted string stands, from the first line that holds `start`.
std::map<std::string_view, int> lines_of_strings(std::string_view text, std::string_view start) {
  std::map<std::string_view, int> lines;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    if (lines.empty() && !contains(line, start)) continue;
    for (const std::string_view part : split(line, '"')) lines.emplace(part, number);
  }
  return lines;
}

void read_vcpkg(std::string_view text, Manifest& manifest) {
  const Json root = parse_json(text);
  if (root.is_discarded()) throw Error("not valid JSON");
  const auto lines = lines_of_strings(text, "\"dependencies\"");
  manifest.baseline = text_of(member(root, "builtin-baseline"));
  std::map<std::string, std::string> overrides;
  for (const Json& entry : member(root, "overrides")) {
    for (const char* key : {"version", "version-string", "version-semver", "version-date"})
      overrides[text_of(member(entry, "name"))] += text_of(member(entry, key));
  }
  const auto add_all = [&](const Json& owner) {
    for (const Json& entry : member(owner, "dependencies")) {
      const std::string name = text_of(entry.is_object() ? member(entry, "name") : entry);
      const auto line = lines.find(name);
      if (line == lines.end() || name.starts_with("vcpkg-") ||
          name == text_of(member(root, "name")))
        continue;
      const auto exact = overrides.find(name);
      const bool is_exact = exact != overrides.end();
      manifest.packages.push_back({line->second, name,
                                   is_exact ? exact->second : text_of(member(entry, "version>=")),
                                   is_exact});
    }
  };
  add_all(root);
  for (const Json& feature : member(root, "features")) add_all(feature);
}

void add_releases(const Json& value, Manifest& manifest) {
  static const RE2 commit("[0-9a-f]{40}");
  if (!value.is_structured()) return;
  Manifest::Release release{"", text_of(member(value, "version"))};
  if (release.version.empty()) release.version = text_of(member(value, "tag"));
  for (const Json& child : value) {
    add_releases(child, manifest);
    if (RE2::FullMatch(text_of(child), commit)) release.commit = text_of(child);
  }
  if (!release.commit.empty() && !release.version.empty())
    manifest.releases.push_back(std::move(release));
}

void read_conan_list(std::string_view text, Manifest& manifest) {
  bool is_requirement = false;
  int number = 0;
  for (const std::string_view raw : split_lines(text)) {
    const std::string_view line = trim(raw.substr(0, raw.find(" #")));
    ++number;
    if (line.starts_with('[')) {
      is_requirement = line.ends_with("requires]");
    } else if (is_requirement && !line.empty() && !line.starts_with('#')) {
      manifest.packages.push_back({number, std::string(line)});
    }
  }
}

void read_conan_recipe(std::string_view text, Manifest& manifest) {
  static const RE2 requirement(R"((self\.)?(\w+_)?requires)");
  const python::TokenizedModule module = python::tokenize_module(text);
  for (const python::LogicalLine& line : module.lines) {
    const python::Tokens tokens = std::span(module.tokens).subspan(line.first, line.size);
    if (!RE2::FullMatch(tokens.front().text, requirement)) continue;
    for (const python::Token& token : tokens) {
      if (token.kind == python::Token::Kind::kString)
        manifest.packages.push_back({token.line, std::string(token.text)});
    }
  }
}

void read_gitmodules(std::string_view text, Manifest& manifest) {
  static const RE2 setting(R"(submodule\.(.+)\.(path|url|branch))", RE2::Latin1);
  const auto lines = lines_of_strings(text, "[");
  std::map<std::string, Manifest::Submodule> by_name;
  for (const auto& [key, value] : git::parse_config_text(text)) {
    std::string name;
    std::string field;
    if (!RE2::FullMatch(key, setting, &name, &field)) continue;
    Manifest::Submodule& submodule = by_name[name];
    if (const auto line = lines.find(name); line != lines.end()) submodule.line = line->second;
    if (field == "path") submodule.path = resolve_path("", value).value_or("");
    if (field == "url") submodule.url = value;
    if (field == "branch") submodule.branch = value;
  }
  for (auto& [name, submodule] : by_name) manifest.submodules.push_back(std::move(submodule));
}

void read_gitignore(std::string_view text, Manifest& manifest) {
  int number = 0;
  for (const std::string_view raw : split_lines(text)) {
    const std::string_view line = trim(raw);
    ++number;
    if (!line.empty() && line.find_first_of("*?[!#") == std::string_view::npos)
      manifest.outputs.push_back({number, std::string(line.substr(line.starts_with('/') ? 1 : 0))});
  }
}

void read_bazel_outputs(std::string_view text, Manifest& manifest) {
  if (!contains(text, "out")) return;
  const std::vector<python::Token> tokens = python::tokenize_module(text).tokens;
  for (size_t at = 2; at < tokens.size(); ++at) {
    if (!tokens[at - 1].is('=') || (!tokens[at - 2].is("out") && !tokens[at - 2].is("outs")))
      continue;
    for (const python::Token& token : std::span(tokens).subspan(at, tokens[at].length)) {
      if (token.kind == python::Token::Kind::kString)
        manifest.outputs.push_back({tokens[at].line, std::string(token.text)});
    }
    at += tokens[at].length - 1;
  }
}

}  // namespace

std::shared_ptr<Manifest> extract_manifest(std::string_view text, Language language,
                                           Format format) {
  static const RE2 quoted_commit("\"[0-9a-f]{40}\"", RE2::Latin1);
  Manifest manifest;
  if (format == Format::kVcpkg) {
    read_vcpkg(text, manifest);
  } else if (format == Format::kConan) {
    (language == Language::kPython ? read_conan_recipe : read_conan_list)(text, manifest);
  } else if (format == Format::kGitmodules) {
    read_gitmodules(text, manifest);
  } else if (format == Format::kGitignore) {
    read_gitignore(text, manifest);
  } else if (format == Format::kBazelPackage) {
    read_bazel_outputs(text, manifest);
  } else if (language == Language::kJson && RE2::PartialMatch(text, quoted_commit)) {
    add_releases(parse_json(text), manifest);
  } else {
    return nullptr;
  }
  return std::make_shared<Manifest>(std::move(manifest));
}

}  // namespace assay::extract
