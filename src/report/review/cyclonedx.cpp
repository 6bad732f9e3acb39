#include <map>
#include <set>

#include <fmt/format.h>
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
  SELECT name, iif(pin = 'system' OR (mechanism = 'vcpkg' AND pin <> 'tag'), NULL, version) AS exact,
         revision, url, pin, hash_algorithm,
         max(license), min(mechanism), max(guard IS NULL AND is_required IS NOT 0),
         max(iif(pin = 'system', version, NULL)),
         json_group_array(DISTINCT json_object('location', path, 'line', line)), max(patches),
         coalesce(max(source_commit), iif(pin IN ('submodule', 'commit') AND url NOT NULL, revision, NULL)),
         max(release_number), max(purl), max(cpe), max(license_source),
         max(advisory_status), max(is_tool), json_group_array(dependency_id)
  FROM (SELECT * FROM dependencies WHERE is_reached IS NOT 0 ORDER BY path, line)
  GROUP BY name, exact, revision, url, pin ORDER BY name, exact, revision, url, pin)";

struct Component {
  std::string name, version, revision, url, pin, algorithm, license, mechanism;
  bool is_required = false;
  std::string least_version, occurrences, patches;
  std::string commit, release, purl, cpe, license_source, advisory_status;
  bool is_tool = false;
};

/// A tag names a version of a package at GitHub, and so does a commit.
std::string package_url(const Component& component) {
  const std::string purl =
      component.purl.empty() ? "pkg:generic/" + percent_encoded(component.name) : component.purl;
  const bool prefers_commit =
      component.version.empty() || (purl.starts_with("pkg:github/") && !component.commit.empty());
  const std::string& version = prefers_commit ? component.commit : component.version;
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
        std::pair("patches", component.patches), std::pair("commit", component.commit),
        std::pair("license-source", component.license_source),
        std::pair("advisories", component.advisory_status)}) {
    if (!value.empty())
      properties.push_back({{"name", std::string("assay:") + name}, {"value", value}});
  }
  return properties;
}

Json component_json(const Component& component, const std::string& reference) {
  static const RE2 address(R"([a-z+]+://[\w.~:/?#@!&'()*+,;=%-]+)");
  const std::string& version = component.version.empty() ? component.commit : component.version;
  Json json = {{"type", component.is_tool ? "application" : "library"},
               {"bom-ref", reference},
               {"name", component.name}};
  if (!version.empty()) json["version"] = abbreviate(version, 1000);
  json["scope"] = component.is_required ? "required" : "optional";
  if (const Json hash = hash_of(component); !hash.is_null()) json["hashes"].push_back(hash);
  if (!component.license.empty()) json["licenses"].push_back({{"expression", component.license}});
  // A scanner takes a CPE with no version for every version.
  if (!component.cpe.empty() && !component.release.empty()) {
    json["cpe"] = fmt::format("cpe:2.3:a:{}:{}:*:*:*:*:*:*:*",
                              replace_all(component.cpe, "+", "\\+"), component.release);
  }
  json["purl"] = package_url(component);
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

/// `references` gives each dependency's component.
Json vulnerabilities(const store::Database& database,
                     const std::map<int64_t, std::string>& references) {
  Json all = Json::array();
  for (auto row = database.query(R"(
         SELECT advisory, min(source), coalesce(max(severity), 'unknown'), max(summary),
                group_concat(DISTINCT fixed), json_group_array(dependency_id)
         FROM advisory_matches GROUP BY advisory ORDER BY advisory)");
       row.step();) {
    const std::string site = row.text(1) == "NVD" ? "https://nvd.nist.gov/vuln/detail/"
                                                  : "https://osv.dev/vulnerability/";
    Json entry = {
        {"id", row.text(0)},
        {"source", {{"name", row.text(1)}, {"url", site + percent_encoded(row.text(0))}}}};
    entry["ratings"].push_back({{"severity", row.text(2)}});
    if (!row.is_null(3)) entry["description"] = row.text(3);
    if (!row.is_null(4)) entry["recommendation"] = "Fixed in " + row.text(4);
    std::set<std::string> affected;
    for (const Json& id : Json::parse(row.text(5)))
      affected.insert(references.at(id.get<int64_t>()));
    for (const std::string& reference : affected) entry["affects"].push_back({{"ref", reference}});
    all.push_back(std::move(entry));
  }
  return all;
}

}  // namespace

std::string render_cyclonedx(const ReportInput& input) {
  Json components = Json::array();
  Json references = Json::array();
  std::map<int64_t, std::string> reference_of;
  for (auto row = input.database.query(kComponents); row.step();) {
    const Component component{row.text(0),         row.text(1),  row.text(2),         row.text(3),
                              row.text(4),         row.text(5),  row.text(6),         row.text(7),
                              row.integer(8) != 0, row.text(9),  row.text(10),        row.text(11),
                              row.text(12),        row.text(13), row.text(14),        row.text(15),
                              row.text(16),        row.text(17), row.integer(18) != 0};
    const std::string reference = component.name + "-" +
                                  hex_digest(json_array({component.version, component.revision,
                                                         component.url, component.pin}));
    components.push_back(component_json(component, reference));
    references.push_back(reference);
    for (const Json& id : Json::parse(row.text(19))) reference_of[id.get<int64_t>()] = reference;
  }
  Json document = {{"$schema", "http://cyclonedx.org/schema/bom-1.6.schema.json"},
                   {"bomFormat", "CycloneDX"},
                   {"specVersion", "1.6"},
                   {"version", 1},
                   {"metadata", metadata(input.database)},
                   {"components", std::move(components)}};
  document["dependencies"].push_back({{"ref", "project"}, {"dependsOn", std::move(references)}});
  if (Json found = vulnerabilities(input.database, reference_of); !found.empty())
    document["vulnerabilities"] = std::move(found);
  return dump(document);
}

}  // namespace assay::report
