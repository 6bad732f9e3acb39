#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace assay::rules {

/// What a fingerprint is made of. Findings that agree in all of it are numbered by their lines.
struct FindingKey {
  std::string_view rule;
  std::string_view identity;
  std::string_view path;
};

/// A finding's fingerprint with none of its path, with its file's name, with its folder's name
/// too, and with the whole path. The last is the finding's own. Format 1 gave out the shortest that
/// told it from the other findings, so users may have stored any of them.
using FingerprintForms = std::array<std::string, 4>;

/// The keys of one file must be in the order of their lines.
std::vector<FingerprintForms> fingerprint_forms(const std::vector<FindingKey>& keys);
/// The fingerprints that format 1 gave these findings. Most outlast a move to another file.
std::vector<std::string> shortest_fingerprints(const std::vector<FindingKey>& keys);

}  // namespace assay::rules
