#include <algorithm>
#include <map>
#include <ranges>

#include "model/provenance.h"
#include "resolve/layout/claims.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

struct Tally {
  int files = 0;
  int other_terms = 0;
  int64_t lines = 0;
  int64_t lines_on_other_terms = 0;
  bool has_units = false;
  bool has_own_notice = false;
  bool has_licence = false;
  int users_of_own_code = 0;  ///< The files that include some of it from outside the folder.
  std::map<std::string_view, int> holders;

  void count_lines(const File& file, Claim claim) {
    lines += file.facts.lines;
    if (claim >= Claim::kCredit) lines_on_other_terms += file.facts.lines;
    has_own_notice |= claim == Claim::kNone &&
                      std::ranges::any_of(file.facts.provenance->notices, [](const auto& notice) {
                        return !notice.holders.empty();
                      });
  }
};

/// A folder is a copy if nearly all of its files are, or if it is another holder's library that
/// needs nothing of the project. Its few files with no notice, or with the project's, go with it.
std::string copy_reason(std::string_view folder, const Tally& tally, const Libraries& libraries) {
  if (tally.holders.empty()) return {};
  const auto [holder, files] =
      *std::ranges::max_element(tally.holders, {}, [](const auto& entry) { return entry.second; });
  const auto is_nearly_all = [&](int count) { return 3 * count >= 2 * tally.files; };
  const std::string owner = "copyright " + std::string(holder);
  if (!is_nearly_all(files)) {
    // A copied library brings along the small libraries that it copied in turn.
    const bool is_foreign = 3 * tally.lines_on_other_terms > 2 * tally.lines &&
                            tally.users_of_own_code == 0 && !tally.has_own_notice;
    return is_foreign ? "most of " + std::string(folder) + " is others', on other terms" : "";
  }
  // A partner's backend is written against the project's headers, whatever its terms.
  const bool is_built_on_project =
      tally.users_of_own_code > 1 && 2 * tally.users_of_own_code > tally.files;
  if (is_nearly_all(tally.other_terms) && !is_built_on_project)
    return "the files of " + std::string(folder) + " are " + owner + ", on other terms";
  if (tally.has_licence && !is_built_on_project)
    return std::string(folder) + " has a licence file of its own, and is " + owner;
  if (tally.users_of_own_code > 0 || tally.files < 2) return {};
  if (libraries.folders.contains(folder))
    return std::string(folder) + " is built as a library of its own, " + owner;
  if (files == tally.files && tally.has_units)
    return "the files of " + std::string(folder) + " are " + owner +
           ", and use none of the project's";
  return {};
}

std::map<std::string_view, Tally> tally_folders(const Tree& tree, const Claims& claims) {
  std::map<std::string_view, Tally> tallies;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!may_be_copy(file)) continue;
    const Reading& reading = claims.of(id);
    if (reading.claim == Claim::kNone && is_only_macros(file) &&
        file.facts.provenance->notices.empty())
      continue;
    for (const std::string_view folder : folders_of(tree, file.path)) {
      Tally& tally = tallies[folder];
      ++tally.files;
      tally.has_units |= !is_header(file.path);
      tally.has_licence = claims.is_licensed_part(folder);
      if (reading.claim != Claim::kNone) ++tally.holders[reading.holder];
      if (reading.claim >= Claim::kOtherTerms) ++tally.other_terms;
      tally.count_lines(file, reading.claim);
      if (claims.uses_own_code(id, folder)) ++tally.users_of_own_code;
    }
  }
  return tallies;
}

}  // namespace

void mark_foreign_notices(Tree& tree, const Libraries& libraries, const SureIncludes& includes) {
  const Claims claims(tree, includes);
  if (!claims.knows_project()) return;
  const std::map<std::string_view, Tally> tallies = tally_folders(tree, claims);
  const auto files = std::ranges::count_if(tree.files, may_be_copy);
  const std::string self = project_name(tree);
  // Sorted, so the copies within a folder are found before it and do not speak for its other files.
  StringMap<std::string> copies;
  std::unordered_map<std::string_view, int> largest_copy_in;
  for (const auto& [folder, tally] : std::views::reverse(tallies)) {
    int largest = largest_copy_in[folder];
    std::string reason = copy_reason(folder, tally, libraries);
    // A library that the project signed some of is its wrapper around the copy.
    const bool only_holds_one = 3 * largest >= 2 * tally.files &&
                                (tally.has_own_notice || !libraries.folders.contains(folder));
    if (!reason.empty() && int64_t{3} * tally.files < files && !only_holds_one &&
        to_lower(file_name(folder)) != self) {
      copies.emplace(folder, std::move(reason));
      largest = tally.files;
    }
    int& above = largest_copy_in[parent_folder(folder)];
    above = std::max(above, largest);
  }
  mark_lone_copies(tree, claims);
  mark_copies(tree, copies);
}

}  // namespace assay::resolve
