#include "report/sarif_log.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <re2/re2.h>
#include <zlib.h>

#include "assay/error.h"
#include "report/escape.h"
#include "report/json_values.h"
#include "report/line_hashes.h"
#include "support/build_info.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// GitHub's limit for a description.
constexpr size_t kLongestDescription = 1000;
/// gzip's header and trailer are a little longer than zlib's, and it may store a file name.
constexpr size_t kGzipOverhead = 300;

/// In a message, braces stand for arguments and "[text](target)" for a link.
Json message_of(std::string_view text) {
  std::string plain = replace_all(replace_all(text, "{", "{{"), "}", "}}");
  if (contains(plain, "](")) {
    plain = replace_all(replace_all(replace_all(plain, "\\", "\\\\"), "[", "\\["), "]", "\\]");
  }
  return {{"text", plain}};
}

Json rule_json(const SarifRule& rule) {
  const std::string& title = rule.title.empty() ? rule.id : rule.title;
  const std::string& reason = rule.reason.empty() ? title : rule.reason;
  return {{"id", rule.id},
          {"shortDescription", message_of(abbreviate(title, kLongestDescription))},
          {"fullDescription", message_of(abbreviate(reason, kLongestDescription))},
          {"help", message_of(trim(reason + "\n\n" + rule.remedy))},
          {"defaultConfiguration", {{"level", rule.severity}}},
          {"properties", {{"tags", Json::array({rule.tag})}}}};
}

/// Of the first `count` results; empty where the line is not at hand.
std::vector<std::string> hash_cited_lines(const SarifRun& run, size_t count) {
  std::vector<std::string> hashes(count);
  std::map<std::string_view, std::vector<size_t>> by_path;
  for (size_t i = 0; run.read_source && i < count; ++i) {
    if (run.results[i].baseline_state != "absent") by_path[run.results[i].path].push_back(i);
  }
  for (const auto& [path, results] : by_path) {
    const std::optional<std::string> text = run.read_source(path);
    if (!text) continue;
    const std::vector<std::string> lines = github_line_hashes(*text);
    for (const size_t i : results) {
      const size_t line = std::max(1, run.results[i].line);
      if (line <= lines.size()) hashes[i] = lines[line - 1];
    }
  }
  return hashes;
}

Json result_json(const SarifResult& result, const std::string& line_hash) {
  Json place = {{"artifactLocation",
                 {{"uri", percent_encoded(result.path, "/")}, {"uriBaseId", "%SRCROOT%"}}},
                {"region", {{"startLine", std::max(1, result.line)}}}};
  Json location = {{"physicalLocation", std::move(place)}};
  if (!result.symbol.empty()) {
    location["logicalLocations"].push_back({{"fullyQualifiedName", result.symbol}});
  }
  const bool names_symbol = result.symbol.empty() || contains(result.message, result.symbol);
  const std::string text = names_symbol ? result.message : result.symbol + ": " + result.message;
  Json json = {{"ruleId", result.rule},
               {"level", result.severity},
               {"message", message_of(abbreviate(text, kLongestDescription))},
               {"locations", Json::array({std::move(location)})},
               {"partialFingerprints", {{"assay/v1", result.fingerprint}}}};
  Json& fingerprints = json["partialFingerprints"];
  if (!result.own_fingerprint.empty()) fingerprints["assay/v2"] = result.own_fingerprint;
  if (!line_hash.empty()) fingerprints["primaryLocationLineHash"] = line_hash;
  if (!result.baseline_state.empty()) json["baselineState"] = result.baseline_state;
  return json;
}

std::string describe_cut(const SarifRun& run, size_t kept) {
  std::map<std::string, size_t> by_rule;
  for (size_t i = kept; i < run.results.size(); ++i) ++by_rule[run.results[i].rule];
  std::vector<std::string> parts;
  parts.reserve(by_rule.size());
  for (const auto& [rule, count] : by_rule) parts.push_back(fmt::format("{} {}", count, rule));
  return fmt::format("{} of {} results were cut to fit GitHub's limits: {}. --format json has all.",
                     run.results.size() - kept, run.results.size(), join(parts, ", "));
}

std::string write_log(const SarifRun& run, size_t kept, const std::vector<std::string>& hashes) {
  Json driver = {{"name", "assay"}, {"semanticVersion", kVersion}, {"rules", Json::array()}};
  for (const SarifRule& rule : run.rules) driver["rules"].push_back(rule_json(rule));
  Json notifications = Json::array();
  for (const std::string& notice : run.notices) {
    notifications.push_back({{"level", "note"}, {"message", message_of(notice)}});
  }
  if (kept < run.results.size()) {
    notifications.push_back(
        {{"level", "warning"}, {"message", message_of(describe_cut(run, kept))}});
  }
  Json json = {{"tool", {{"driver", std::move(driver)}}}};
  json["automationDetails"]["id"] = run.category + '/';
  json["invocations"].push_back(
      {{"executionSuccessful", true}, {"toolExecutionNotifications", std::move(notifications)}});
  static const RE2 absolute_uri(R"([a-z+]+://[\w.~:/%+-]+)");
  if (RE2::FullMatch(run.remote, absolute_uri) && !run.commit.empty()) {
    json["versionControlProvenance"].push_back(
        {{"repositoryUri", run.remote}, {"revisionId", run.commit}});
  }
  Json& results = json["results"] = Json::array();
  for (size_t i = 0; i < kept; ++i) results.push_back(result_json(run.results[i], hashes[i]));
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(json));
  return dump(log, 1);
}

/// At the fastest level, so that any other comes out smaller.
size_t gzipped_size(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw Error("cannot measure the SARIF log: zlib ran out of memory");
  }
  return size + kGzipOverhead;
}

}  // namespace

std::string write_sarif(const SarifRun& run, const SarifLimits& limits) {
  const auto hashes = hash_cited_lines(run, std::min(run.results.size(), limits.results));
  for (size_t kept = hashes.size();;) {
    std::string text = write_log(run, kept, hashes);
    const size_t size = gzipped_size(text);
    if (size <= limits.gzipped_bytes || kept == 0) return text;
    kept = kept * limits.gzipped_bytes / size * 9 / 10;
  }
}

}  // namespace assay::report
