#include "compare/stored_finding.h"

#include "rules/fingerprints.h"
#include "support/resources.h"
#include "support/string_map.h"

namespace assay::compare {

int rank_of(const std::string& severity) {
  if (severity == "error") return 0;
  if (severity == "warning") return 1;
  return severity == "note" ? 2 : 3;
}

std::vector<StoredFinding> read_findings(const store::Database& database) {
  std::vector<StoredFinding> findings;
  for (auto row = database.query(
           "SELECT r.rule, r.dimension, n.severity, f.path, n.line, n.symbol, n.message,"
           " n.fingerprint, f.module, n.amount, coalesce(n.identity, n.symbol), n.cause,"
           " n.suppression, n.suppressed_at, n.commit_id"
           " FROM finding n JOIN rule_results r USING (rule_id) JOIN files f USING (file_id)"
           " WHERE n.revision_id = (SELECT id FROM shown_revision) AND n.severity <> 'strength'"
           " ORDER BY n.rule_id, n.seq");
       row.step();) {
    findings.push_back({row.text(0), row.text(1), row.text(2), row.text(3),
                        static_cast<int>(row.integer(4)), row.text(5), row.text(6), row.text(7),
                        row.text(8), row.real(9), row.text(10), row.text(11), row.text(12),
                        row.text(13), row.text(14)});
  }
  StringMap<double> values;
  for (auto row = database.query(std::string(resource("queries/finding_values.sql"))); row.step();)
    values.emplace(row.text(0), row.real(1));
  for (StoredFinding& each : findings) {
    const auto value = values.find(each.fingerprint);
    each.value = value == values.end() ? each.amount : value->second;
  }
  std::vector<rules::FindingKey> keys;
  keys.reserve(findings.size());
  for (const StoredFinding& each : findings) keys.push_back({each.rule, each.identity, each.path});
  std::vector<std::string> shortest = rules::shortest_fingerprints(keys);
  for (size_t i = 0; i < keys.size(); ++i)
    findings[i].shortest_fingerprint = std::move(shortest[i]);
  return findings;
}

}  // namespace assay::compare
