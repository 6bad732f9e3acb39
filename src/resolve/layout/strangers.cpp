#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "resolve/layout/claims.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr std::string_view kApart = " has none of the project's notices, names or headers";

using Votes = std::map<std::string_view, int>;

std::pair<std::string_view, int> winner_of(const Votes& votes) {
  if (votes.empty()) return {};
  return *std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
}

/// The first holder that the file names, or "".
std::string_view signer_of(const File& file) {
  if (!file.facts.provenance) return {};
  for (const LegalNotice& notice : file.facts.provenance->notices) {
    if (!notice.holders.empty()) return notice.holders.front();
  }
  return {};
}

/// The outermost namespace that the symbol opens, or "".
std::string_view outer_namespace(const Symbol& symbol) {
  if (symbol.kind != SymbolKind::kNamespace || symbol.parent >= 0) return {};
  return std::string_view(symbol.qualified_name).substr(0, symbol.qualified_name.find(':'));
}

bool opens_named_namespace(const File& file) {
  return std::ranges::any_of(file.facts.cpp->symbols, [](const Symbol& symbol) {
    return !symbol.name.empty() && !is_one_of(outer_namespace(symbol), {"", "std"});
  });
}

/// Which files show that they are the project's: by its signature or namespace, by including such a
/// file, or by the signature of someone who signs such files.
class Ties {
 public:
  Ties(const Tree& tree, const SureIncludes& includes)
      : tree_(tree),
        self_(name_words(self_description(tree))),
        includers_(tree.files.size()),
        is_tied_(tree.files.size()) {
    for (FileId id = 0; id < tree.files.size(); ++id) {
      if (!is_unmarked_code(tree.files[id])) continue;
      for (const FileId target : includes[id]) includers_[target].push_back(id);
    }
    const std::string_view principal = find_principal();
    if (principal.empty()) return;
    const std::string_view own_namespace = find_namespace(principal);
    const std::string identifier = " " + std::string(own_namespace) + " ";
    tie([&](const File& file) {
      return signer_of(file) == principal || bears_projects_name(file) ||
             (!own_namespace.empty() && contains(" " + file.facts.cpp->identifiers, identifier)) ||
             (file.facts.provenance &&
              std::ranges::any_of(file.facts.provenance->notices, &LegalNotice::points_at_root));
    });
    // A few such files among many are a namesake's, or glue.
    constexpr int kOneIn = 10;
    Votes all;
    Votes tied;
    for (FileId id = 0; id < tree.files.size(); ++id) {
      if (!is_unmarked_code(tree.files[id])) continue;
      ++all[signer_of(tree.files[id])];
      if (is_tied_[id]) ++tied[signer_of(tree.files[id])];
    }
    tie([&](const File& file) {
      const std::string_view signer = signer_of(file);
      return !signer.empty() && kOneIn * tied[signer] >= all[signer];
    });
  }

  bool is_tied(FileId id) const { return is_tied_[id]; }
  bool is_used_by_project(FileId id) const {
    return std::ranges::any_of(includers_[id], [&](FileId user) { return is_tied_[user]; });
  }

  /// Whether the project signs its headers, so that the lack of a signature says something.
  bool is_signing_a_habit() const {
    constexpr int kLeastHeaders = 10;
    int headers = 0;
    int with_signer = 0;
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      const File& file = tree_.files[id];
      if (!is_tied_[id] || file.role != Role::kSource || !is_header(file.path)) continue;
      ++headers;
      with_signer += signer_of(file).empty() ? 0 : 1;
    }
    return headers >= kLeastHeaders && 3 * with_signer >= 2 * headers;
  }

 private:
  bool is_own_name(std::string_view name) const {
    return std::ranges::count(self_, to_lower(name)) > 0;
  }

  /// A partner or a large copy may have signed more files than the project has.
  bool bears_projects_name(const File& file) const {
    return is_own_name(signer_of(file)) ||
           std::ranges::any_of(file.facts.cpp->symbols, [&](const Symbol& symbol) {
             return is_own_name(outer_namespace(symbol));
           });
  }

  /// The holder of the project's licence if it signs code. Else whoever signs most, if that is much
  /// or in the project's name: in a project that does not sign, it is the holder of a copy.
  std::string_view find_principal() const {
    Votes votes;
    for (const File& file : tree_.files) {
      if (is_unmarked_code(file) && !signer_of(file).empty()) ++votes[signer_of(file)];
    }
    const auto [most_frequent, most] = winner_of(votes);
    for (const File& file : tree_.files) {
      if (is_root_licence(tree_, file) && 4 * votes[signer_of(file)] >= most)
        return signer_of(file);
    }
    const bool is_named = is_own_name(find_namespace(most_frequent));
    const auto files = std::ranges::count_if(tree_.files, is_unmarked_code);
    return is_named || int64_t{3} * most >= files ? most_frequent : "";
  }

  /// The outermost namespace that the principal opens most, or "".
  std::string_view find_namespace(std::string_view principal) const {
    Votes votes;
    for (const File& file : tree_.files) {
      if (!is_unmarked_code(file) || signer_of(file) != principal) continue;
      for (const Symbol& symbol : file.facts.cpp->symbols) {
        ++votes[outer_namespace(symbol)];
      }
    }
    votes.erase("");
    votes.erase("std");
    return winner_of(votes).first;
  }

  void tie(const auto& is_seed) {
    std::vector<FileId> open;
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      if (!is_tied_[id] && is_unmarked_code(tree_.files[id]) && is_seed(tree_.files[id])) {
        is_tied_[id] = true;
        open.push_back(id);
      }
    }
    while (!open.empty()) {
      const FileId id = open.back();
      open.pop_back();
      if (is_only_macros(tree_.files[id])) continue;
      for (const FileId includer : includers_[id]) {
        if (!is_tied_[includer]) open.push_back(includer);
        is_tied_[includer] = true;
      }
    }
  }

  const Tree& tree_;
  std::vector<std::string> self_;  ///< The words with which the project introduces itself.
  std::vector<std::vector<FileId>> includers_;
  std::vector<bool> is_tied_;
};

struct Holdings {
  int files = 0;
  int64_t source_lines = 0;
  bool is_tied = false;
  bool is_used = false;     ///< The project includes some of it.
  bool is_wrapper = false;  ///< All its C and C++ lies in one subfolder.
  Votes signers;

  bool is_stranger() const {
    constexpr int kLeastLines = 1000;
    // With no holder and no user, it is as likely a side project or a set of kernels.
    return !is_tied && !is_wrapper && source_lines >= kLeastLines &&
           (is_used || 2 * winner_of(signers).second > files);
  }
};

std::map<std::string_view, Holdings> survey_folders(const Tree& tree, const Ties& ties) {
  std::map<std::string_view, Holdings> folders;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!file.facts.cpp || !file.copy_root.empty()) continue;
    for (const std::string_view folder : folders_of(tree, file.path)) {
      Holdings& holdings = folders[folder];
      // A library's one public header may be known for a copy by its own notice.
      holdings.is_used |= file.role != Role::kTest && ties.is_used_by_project(id);
      if (file.role == Role::kVendored) continue;
      ++holdings.files;
      holdings.is_tied |= ties.is_tied(id);
      if (!signer_of(file).empty()) ++holdings.signers[signer_of(file)];
      if (file.role == Role::kSource) holdings.source_lines += file.facts.lines;
    }
  }
  for (const auto& [folder, holdings] : folders) {
    if (const auto above = folders.find(parent_folder(folder)); above != folders.end())
      above->second.is_wrapper |= above->second.files == holdings.files;
  }
  return folders;
}

/// Where the project does not sign, a signature that stands only on files of another namespace, of
/// which none has to do with the project, is that of a library which the project uses.
void mark_signed_libraries(Tree& tree, const Ties& ties) {
  constexpr int kLeastFiles = 5;
  std::map<std::string_view, std::vector<FileId>> by_signer;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (is_unmarked_code(tree.files[id])) by_signer[signer_of(tree.files[id])].push_back(id);
  }
  by_signer.erase("");
  for (const auto& [signer, files] : by_signer) {
    const auto in_namespaces = std::ranges::count_if(
        files, [&](FileId id) { return opens_named_namespace(tree.files[id]); });
    if (in_namespaces < kLeastFiles ||
        std::ranges::any_of(
            files, [&](FileId id) { return ties.is_tied(id); }) ||
        std::ranges::none_of(files, [&](FileId id) { return ties.is_used_by_project(id); }))
      continue;
    for (const FileId id : files) {
      tree.files[id].role = Role::kVendored;
      tree.files[id].role_reason =
          "copyright " + std::string(signer).append(", and").append(kApart);
    }
  }
}

}  // namespace

void mark_strangers(Tree& tree, const SureIncludes& includes) {
  const Ties ties(tree, includes);
  if (!ties.is_signing_a_habit()) {
    mark_signed_libraries(tree, ties);
    return;
  }
  const std::map<std::string_view, Holdings> folders = survey_folders(tree, ties);
  const auto is_stranger = [&](std::string_view folder) {
    const auto found = folders.find(folder);
    return found != folders.end() && found->second.is_stranger();
  };
  constexpr int kLeastLinesAlone = 200;
  StringMap<std::string> projects;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    File& file = tree.files[id];
    if (file.role == Role::kVendored || (!file.facts.cpp && file.role != Role::kDoc)) continue;
    const std::vector<std::string_view> around = folders_of(tree, file.path);
    if (const auto folder = std::ranges::find_if(around, is_stranger); folder != around.end()) {
      file.role = Role::kVendored;
      file.role_reason = std::string(*folder).append(kApart);
      // With no holder to tell, the folder is not listed as a third party.
      const Holdings& holdings = folders.at(*folder);
      if (3 * winner_of(holdings.signers).second >= 2 * holdings.files)
        projects.emplace(*folder, file.role_reason);
    } else if (file.facts.cpp && file.is_hand_written() && !ties.is_tied(id) &&
               !signer_of(file).empty() &&
               (file.facts.lines >= kLeastLinesAlone || opens_named_namespace(file))) {
      file.role = Role::kVendored;
      file.role_reason = "copyright " + std::string(signer_of(file)).append(", and").append(kApart);
    }
  }
  mark_copies(tree, projects);
}

}  // namespace assay::resolve
