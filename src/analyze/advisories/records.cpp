#include <algorithm>

#include <fmt/format.h>
#include <simdjson.h>
#include <yaml-cpp/yaml.h>

#include "analyze/advisories/advisory.h"
#include "analyze/dependencies/addresses.h"
#include "assay/error.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

constexpr size_t kMaxSummaryLength = 200;
constexpr int kMaxYamlDepth = 50;
/// Aliases can make a small document stand for a huge one.
constexpr size_t kMaxYamlGrowth = 16;

std::string_view string_at(const Element& element) {
  std::string_view text;
  return element.get(text) == simdjson::SUCCESS ? text : "";
}

bool is_present(const Element& element) { return element.error() == simdjson::SUCCESS; }

/// What is absent or null is an empty list.
void for_each_item(const Element& list, const auto& visit) {
  if (!is_present(list) || list.is_null()) return;
  simdjson::dom::array items;
  if (list.get(items) != simdjson::SUCCESS) throw Error("a field that should be a list is not one");
  for (const simdjson::dom::element item : items) visit(Element(simdjson::dom::element(item)));
}

std::string plain_severity(std::string_view written) {
  const std::string word = to_lower(written);
  if (word == "moderate") return "medium";
  return is_one_of(word, {"low", "medium", "high", "critical"}) ? word : "";
}

void read_version_events(const Element& events, Affected& affected) {
  bool is_open = false;
  for_each_item(events, [&](const Element& event) {
    const std::string_view introduced = string_at(event["introduced"]);
    const std::string_view fixed = string_at(event["fixed"]);
    const std::string_view last = string_at(event["last_affected"]);
    if (!introduced.empty() && !is_open) {
      affected.ranges.push_back({introduced == "0" ? "" : std::string(introduced)});
      is_open = true;
    }
    if (!is_open || (fixed.empty() && last.empty())) return;
    affected.ranges.back().last = fixed.empty() ? last : fixed;
    affected.ranges.back().includes_last = fixed.empty();
    is_open = false;
  });
  affected.decides_releases |= !affected.ranges.empty();
}

void read_commit_events(const Element& range, Affected& affected) {
  for_each_item(range["events"], [&](const Element& event) {
    for (const char* key : {"introduced", "last_affected", "fixed"}) {
      const std::string commit = to_lower(string_at(event[key]));
      if (commit.size() > 1)
        (key[0] == 'f' ? affected.fixing_commits : affected.commits).push_back(commit);
    }
  });
  // Records that OSV converted from the NVD keep its versions here.
  const Element versions = range["database_specific"]["versions"];
  if (versions.is_array()) read_version_events(versions, affected);
}

std::string package_subject(const Element& package) {
  const std::string_view ecosystem = string_at(package["ecosystem"]);
  if (ecosystem == "GIT") return source_key(string_at(package["name"]));
  if (ecosystem == "ConanCenter") return "pkg:conan/" + to_lower(string_at(package["name"]));
  const std::string_view purl = string_at(package["purl"]);
  return to_lower(purl.substr(0, purl.find_first_of("@?#")));
}

void read_osv_affected(const Element& entry, const SubjectFilter& is_wanted, Advisory& advisory) {
  std::vector<Affected> found;
  Affected package{package_subject(entry["package"])};
  for_each_item(entry["ranges"], [&](const Element& range) {
    if (string_at(range["type"]) != "GIT") return read_version_events(range["events"], package);
    Affected repository{source_key(string_at(range["repo"]))};
    if (!is_wanted(repository.subject)) return;
    read_commit_events(range, repository);
    found.push_back(std::move(repository));
  });
  if (is_wanted(package.subject)) found.push_back(std::move(package));
  for (Affected& affected : found) {
    for_each_item(entry["versions"], [&](const Element& version) {
      affected.versions.emplace_back(string_at(version));
    });
    affected.decides_releases |= entry["versions"].is_array();
    if (advisory.severity.empty())
      advisory.severity = plain_severity(string_at(entry["ecosystem_specific"]["severity"]));
    advisory.affected.push_back(std::move(affected));
  }
}

Advisory read_osv(const Element& record, const SubjectFilter& is_wanted) {
  Advisory advisory{.id = std::string(string_at(record["id"])),
                    .severity = plain_severity(string_at(record["database_specific"]["severity"])),
                    .database = "OSV"};
  if (!string_at(record["withdrawn"]).empty()) return advisory;
  for_each_item(record["affected"],
                [&](const Element& entry) { read_osv_affected(entry, is_wanted, advisory); });
  if (advisory.affected.empty()) return advisory;
  for_each_item(record["aliases"],
                [&](const Element& alias) { advisory.aliases.emplace_back(string_at(alias)); });
  advisory.summary = string_at(record["summary"]);
  if (advisory.summary.empty()) advisory.summary = string_at(record["details"]);
  return advisory;
}

/// The fields of a CPE 2.3 name, without their escapes.
std::vector<std::string> cpe_fields(std::string_view name) {
  std::vector<std::string> fields(1);
  for (size_t at = 0; at < name.size(); ++at) {
    if (name[at] == ':') {
      fields.emplace_back();
    } else if (name[at] != '\\' || ++at < name.size()) {
      fields.back() += name[at];
    }
  }
  return fields;
}

void read_cpe_match(const Element& match, const SubjectFilter& is_wanted, Advisory& advisory) {
  enum Field : uint8_t {
    kVendor = 3,
    kProduct,
    kVersion,
    kUpdate,
    kTargetSoftware = 10,
    kFields = 13
  };
  bool is_vulnerable = false;
  if (match["vulnerable"].get(is_vulnerable) != simdjson::SUCCESS || !is_vulnerable) return;
  const std::string_view name = string_at(match["criteria"]);
  std::vector<std::string> fields = cpe_fields(name.empty() ? string_at(match["cpe23Uri"]) : name);
  fields.resize(kFields, "*");
  Affected affected{"cpe:" + fields[kVendor] + ":" + fields[kProduct]};
  if (!is_wanted(affected.subject)) return;
  // The same product may have implementations in other languages.
  if (!is_one_of(fields[kTargetSoftware], {"*", "-", "c", "c++", "c/c++"})) return;
  const auto bound = [&](const std::string& key) { return std::string(string_at(match[key])); };
  const AffectedRange range{bound("versionStartIncluding") + bound("versionStartExcluding"),
                            bound("versionEndIncluding") + bound("versionEndExcluding"),
                            bound("versionStartExcluding").empty(),
                            !bound("versionEndIncluding").empty()};
  if (!is_one_of(fields[kVersion], {"*", "-"})) {
    const bool has_update = !is_one_of(fields[kUpdate], {"*", "-"});
    affected.versions = {fields[kVersion] + (has_update ? "-" + fields[kUpdate] : "")};
  } else if (!range.first.empty() || !range.last.empty()) {
    affected.ranges = {range};
  }
  affected.decides_releases = !affected.versions.empty() || !affected.ranges.empty();
  advisory.affected.push_back(std::move(affected));
}

void read_nodes(const Element& owner, const SubjectFilter& is_wanted, Advisory& advisory) {
  for (const char* key : {"nodes", "children"})
    for_each_item(owner[key], [&](const Element& node) { read_nodes(node, is_wanted, advisory); });
  bool is_negated = false;
  if (owner["negate"].get(is_negated) == simdjson::SUCCESS && is_negated) return;
  for (const char* key : {"cpeMatch", "cpe_match"}) {
    for_each_item(owner[key],
                  [&](const Element& match) { read_cpe_match(match, is_wanted, advisory); });
  }
}

std::string_view first_string(const Element& record, std::initializer_list<const char*> pointers) {
  for (const char* pointer : pointers) {
    if (const auto text = string_at(record.at_pointer(pointer)); !text.empty()) return text;
  }
  return "";
}

/// In the form of the API 2.0, or of the feeds 1.1.
Advisory read_nvd(const Element& record, const SubjectFilter& is_wanted) {
  Advisory advisory{.id = std::string(first_string(record, {"/id", "/cve/CVE_data_meta/ID"})),
                    .database = "NVD"};
  if (string_at(record["vulnStatus"]) == "Rejected") return advisory;
  const Element configurations = record["configurations"];
  const auto read = [&](const Element& owner) { read_nodes(owner, is_wanted, advisory); };
  if (configurations.is_object()) {
    read(configurations);
  } else {
    for_each_item(configurations, read);
  }
  if (advisory.affected.empty()) return advisory;
  advisory.summary =
      first_string(record, {"/descriptions/0/value", "/cve/description/description_data/0/value"});
  advisory.severity = plain_severity(first_string(
      record,
      {"/metrics/cvssMetricV40/0/cvssData/baseSeverity",
       "/metrics/cvssMetricV31/0/cvssData/baseSeverity",
       "/metrics/cvssMetricV30/0/cvssData/baseSeverity", "/metrics/cvssMetricV2/0/baseSeverity",
       "/impact/baseMetricV3/cvssV3/baseSeverity", "/impact/baseMetricV2/severity"}));
  return advisory;
}

void read_record(const std::string& name, const Element& item, const SubjectFilter& is_wanted,
                 Advisories& into) {
  const Element record = is_present(item["cve"]["id"]) ? item["cve"] : item;
  const bool is_nvd = is_present(record["configurations"]) || is_present(record["descriptions"]) ||
                      is_present(record["cve"]);
  try {
    Advisory advisory = is_nvd ? read_nvd(record, is_wanted) : read_osv(record, is_wanted);
    if (advisory.id.empty()) throw Error("it has no id, so it is no record of OSV or of the NVD");
    ++(is_nvd ? into.nvd_records : into.osv_records);
    if (advisory.affected.empty()) return;
    const std::string_view summary = trim(advisory.summary);
    advisory.summary = abbreviate(summary.substr(0, summary.find("\n\n")), kMaxSummaryLength);
    into.relevant.push_back(std::move(advisory));
  } catch (const Error& error) {
    into.skipped.emplace_back(name, error.what());
  }
}

void append_as_json(const YAML::Node& node, int depth, size_t most, std::string& json) {
  if (depth > kMaxYamlDepth || json.size() > most) throw Error("it nests or repeats too much");
  if (!node.IsMap() && !node.IsSequence()) {
    json += node.IsScalar() ? json_string(to_valid_utf8(node.Scalar())) : "null";
    return;
  }
  json += node.IsMap() ? '{' : '[';
  for (const auto& item : node) {
    if (node.IsMap()) json.append(json_string(to_valid_utf8(item.first.Scalar()))).push_back(':');
    append_as_json(node.IsMap() ? item.second : YAML::Node(item), depth + 1, most, json);
    json += ',';
  }
  if (json.back() == ',') json.pop_back();
  json += node.IsMap() ? '}' : ']';
}

std::string yaml_to_json(const std::string& text) {
  std::string json;
  try {
    append_as_json(YAML::Load(text), 0, (text.size() + 1) * kMaxYamlGrowth, json);
  } catch (const YAML::Exception& error) {
    throw Error(fmt::format("not valid YAML: line {}: {}", error.mark.line + 1, error.msg));
  }
  return json;
}

void read_document(const std::string& name, const Element& document, const SubjectFilter& is_wanted,
                   Advisories& into) {
  Element list = document;
  for (const char* key : {"vulnerabilities", "CVE_Items", "cve_items", "vulns"}) {
    if (document[key].is_array()) list = document[key];
  }
  if (!list.is_array()) return read_record(name, document, is_wanted, into);
  size_t number = 0;
  for_each_item(list, [&](const Element& item) {
    read_record(fmt::format("{}, record {}", name, ++number), item, is_wanted, into);
  });
}

}  // namespace

void read_records(const std::string& name, std::string text, const SubjectFilter& is_wanted,
                  Advisories& into) {
  try {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
      throw Error("it is saved as UTF-16, and only UTF-8 is read");
    text.erase(0, text.size() - without_bom(text).size());
    const std::string lower = to_lower(name);
    if (lower.ends_with(".yaml") || lower.ends_with(".yml")) text = yaml_to_json(text);
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    simdjson::dom::parser parser;
    const Element document = parser.parse(text);
    if (!is_present(document))
      throw Error(std::string("not valid JSON: ") + simdjson::error_message(document.error()));
    read_document(name, document, is_wanted, into);
  } catch (const Error& error) {
    into.skipped.emplace_back(name, error.what());
  }
}

}  // namespace assay::analyze
