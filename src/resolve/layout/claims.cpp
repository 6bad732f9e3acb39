#include "resolve/layout/claims.h"

#include <algorithm>
#include <map>
#include <optional>

#include "model/cpp_structure.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using Signature = std::pair<std::string_view, std::string_view>;  // The holder and the terms.

bool declares_only_macros(const File& file) {
  const auto is_macro = [](const Symbol& symbol) { return symbol.kind == SymbolKind::kMacro; };
  return file.facts.cpp && !file.facts.cpp->symbols.empty() &&
         std::ranges::all_of(file.facts.cpp->symbols, is_macro);
}

/// What two thirds of the files bear, if anything.
std::optional<Signature> main_signature(const std::map<FileId, Signature>& signatures) {
  std::map<Signature, int64_t> uses;
  for (const auto& entry : signatures) ++uses[entry.second];
  const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
  if (most == uses.end() || 3 * most->second < 2 * std::ssize(signatures)) return std::nullopt;
  return most->first;
}

}  // namespace

bool may_be_copy(const File& file) { return is_unmarked_code(file) && file.facts.provenance; }

bool is_only_macros(const File& file) {
  return declares_only_macros(file) && file.facts.cpp->includes.empty();
}

Claims::Claims(const Tree& tree, const SureIncludes& includes)
    : tree_(tree), includes_(includes), readings_(tree.files.size()) {
  find_licensed_parts();
  find_own_keys();
  admit_forerunners();
  const std::string self = self_description(tree);
  for (FileId id = 0; id < readings_.size(); ++id) {
    if (!may_be_copy(tree.files[id])) continue;
    const std::vector<LegalNotice>& notices = tree.files[id].facts.provenance->notices;
    Reading& reading = readings_[id] = read(notices);
    // Contributors sign as people or firms, and so "The Foo Authors" came with Foo's code.
    if (reading.claim == Claim::kOtherHolder && notices.front().is_of_project && knows_holder_ &&
        !contains(self, reading.holder))
      reading.claim = Claim::kCredit;
  }
  admit_partners();
}

/// The unit that bears the project's name and banner is no copy, so those whom it credits wrote
/// what the project grew from.
void Claims::admit_forerunners() {
  const std::string self = project_name(tree_);
  for (const File& file : tree_.files) {
    const bool is_main_unit = may_be_copy(file) && !is_header(file.path) &&
                              folders_of(tree_, file.path).size() <= 1 &&
                              to_lower(stem(file.path)) == self;
    if (!is_main_unit || !has_own_holder(file.facts.provenance->notices)) continue;
    for (const LegalNotice& notice : file.facts.provenance->notices)
      own_.insert(notice.holders.begin(), notice.holders.end());
  }
}

/// A folder on another's terms is a contribution if all of it is written in the namespace that
/// bears the project's name, and against the project's headers.
void Claims::admit_partners() {
  const std::string self = project_name(tree_);
  // A namespace can hold no hyphen, so that of foo-lite is foo.
  const std::string_view stem_of_self = std::string_view(self).substr(0, self.find('-'));
  std::map<std::string_view, std::vector<FileId>> folders;
  for (FileId id = 0; id < readings_.size(); ++id) {
    if (may_be_copy(tree_.files[id])) folders[parent_folder(tree_.files[id].path)].push_back(id);
  }
  const auto is_foreign = [&](FileId id) { return readings_[id].claim >= Claim::kOtherTerms; };
  const auto opens_namespace = [&](FileId id) {
    return std::ranges::any_of(tree_.files[id].facts.cpp->symbols, [&](const Symbol& symbol) {
      return symbol.kind == SymbolKind::kNamespace &&
             to_lower(symbol.qualified_name) == stem_of_self;
    });
  };
  // A port reaches the project's headers through its base class, which bears both notices too.
  const auto is_port = [&](FileId id) {
    return may_be_copy(tree_.files[id]) &&
           has_own_holder(tree_.files[id].facts.provenance->notices);
  };
  const auto is_user = [&](FileId id, std::string_view folder) {
    return uses_own_code(id, folder) ||
           (is_port(id) && std::ranges::any_of(includes_[id], [&](FileId base) {
              return is_port(base) && uses_own_code(base, folder);
            }));
  };
  for (const auto& entry : folders) {
    const std::vector<FileId>& files = entry.second;
    if (self.empty() || 3 * std::ranges::count_if(files, is_foreign) < 2 * std::ssize(files) ||
        is_licensed_part(entry.first) || !std::ranges::all_of(files, opens_namespace))
      continue;
    const auto users =
        std::ranges::count_if(files, [&](FileId id) { return is_user(id, entry.first); });
    if (users < 2 || 4 * users < std::ssize(files)) continue;
    for (const FileId id : files)
      readings_[id].claim =
          std::min(readings_[id].claim, is_port(id) ? Claim::kNone : Claim::kOtherHolder);
  }
}

bool Claims::uses_own_code(FileId id, std::string_view outside) const {
  // A copy's public header is often moved among the project's, and given its export macro.
  const auto is_its_own_header = [&](FileId target) {
    return readings_[id].claim != Claim::kNone && readings_[target].claim != Claim::kNone &&
           readings_[target].holder == readings_[id].holder &&
           std::ranges::all_of(includes_[target], [&](FileId further) {
             return declares_only_macros(tree_.files[further]);
           });
  };
  return std::ranges::any_of(includes_[id], [&](FileId target) {
    return may_be_copy(tree_.files[target]) && readings_[target].claim < Claim::kCredit &&
           !is_its_own_header(target) && !is_under(tree_.files[target].path, outside) &&
           !is_only_macros(tree_.files[target]);
  });
}

void Claims::find_licensed_parts() {
  std::unordered_map<std::string_view, int> files_in;
  for (const File& file : tree_.files) {
    if (states_folder_licence(file) && folders_of(tree_, file.path).size() > 1)
      files_in.emplace(parent_folder(file.path), 0);
  }
  int files = 0;
  for (const File& file : tree_.files) {
    if (!may_be_copy(file)) continue;
    ++files;
    for (const std::string_view folder : folders_of(tree_, file.path)) {
      if (const auto part = files_in.find(folder); part != files_in.end()) ++part->second;
    }
  }
  for (const auto& [folder, count] : files_in) {
    if (3 * count < files) parts_.insert(folder);
  }
}

/// Where one holder signs most of the tree, the folders in which it signs nothing, whose files are
/// on other terms and mostly use none of its code. However large, they do not speak for the
/// project.
std::set<std::string_view> Claims::find_islands() const {
  std::map<FileId, Signature> signatures;
  for (FileId id = 0; id < tree_.files.size(); ++id) {
    if (!may_be_copy(tree_.files[id]) || tree_.files[id].facts.provenance->notices.empty())
      continue;
    const LegalNotice& first = tree_.files[id].facts.provenance->notices.front();
    signatures[id] = {first.holders.empty() ? std::string_view() : first.holders.front(),
                      first.terms};
  }
  // A project may state its terms alone. If it does not, only the files with a holder are weighed.
  if (const auto usual = main_signature(signatures); !usual || !usual->first.empty())
    std::erase_if(signatures, [](const auto& entry) { return entry.second.first.empty(); });
  const std::optional<Signature> usual = main_signature(signatures);
  if (!usual) return {};
  const Signature& main = *usual;
  const auto is_by_main = [&](FileId id) {
    const auto signature = signatures.find(id);
    return signature != signatures.end() && signature->second.first == main.first &&
           (!main.first.empty() || signature->second == main);
  };
  std::set<std::string_view> mainland;
  std::map<std::string_view, int> lead_of_loners;
  for (const auto& [id, signature] : signatures) {
    const std::string_view folder = parent_folder(tree_.files[id].path);
    if (is_by_main(id) || signature.second.empty() || signature.second == main.second)
      mainland.insert(folder);
    lead_of_loners[folder] += std::ranges::any_of(includes_[id], is_by_main) ? -1 : 1;
  }
  std::set<std::string_view> islands;
  for (const auto& [folder, lead] : lead_of_loners) {
    if (lead > 0 && !mainland.contains(folder)) islands.insert(folder);
  }
  return islands;
}

void Claims::find_own_keys() {
  constexpr int kOneIn = 10;
  StringMap<int> uses;
  StringSet holders;
  int files = 0;
  const auto is_part = [&](std::string_view folder) { return is_licensed_part(folder); };
  const std::set<std::string_view> islands = find_islands();
  for (const File& file : tree_.files) {
    // A large fork would make its upstream's holder the project's.
    if (!file.facts.provenance || std::ranges::any_of(folders_of(tree_, file.path), is_part))
      continue;
    // The inputs of tests bear no notice, and may outnumber the code.
    const bool is_signed = !file.facts.provenance->notices.empty();
    files += may_be_copy(file) && (is_signed || file.role == Role::kSource) ? 1 : 0;
    if (!is_signed) continue;
    // Further notices and holders are often those of the third parties.
    const std::vector<LegalNotice>& notices = file.facts.provenance->notices;
    const LegalNotice& first = notices.front();
    holders.insert(first.holders.begin(), first.holders.end());
    if (may_be_copy(file)) {
      if (islands.contains(parent_folder(file.path))) continue;
      ++uses[first.terms];
      // A banner of terms alone has its holder below it.
      const LegalNotice& signature = first.holders.empty() ? notices.back() : first;
      for (const std::string& holder : signature.holders) ++uses[holder];
    } else if (is_root_licence(tree_, file)) {
      own_.insert(first.terms);
      if (!first.holders.empty()) own_.insert(first.holders.front());
    }
  }
  for (const auto& [key, count] : uses) {
    if (count * kOneIn >= files) own_.insert(key);
  }
  own_.erase("");
  knows_holder_ = std::ranges::any_of(holders, [&](const auto& key) { return is_own(key); });
}

bool Claims::has_own_holder(std::span<const LegalNotice> notices) const {
  return std::ranges::any_of(notices, [&](const LegalNotice& notice) {
    return std::ranges::any_of(notice.holders, [&](const auto& key) { return is_own(key); });
  });
}

Reading Claims::read(const std::vector<LegalNotice>& notices) const {
  const bool has_banner = has_own_holder(notices);
  // Files that were joined into one repeat their notice.
  const auto is_alone = [&](const LegalNotice& notice) {
    return std::ranges::all_of(notices, [&](const LegalNotice& other) {
      return other.holders == notice.holders || (other.holders.empty() && !is_own(other.terms));
    });
  };
  Reading strongest;
  for (const LegalNotice& notice : notices) {
    if (has_own_holder({&notice, 1})) continue;
    const bool names_terms = is_one_of(notice.terms, {"apache", "bsd", "mit", "gpl"});
    const bool has_other_terms =
        !notice.terms.empty() && !is_own(notice.terms) && (names_terms || !notice.points_at_root);
    if (notice.holders.empty()) {
      if (has_other_terms && strongest.claim == Claim::kOtherHolder)
        strongest.claim = Claim::kOtherTerms;
      continue;
    }
    Claim claim = notice.points_at_root ? Claim::kNone : Claim::kOtherHolder;
    if (has_other_terms) {
      claim = notice.points_at_root || !is_alone(notice) ? Claim::kCredit : Claim::kForeign;
    } else if (has_banner) {
      // A contributor adds a line to the banner. Only a copy has a notice apart from it.
      claim = Claim::kCredit;
    }
    if (claim > strongest.claim) strongest = {claim, notice.holders.front(), has_other_terms};
  }
  return strongest;
}

}  // namespace assay::resolve
