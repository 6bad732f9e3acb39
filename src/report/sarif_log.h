#pragma once

// SARIF 2.1.0, within what GitHub's code scanning takes.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

struct SarifRule {
  std::string id;
  std::string title;
  std::string reason;
  std::string remedy;
  std::string severity;  ///< error, warning or note.
  std::string tag;
};

struct SarifResult {
  std::string rule;
  std::string severity;
  std::string path;
  int line = 0;  ///< 0 for the whole file.
  std::string symbol;
  std::string message;
  std::string fingerprint;
  std::string baseline_state;   ///< new, updated, unchanged or absent; empty outside a diff.
  std::string own_fingerprint;  ///< `findings.fingerprint`, where `fingerprint` is format 1's.
};

struct SarifRun {
  std::string category;  ///< Runs of one category replace each other where they are uploaded.
  std::string remote;
  std::string commit;
  std::vector<SarifRule> rules;
  std::vector<SarifResult> results;  ///< Those that matter most first, since the end may be cut.
  std::vector<std::string> notices;
  /// For the hashes of lines. A result whose file is not at hand has none.
  std::function<std::optional<std::string>(std::string_view path)> read_source;
};

struct SarifLimits {
  size_t results = 25'000;
  size_t gzipped_bytes = 10'000'000;
};

/// A notification in the log says what was cut to fit the limits.
std::string write_sarif(const SarifRun& run, const SarifLimits& limits = {});

}  // namespace assay::report
