#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "resolve/layout/layout.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// The C-family source files in and below a folder.
struct Contents {
  int files = 0;
  int units = 0;
  int programs = 0;
  int bindings = 0;
  int outside_users = 0;   ///< Files elsewhere, with no other purpose, that include one of them.
  bool has_entry = false;  ///< Its own main.cpp, or a program that is named after it.
  int users_of_cpp = 0;    ///< Their includes of headers in a top folder named `cpp`.
  bool serves_others = false;  ///< It implements a header that lies elsewhere.
};

struct Verdict {
  Purpose purpose = Purpose::kCore;
  std::string reason;
};

bool is_cpp_source(const File& file) { return file.role == Role::kSource && file.facts.cpp; }

class PurposeFinder {
 public:
  PurposeFinder(const Tree& tree, const config::Config& config, const SureIncludes& includes)
      : tree_(tree),
        cpp_folder_(path_in(tree.subfolder, "cpp")),
        binding_headers_(config["layout"]["binding_headers"].strings()),
        languages_(name_set(config["layout"]["language_folders"])) {
    for (const Purpose purpose : kPurposes) {
      for (const auto& name : name_set(config["layout"]["purpose_folders"][name_of(purpose)]))
        by_name_[name] = purpose;
    }
    for (const auto& name : name_set(config["code"]["examples"]))
      by_name_[name] = Purpose::kExample;
    by_name_.erase(project_name(tree));
    for (FileId id = 0; id < tree.files.size(); ++id) {
      if (is_cpp_source(tree.files[id])) count(tree.files[id], includes[id]);
    }
  }

  Verdict judge(const File& file) {
    const std::vector<std::string_view> folders = folders_of(tree_, file.path);
    for (const std::string_view folder : folders) {
      const auto [known, is_new] = verdicts_.try_emplace(folder);
      if (is_new) known->second = judge_folder(folder);
      if (known->second.purpose != Purpose::kCore) return known->second;
      if (file.facts.cpp && is_docs_folder(folder) && contents_[folder].outside_users == 0)
        return {Purpose::kExample, "C or C++ in " + std::string(folder)};
    }
    const std::string_view top = folders.empty() ? "" : folders.front();
    if (file.facts.cpp && is_for_other_language(top))
      return {Purpose::kBinding, "C or C++ in " + std::string(top)};
    if (file.role == Role::kTest) {
      const std::vector<std::string> words = name_words(stem(file.path));
      if (!words.empty() && purpose_named(words.back()) == Purpose::kBenchmark)
        return {Purpose::kBenchmark, "its name"};
    }
    if (const auto header = binding_header(file); !header.empty() && !is_most(whole_.bindings))
      return {Purpose::kBinding, "includes " + std::string(header)};
    return {};
  }

 private:
  /// A project that keeps its C++ in `cpp` has a top folder for each language, whatever its name.
  bool is_for_other_language(std::string_view top) {
    if (top.empty() || is_most(contents_[top].files)) return false;
    return languages_.contains(to_lower(file_name(top))) ||
           (contents_[top].users_of_cpp > 0 && contents_[top].outside_users == 0 &&
            is_most(contents_[cpp_folder_].files));
  }

  void count(const File& file, const std::vector<FileId>& includes) {
    const std::vector<std::string_view> folders = folders_of(tree_, file.path);
    const bool is_program = is_program_entry(file);
    const bool is_binding = !binding_header(file).empty();
    const auto add_to = [&](Contents& contents) {
      ++contents.files;
      contents.units += is_header(file.path) ? 0 : 1;
      contents.programs += is_program ? 1 : 0;
      contents.bindings += is_binding ? 1 : 0;
    };
    add_to(whole_);
    for (const std::string_view folder : folders) add_to(contents_[folder]);
    if (is_program && is_one_of(stem(file.path), {"main", file_name(parent_folder(file.path))}))
      contents_[parent_folder(file.path)].has_entry = true;
    for (const FileId target : includes) {
      const std::string& header = tree_.files[target].path;
      if (!folders.empty() && is_under(header, cpp_folder_)) ++contents_[folders[0]].users_of_cpp;
      if (is_program || stem(header) != stem(file.path)) continue;
      for (const std::string_view folder : folders)
        contents_[folder].serves_others |= !is_under(header, folder);
    }
    const auto is_named = [&](auto folder) { return purpose_named(folder) != Purpose::kCore; };
    if (is_program || is_binding || std::ranges::any_of(folders, is_named)) return;
    std::map<std::string_view, Contents*> used;
    for (const FileId target : includes) {
      for (const std::string_view folder : folders_of(tree_, tree_.files[target].path)) {
        if (!is_under(file.path, folder)) used.emplace(folder, &contents_[folder]);
      }
    }
    for (const auto& entry : used) ++entry.second->outside_users;
  }

  /// Of a compound name only a plural counts: cpp_samples holds samples, and grid_sample does not.
  Purpose purpose_named(std::string_view folder) const {
    const std::string name = to_lower(file_name(folder));
    auto found = by_name_.find(name);
    if (found == by_name_.end() && name.ends_with('s'))
      found = by_name_.find(std::string_view(name).substr(name.find_last_of("-_") + 1));
    return found == by_name_.end() ? Purpose::kCore : found->second;
  }

  /// The header of another language's runtime that the file includes in every build, or "".
  std::string_view binding_header(const File& file) const {
    if (!file.facts.cpp) return {};
    for (const Include& include : file.facts.cpp->includes) {
      const auto names_it = [&](const std::string& path) {
        return is_under(include.spelling, path);
      };
      if (include.guard == 0 && std::ranges::any_of(binding_headers_, names_it))
        return include.spelling;
    }
    return {};
  }

  /// What most of a project is cannot be a side of it.
  bool is_most(int files) const { return 2 * files > whole_.files; }

  /// A command line beside a library. A program that is a large part of the project is its point.
  bool is_one_program(const Contents& in) const {
    constexpr int kOneIn = 10;
    return in.has_entry && in.outside_users == 0 && !in.serves_others &&
           kOneIn * in.files <= whole_.files;
  }

  Verdict judge_folder(std::string_view folder) {
    constexpr int kFilesForAUser = 5;
    constexpr int kLeastPrograms = 3;
    const Contents& in = contents_[folder];
    const std::string name(folder);
    const Purpose named = purpose_named(folder);
    const bool is_used = in.outside_users > 0 && in.outside_users * kFilesForAUser >= in.files;
    // Deep in a library, "tools" with no program in it are its helpers.
    const bool is_helpers = named == Purpose::kTool && in.units > 0 && in.programs == 0 &&
                            parent_folder(folder) != tree_.subfolder;
    const bool is_product =
        named == Purpose::kTool && is_most(in.files) && in.files > kFilesForAUser;
    const bool binds = 2 * in.bindings > in.files && !is_most(in.files);
    if (named != Purpose::kCore && !is_helpers && !is_product &&
        (!is_used || (named == Purpose::kBinding && in.bindings > 0)))
      return {named, "lies in " + name};
    if (binds && in.bindings > 1)
      return {Purpose::kBinding, "most files of " + name + " include another language's runtime"};
    if (in.programs >= kLeastPrograms && 3 * in.programs >= 2 * in.files && !is_used &&
        !is_most(in.files))
      return {Purpose::kTool, "most files of " + name + " are programs"};
    if (is_one_program(in)) return {Purpose::kTool, name + " is a program that nothing else uses"};
    return {};
  }

  const Tree& tree_;
  std::string cpp_folder_;
  std::vector<std::string> binding_headers_;
  StringSet languages_;
  StringMap<Purpose> by_name_;
  Contents whole_;
  std::unordered_map<std::string_view, Contents> contents_;
  std::unordered_map<std::string_view, Verdict> verdicts_;
};

}  // namespace

void assign_purposes(Tree& tree, const config::Config& config, const SureIncludes& includes) {
  std::vector<std::pair<std::string, Purpose>> declared;
  for (const Purpose purpose : kPurposes) {
    for (std::string& glob : config["purposes"][name_of(purpose)].strings())
      declared.emplace_back(std::move(glob), purpose);
  }
  std::ranges::stable_sort(declared, std::greater<>(),
                           [](const auto& entry) { return entry.first.size(); });
  PurposeFinder finder(tree, config, includes);
  for (File& file : tree.files) {
    const auto glob = std::ranges::find_if(
        declared, [&](const auto& entry) { return matches_glob(file.path, entry.first); });
    Verdict verdict = glob == declared.end() ? finder.judge(file)
                                             : Verdict{glob->second, "declared as " + glob->first};
    file.purpose = verdict.purpose;
    file.purpose_reason = std::move(verdict.reason);
  }
}

}  // namespace assay::resolve
