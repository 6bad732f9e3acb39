#pragma once

// Records of OSV and of the NVD, in one form.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::analyze {

/// Versions as the record writes them. An empty bound is open.
struct AffectedRange {
  std::string first;
  std::string last;
  bool includes_first = true;
  bool includes_last = false;  ///< Otherwise `last` has the fix.
};

/// What a record says of one repository, package or product.
struct Affected {
  /// A source_key(), a package URL without its version, or "cpe:VENDOR:PRODUCT".
  std::string subject;
  std::vector<std::string> versions;
  std::vector<AffectedRange> ranges;
  std::vector<std::string> commits;
  std::vector<std::string> fixing_commits;
  /// Whether a release that is neither listed nor in a range is known to be unaffected.
  bool decides_releases = false;
};

struct Advisory {
  std::string id;
  std::vector<std::string> aliases;
  std::string summary;
  std::string severity;       ///< low, medium, high, critical or empty.
  std::string_view database;  ///< OSV or NVD.
  std::vector<Affected> affected;
};

/// Which subjects matter. Records about no such subject are checked, counted and dropped.
using SubjectFilter = std::function<bool(std::string_view)>;

struct Advisories {
  std::vector<Advisory> relevant;
  size_t osv_records = 0;
  size_t nvd_records = 0;
  /// The name of each file or record that was skipped, and why.
  std::vector<std::pair<std::string, std::string>> skipped;
};

/// Adds the records of one file: JSON, or YAML if `name` ends so. It never throws for bad text.
void read_records(const std::string& name, std::string text, const SubjectFilter& is_wanted,
                  Advisories& into);

}  // namespace assay::analyze
