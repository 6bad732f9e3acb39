#include <algorithm>
#include <map>

#include "model/provenance.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// How strongly a file's notices say that it is a copy, from the weakest.
enum class Claim : uint8_t {
  kNone,
  kOtherHolder,  ///< On the project's terms, as a contributor signs.
  kOtherTerms,   ///< Also of a work with no holder, beside such a signature.
  kCredit,       ///< Another holder and other terms, beside another notice or the root's licence.
  kForeign,      ///< Another holder and other terms, and nothing else.
};

struct Reading {
  Claim claim = Claim::kNone;
  std::string_view holder;
};

bool may_be_copy(const File& file) {
  return file.facts.cpp && file.facts.provenance && file.role != Role::kVendored;
}

/// The holders and terms that the project's licence or a tenth of its files state.
StringSet own_notice_keys(const Tree& tree) {
  constexpr int kOneIn = 10;
  StringSet own;
  StringMap<int> uses;
  int files = 0;
  for (const File& file : tree.files) {
    files += may_be_copy(file) ? 1 : 0;
    if (!file.facts.provenance || file.facts.provenance->notices.empty()) continue;
    // Further notices and holders are often those of the third parties.
    const LegalNotice& first = file.facts.provenance->notices.front();
    if (may_be_copy(file)) {
      ++uses[first.terms];
      for (const std::string& holder : first.holders) ++uses[holder];
    } else if (parent_folder(file.path) == tree.subfolder && is_license_file(file)) {
      own.insert(first.terms);
      if (!first.holders.empty()) own.insert(first.holders.front());
    }
  }
  for (const auto& [key, count] : uses) {
    if (count * kOneIn >= files) own.insert(key);
  }
  own.erase("");
  return own;
}

Reading read_claim(const File& file, const StringSet& own) {
  const auto is_own = [&](const std::string& key) { return own.contains(key); };
  const std::vector<LegalNotice>& notices = file.facts.provenance->notices;
  Reading strongest;
  for (const LegalNotice& notice : notices) {
    if (std::ranges::any_of(notice.holders, is_own)) continue;
    const bool names_terms = is_one_of(notice.terms, {"apache", "bsd", "mit", "gpl"});
    const bool has_other_terms =
        !notice.terms.empty() && !is_own(notice.terms) && (names_terms || !notice.points_at_root);
    if (notice.holders.empty()) {
      if (has_other_terms && strongest.claim == Claim::kOtherHolder)
        strongest.claim = Claim::kOtherTerms;
      continue;
    }
    Claim claim = notice.points_at_root ? Claim::kNone : Claim::kOtherHolder;
    if (has_other_terms)
      claim = notice.points_at_root || notices.size() > 1 ? Claim::kCredit : Claim::kForeign;
    if (claim > strongest.claim) strongest = {claim, notice.holders.front()};
  }
  return strongest;
}

struct Tally {
  int files = 0;
  int other_terms = 0;
  int64_t lines = 0;
  int64_t lines_on_other_terms = 0;
  bool has_units = false;
  bool has_own_notice = false;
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
  if (tally.users_of_own_code > 0 || tally.files < 2) return {};
  if (libraries.folders.contains(folder))
    return std::string(folder) + " is built as a library of its own, " + owner;
  if (files == tally.files && tally.has_units)
    return "the files of " + std::string(folder) + " are " + owner +
           ", and use none of the project's";
  return {};
}

}  // namespace

void mark_foreign_notices(Tree& tree, const Libraries& libraries, const SureIncludes& includes) {
  const StringSet own = own_notice_keys(tree);
  if (own.empty()) return;
  std::vector<Reading> readings(tree.files.size());
  for (FileId id = 0; id < readings.size(); ++id) {
    if (may_be_copy(tree.files[id])) readings[id] = read_claim(tree.files[id], own);
  }
  const auto uses_own_code = [&](FileId id, std::string_view outside) {
    return std::ranges::any_of(includes[id], [&](FileId target) {
      return may_be_copy(tree.files[target]) && readings[target].claim < Claim::kCredit &&
             !is_under(tree.files[target].path, outside);
    });
  };
  std::map<std::string_view, Tally> tallies;
  int files = 0;
  for (FileId id = 0; id < readings.size(); ++id) {
    if (!may_be_copy(tree.files[id])) continue;
    ++files;
    for (const std::string_view folder : folders_of(tree, tree.files[id].path)) {
      Tally& tally = tallies[folder];
      ++tally.files;
      tally.has_units |= !is_header(tree.files[id].path);
      if (readings[id].claim != Claim::kNone) ++tally.holders[readings[id].holder];
      if (readings[id].claim >= Claim::kOtherTerms) ++tally.other_terms;
      tally.count_lines(tree.files[id], readings[id].claim);
      if (uses_own_code(id, folder)) ++tally.users_of_own_code;
    }
  }
  // Sorted, so the copies within a folder are found before it and do not speak for its other files.
  StringMap<std::string> copies;
  std::unordered_map<std::string_view, int> largest_copy_in;
  for (auto entry = tallies.rbegin(); entry != tallies.rend(); ++entry) {
    const auto& [folder, tally] = *entry;
    int largest = largest_copy_in[folder];
    std::string reason = copy_reason(folder, tally, libraries);
    const bool only_holds_one =
        3 * largest >= 2 * tally.files && !libraries.folders.contains(folder);
    if (!reason.empty() && 3 * tally.files < files && !only_holds_one) {
      copies.emplace(folder, std::move(reason));
      largest = tally.files;
    }
    int& above = largest_copy_in[parent_folder(folder)];
    above = std::max(above, largest);
  }
  std::vector<FileId> loose;
  for (FileId id = 0; id < readings.size(); ++id) {
    const Claim claim = readings[id].claim;
    if (claim == Claim::kForeign ||
        (claim == Claim::kCredit && !uses_own_code(id, tree.files[id].path)))
      loose.push_back(id);
  }
  for (const FileId id : loose) {
    tree.files[id].role = Role::kVendored;
    tree.files[id].role_reason =
        "copyright " + std::string(readings[id].holder) + ", on other terms";
  }
  mark_copies(tree, copies);
}

}  // namespace assay::resolve
