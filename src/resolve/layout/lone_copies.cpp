#include <algorithm>
#include <map>

#include "resolve/layout/claims.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// The same for a licence's name and for the first words of its text; "" if it is not known.
std::string_view licence_family(std::string_view terms) {
  if (terms == "redistribution and use") return "bsd";
  if (terms == "permission is hereby") return "mit";
  return is_one_of(terms, {"apache", "bsd", "mit", "gpl", "public domain"}) ? terms : "";
}

class LoneCopyFinder {
 public:
  LoneCopyFinder(const Tree& tree, const Claims& claims) : tree_(tree), claims_(claims) {
    std::map<std::string_view, int64_t> last_terms;
    for (FileId id = 0; id < tree.files.size(); ++id) {
      const File& file = tree.files[id];
      const bool is_own_licence = file.facts.provenance && is_root_licence(tree, file);
      if (!is_own_licence && !may_be_copy(file)) continue;
      const Reading& reading = claims.of(id);
      if (may_be_copy(file)) ++files_in_[parent_folder(file.path)];
      if (reading.claim >= Claim::kCredit) {
        ++credits_in_[{parent_folder(file.path), reading.holder}];
      } else if (!file.facts.provenance->notices.empty()) {
        const LegalNotice& first = file.facts.provenance->notices.front();
        ++last_terms[file.facts.provenance->notices.back().terms];
        signers_.insert(first.holders.begin(), first.holders.end());
        if (is_own_licence || claims.is_own(first.terms))
          own_families_.insert(licence_family(first.terms));
      }
    }
    // A project under two licences gives both in its banner.
    constexpr int kOneIn = 10;
    const auto files = std::ranges::count_if(tree.files, may_be_copy);
    for (const auto& [terms, count] : last_terms) {
      if (count * kOneIn >= files) own_families_.insert(licence_family(terms));
    }
    own_families_.erase("");
  }

  /// The evidence that the file is a copy, or "".
  std::string why(FileId id) {
    const File& file = tree_.files[id];
    if (may_be_copy(file)) return why_code(id);
    const bool is_module =
        file.role == Role::kBuild && file.facts.provenance && extension(file.path) == ".cmake";
    return is_module ? why_module(file) : "";
  }

 private:
  /// Terms with no holder, alone or under a banner, where the project is known to use others.
  std::string why_unsigned(const File& file) const {
    const std::vector<LegalNotice>& notices = file.facts.provenance->notices;
    if (notices.empty() || !notices.back().holders.empty() || notices.back().points_at_root)
      return {};
    const std::string_view family = licence_family(notices.back().terms);
    if (family.empty() || own_families_.empty() || own_families_.contains(family)) return {};
    return "its terms are not the project's: " + std::string(family);
  }

  std::string why_code(FileId id) {
    const File& file = tree_.files[id];
    const Reading& reading = claims_.of(id);
    if (reading.claim < Claim::kCredit)
      return claims_.uses_own_code(id, file.path) ? "" : why_unsigned(file);
    // Where half of a folder came from one holder, its other headers are glue for that.
    const std::string_view folder = parent_folder(file.path);
    const int credits = credits_in_[{folder, reading.holder}];
    const bool is_among_its_own = credits > 2 && 2 * credits >= files_in_[folder];
    if (reading.claim == Claim::kCredit &&
        claims_.uses_own_code(id, is_among_its_own ? folder : file.path))
      return {};
    return "copyright " + std::string(reading.holder) +
           (reading.has_other_terms ? ", on other terms" : ", in a notice of its own");
  }

  /// Modules pass from project to project, so one by someone who signed none of the code is a copy.
  std::string why_module(const File& file) const {
    std::string_view stranger;
    for (const LegalNotice& notice : file.facts.provenance->notices) {
      for (const std::string& holder : notice.holders) {
        if (claims_.is_own(holder) || signers_.contains(holder)) return {};
        if (stranger.empty() && !notice.points_at_root) stranger = holder;
      }
    }
    if (stranger.empty() || signers_.empty()) return why_unsigned(file);
    return "copyright " + std::string(stranger) + ", who signed none of the code";
  }

  const Tree& tree_;
  const Claims& claims_;
  std::set<std::string_view> signers_;
  std::set<std::string_view> own_families_;
  std::map<std::string_view, int> files_in_;
  std::map<std::pair<std::string_view, std::string_view>, int> credits_in_;
};

/// The notice of a pair of files may stand in the header alone. If the project signs the other
/// alone, it wrote that one.
void add_implementations(const Tree& tree, const Claims& claims,
                         std::map<FileId, std::string>& copies) {
  const auto without_extension = [](std::string_view path) {
    return path.substr(0, path.size() - extension(path).size());
  };
  const auto is_signed = [&](const File& file) {
    return claims.has_own_holder(file.facts.provenance->notices);
  };
  std::map<std::string_view, const File*> headers;
  for (const auto& [id, reason] : copies) {
    const File& file = tree.files[id];
    if (may_be_copy(file) && is_header(file.path))
      headers.emplace(without_extension(file.path), &file);
  }
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!may_be_copy(file) || is_header(file.path)) continue;
    const auto header = headers.find(without_extension(file.path));
    if (header != headers.end() && (!is_signed(file) || is_signed(*header->second)))
      copies.emplace(id, "it implements the copy " + std::string(file_name(header->second->path)));
  }
}

}  // namespace

void mark_lone_copies(Tree& tree, const Claims& claims) {
  LoneCopyFinder finder(tree, claims);
  std::map<FileId, std::string> copies;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (std::string reason = finder.why(id); !reason.empty()) copies.emplace(id, std::move(reason));
  }
  add_implementations(tree, claims, copies);
  for (auto& [id, reason] : copies) {
    File& file = tree.files[id];
    file.role = Role::kVendored;
    file.role_reason = std::move(reason);
    // A module is whole in itself, and the build that includes it is still followed into it.
    if (!file.facts.cpp) file.copy_root = file.path;
  }
}

}  // namespace assay::resolve
