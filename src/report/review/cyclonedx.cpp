#include <map>

#include <fmt/core.h>
#include <re2/re2.h>

#include "report/escape.h"
#include "report/json_values.h"
#include "report/review/formats.h"
#include "support/build_info.h"
#include "support/text.h"

namespace assay::report {
namespace {

// A component is one version from one place. It is optional unless some declaration of it has no
// condition. A system package's version is a lower bound, and so not the component's.
constexpr std::string_view kComponents = R"(
  SELECT name, iif(pin = 'system', NULL, version) AS exact, revision, url, pin, hash_algorithm,
         max(license), min(mechanism), max(guard IS NULL AND is_required IS NOT 0),
         max(iif(pin = 'system', version, NULL)),
         json_group_array(DISTINCT json_object('location', path, 'line', line)), max(patches)
  FROM (SELECT * FROM dependencies WHERE is_reached IS NOT 0 ORDER BY path, line)
  GROUP BY name, exact, revision, url, pin ORDER BY name, exact, revision, url, pin)";

struct Component {
  std::string name, version, revision, url, pin, algorithm, license, mechanism;
  bool is_required = false;
  std::string least_version, occurrences, patches;
};

std::string package_url(const Component& component, const std::string& version) {
  static const RE2 github(R"(github\.com[/:]([\w.-]+/[\w.-]+?)(?:\.git)?(?:/|$))");
  std::string repository;
  std::string purl = "pkg:generic/" + percent_encoded(component.name);
  if (component.mechanism == "conan") {
    purl = "pkg:conan/" + percent_encoded(component.name);
  } else if (RE2::PartialMatch(component.url, github, &repository)) {
    purl = "pkg:github/" + to_lower(repository);
  }
  return version.empty() ? purl : purl + "@" + percent_encoded(version);
}

/// Null unless the hash is well formed for an algorithm that the schema knows.
Json hash_of(const Component& component) {
  static const std::map<std::string, std::pair<std::string, size_t>> algorithms = {
      {"MD5", {"MD5", 32}},           {"SHA1", {"SHA-1", 40}},
      {"SHA256", {"SHA-256", 64}},    {"SHA384", {"SHA-384", 96}},
      {"SHA512", {"SHA-512", 128}},   {"SHA3_256", {"SHA3-256", 64}},
      {"SHA3_384", {"SHA3-384", 96}}, {"SHA3_512", {"SHA3-512", 128}}};
  const auto found = algorithms.find(component.algorithm);
  const std::string& hash = component.revision;
  if (found == algorithms.end() || hash.size() != found->second.second ||
      hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return {};
  }
  return {{"alg", found->second.first}, {"content", hash}};
}

Json properties_of(const Component& component) {
  Json properties = Json::array();
  for (const auto& [name, value] :
       {std::pair("pin", component.pin), std::pair("mechanism", component.mechanism),
        std::pair("least-version", component.least_version),
        std::pair("patches", component.patches)}) {
    if (!value.empty())
      properties.push_back({{"name", std::string("assay:") + name}, {"value", value}});
  }
  return properties;
}

Json component_json(const Component& component, const std::string& reference) {
  static const RE2 address(R"([a-z+]+://[\w.~:/?#@!&'()*+,;=%-]+)");
  const bool names_commit =
      component.pin == "submodule" || (component.pin == "commit" && !component.url.empty());
  const std::string& version = names_commit ? component.revision : component.version;
  Json json = {{"type", "library"}, {"bom-ref", reference}, {"name", component.name}};
  if (!version.empty()) json["version"] = abbreviate(version, 1000);
  json["scope"] = component.is_required ? "required" : "optional";
  if (const Json hash = hash_of(component); !hash.is_null()) json["hashes"].push_back(hash);
  if (!component.license.empty()) json["licenses"].push_back({{"expression", component.license}});
  json["purl"] = package_url(component, version);
  if (RE2::FullMatch(component.url, address)) {
    const bool is_archive =
        component.pin == "hash" || component.pin == "url" || contains(component.url, "/archive/");
    json["externalReferences"].push_back(
        {{"type", is_archive ? "distribution" : "vcs"}, {"url", component.url}});
  }
  json["evidence"]["occurrences"] = Json::parse(component.occurrences);
  json["properties"] = properties_of(component);
  return json;
}

Json metadata(const store::Database& database) {
  auto row = database.query(R"(
    SELECT coalesce(name, 'project'), revision, strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'),
           (SELECT license FROM license_files WHERE folder = '.' AND path REGEXP '(?i)^(licen|copying)'
            ORDER BY path LIMIT 1)
    FROM revisions WHERE is_shown)");
  row.step();
  Json json;
  // The commit's time, so that one revision always gives the same document.
  if (!row.is_null(2)) json["timestamp"] = row.text(2);
  json["tools"]["components"].push_back(
      {{"type", "application"}, {"name", "assay"}, {"version", kVersion}});
  json["component"] = {{"type", "framework"},
                       {"bom-ref", "project"},
                       {"name", row.text(0)},
                       {"version", row.text(1)}};
  if (!row.is_null(3)) json["component"]["licenses"].push_back({{"expression", row.text(3)}});
  return json;
}

}  // namespace

std::string render_cyclonedx(const ReportInput& input) {
  Json components = Json::array();
  Json references = Json::array();
  for (auto row = input.database.query(kComponents); row.step();) {
    const Component component{row.text(0),         row.text(1), row.text(2),  row.text(3),
                              row.text(4),         row.text(5), row.text(6),  row.text(7),
                              row.integer(8) != 0, row.text(9), row.text(10), row.text(11)};
    const std::string reference = component.name + "-" +
                                  hex_digest(json_array({component.version, component.revision,
                                                         component.url, component.pin}));
    components.push_back(component_json(component, reference));
    references.push_back(reference);
  }
  Json document = {{"$schema", "http://cyclonedx.org/schema/bom-1.6.schema.json"},
                   {"bomFormat", "CycloneDX"},
                   {"specVersion", "1.6"},
                   {"version", 1},
                   {"metadata", metadata(input.database)},
                   {"components", std::move(components)}};
  document["dependencies"].push_back({{"ref", "project"}, {"dependsOn", std::move(references)}});
  return dump(document);
}

}  // namespace assay::report
