#include "resolve/bazel/targets.h"

#include <algorithm>
#include <optional>

#include "resolve/bazel/interpreter.h"
#include "resolve/bazel/packages.h"
#include "resolve/cmake/values.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve::bazel {
namespace {

/// Bazel requires the name of a test rule to end so; the other two are its custom.
std::string_view kind_of_rule(std::string_view rule) {
  if (rule.ends_with("_test")) return "test";
  if (rule.ends_with("_binary")) return "program";
  return rule.ends_with("_library") || rule == "cc_import" ? "library" : "";
}

class PackageReader {
 public:
  PackageReader(const FolderIndex& folders, BuildTargets& targets)
      : folders_(folders), targets_(targets) {}

  bool see(const RuleCall& call) {
    const Value* name = call.attributes.find("name");
    if (name == nullptr || name->text.empty() || !cmake::is_known(name->text)) return false;
    if (package_ != call.outer_site.file) {
      package_ = call.outer_site.file;
      labels_.emplace(folders_, parent_folder(folders_.tree().files[*package_].path));
    }
    const std::string label = labels_->in_full(name->text);
    const std::vector<std::string> sources = labels_in(call, {"srcs", "hdrs", "textual_hdrs"});
    if (call.rule == "filegroup") {
      groups_[label] = sources;
      return false;
    }
    // A macro's own lists make up for what its conditions left unknown in the rule within it.
    if (!targets_.contains(label)) {
      const std::string_view kind = kind_of_rule(call.rule);
      const bool is_native = call.rule.starts_with("cc_") && !kind.empty();
      const bool compiles =
          (!kind.empty() || call.attributes.find("deps") != nullptr) &&
          std::ranges::any_of(sources, [&](auto& s) { return code_at(s).has_value(); });
      if (call.is_wrapper || (!is_native && !compiles)) return false;
      targets_[label] = {call.outer_site, kind, "bazel"};
    }
    std::ranges::copy(sources, std::back_inserter(listed_[label]));
    for (std::string& link : labels_in(call, {"deps", "implementation_deps"})) {
      if (link != label) targets_[label].links.insert(std::move(link));
    }
    return true;
  }

  /// A source may be a group of files that a later package defines.
  void finish() {
    for (auto& [label, pending] : listed_) {
      StringSet seen;
      while (!pending.empty() && budget_ > 0) {
        const std::string source = std::move(pending.back());
        pending.pop_back();
        --budget_;
        if (const auto file = code_at(source)) {
          targets_[label].sources.insert(*file);
        } else if (groups_.contains(source) && seen.insert(source).second) {
          std::ranges::copy(groups_[source], std::back_inserter(pending));
        }
      }
    }
  }

 private:
  std::vector<std::string> labels_in(const RuleCall& call,
                                     std::initializer_list<std::string_view> keys) const {
    std::vector<std::string> labels;
    for (const std::string_view key : keys) {
      const Value* list = call.attributes.find(key);
      if (list == nullptr) continue;
      for (const std::string& label : list->strings()) {
        if (!label.empty() && cmake::is_known(label)) labels.push_back(labels_->in_full(label));
      }
    }
    return labels;
  }

  std::optional<FileId> code_at(std::string_view label) const {
    if (!label.starts_with("//")) return std::nullopt;
    const auto file = folders_.find(path_ending(replace_all(label, ":", "/")));
    return file && is_c_family(folders_.tree().files[*file].language) ? file : std::nullopt;
  }

  const FolderIndex& folders_;
  BuildTargets& targets_;
  std::optional<FileId> package_;
  std::optional<Labels> labels_;
  std::map<std::string, std::vector<std::string>> listed_;
  StringMap<std::vector<std::string>> groups_;
  size_t budget_ = 2'000'000;  ///< Groups of groups must not cost the square of a file's size.
};

}  // namespace

void add_targets(const FolderIndex& folders, BuildTargets& targets) {
  PackageReader reader(folders, targets);
  run_packages(folders, [&](const RuleCall& call) { return reader.see(call); });
  reader.finish();
}

}  // namespace assay::resolve::bazel
