#include "analyze/conform/discovery.h"

#include <algorithm>
#include <map>
#include <optional>

#include "analyze/conform/vocabulary.h"
#include "model/document.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

using Folders = std::map<std::string, OperatorFolder, std::less<>>;

std::string_view layer_named(std::string_view folder_name, const config::Setting& settings) {
  for (const config::Setting& layer : settings["layers"].items) {
    if (layer.text == folder_name ||
        std::ranges::count(layer.items, folder_name, &config::Setting::text) != 0) {
      return layer.key;
    }
  }
  return {};
}

bool is_side_layer(std::string_view layer) { return layer == "test" || layer == "example"; }

/// The folder above the outermost folder of a layer of the implementation.
std::optional<std::string_view> folder_above_layer(std::string_view path,
                                                   const config::Setting& settings) {
  std::optional<std::string_view> above;
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    const std::string_view layer = layer_named(file_name(folder), settings);
    if (!layer.empty() && !is_side_layer(layer)) above = parent_folder(folder);
  }
  return above;
}

bool uses_any(const File& file, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](auto& name) { return file.uses_identifier(name); });
}

bool matches_any(std::string_view path, const std::vector<std::string>& globs) {
  return std::ranges::any_of(globs, [&](auto& glob) { return matches_glob(path, glob); });
}

OperatorFolder* innermost_operator(Folders& folders, std::string_view path) {
  do {
    path = parent_folder(path);
    if (const auto found = folders.find(path); found != folders.end()) return &found->second;
  } while (!path.empty());
  return nullptr;
}

void add_framework_operators(const Tree& tree, const config::Setting& settings, Folders& folders) {
  const std::vector<std::string> macros = settings["operator_macros"].strings();
  const std::vector<std::string> entries = settings["words"]["kernel_entry"].strings();
  const std::vector<std::string> excluded = settings["exclude"].strings();
  std::vector<std::string_view> loose_kernels;
  for (const File& file : tree.files) {
    if (macros.empty() || file.role == Role::kVendored) continue;
    // Code that could not be read may hold the macros, and its operator must not go unseen.
    const bool is_unread = is_c_family(file.language) && !file.facts.cpp;
    if (!is_unread && !uses_any(file, macros)) continue;
    const std::string_view inside = std::string_view(file.path).substr(tree.subfolder.size());
    if (layer_of(inside, settings) == "test" || matches_any(file.path, excluded)) continue;
    if (const auto folder = folder_above_layer(file.path, settings)) {
      if (is_under(*folder, tree.subfolder)) folders[std::string(*folder)].has_framework = true;
    } else if (!is_header(file.path) && !entries.empty() &&
               std::ranges::all_of(entries, [&](auto& e) { return file.uses_identifier(e); })) {
      loose_kernels.push_back(file.path);
    }
  }
  for (const std::string_view path : loose_kernels) {
    if (innermost_operator(folders, path) != nullptr) continue;
    folders[std::string(parent_folder(path))].has_framework = true;
  }
}

void add_claimed_folders(const Tree& tree, const std::vector<std::string>& design_globs,
                         Folders& folders) {
  for (const File& file : tree.files) {
    if (file.language != Language::kMarkdown || !file.is_hand_written() ||
        !matches_any(to_lower(file_name(file.path)), design_globs)) {
      continue;
    }
    std::string_view folder = parent_folder(file.path);
    if (folder != tree.subfolder && is_one_of(file_name(folder), {"doc", "docs"})) {
      folder = parent_folder(folder);
    }
    if (file.facts.document &&
        std::ranges::any_of(file.facts.document->fence_labels, is_claims_label))
      folders.try_emplace(std::string(folder));
  }
}

/// The layer of a C-family file, by what it uses where its folder does not tell.
std::string_view layer_of_code(const File& file, std::string_view by_folder, bool has_framework,
                               const config::Setting& settings) {
  if (!by_folder.empty() && (has_framework || is_side_layer(by_folder))) return by_folder;
  if (file.role == Role::kTest) return "test";
  const auto uses = [&](std::string_view key) {
    return uses_any(file, settings["words"][key].strings());
  };
  if (!has_framework || !file.facts.cpp || uses("kernel_entry")) return "kernel";
  if (uses("definition_macros") || uses("tiling_context")) return "host";
  return is_header(file.path) ? "kernel" : "example";
}

void sort_files(OperatorFolder& folder, const config::Setting& settings, const Pattern& test_file) {
  for (const File* file : folder.files) {
    const std::string_view path = folder.relative(file->path);
    const std::string_view layer = layer_of(path, settings);
    if (is_c_family(file->language)) {
      const std::string_view used_as = layer_of_code(*file, layer, folder.has_framework, settings);
      if (!is_side_layer(used_as)) folder.sources.emplace_back(file, used_as);
    }
    const bool may_hold_cases = is_c_family(file->language) || extension(path) == ".csv" ||
                                file->language == Language::kPython ||
                                file->language == Language::kJson;
    if (may_hold_cases && (layer == "test" || (layer.empty() && test_file.matches(path))))
      folder.tests.push_back(file);
  }
}

}  // namespace

std::string_view layer_of(std::string_view relative_path, const config::Setting& settings) {
  std::string_view innermost;
  for (const std::string_view name : split(parent_folder(relative_path), '/')) {
    const std::string_view layer = name.empty() ? name : layer_named(name, settings);
    if (layer == "test") return layer;
    if (!layer.empty()) innermost = layer;
  }
  return innermost;
}

std::vector<OperatorFolder> find_operators(const Tree& tree, const config::Setting& settings,
                                           bool has_named_design) {
  const std::vector<std::string> design_globs = settings["designs"].strings();
  Folders folders;
  add_framework_operators(tree, settings, folders);
  add_claimed_folders(tree, design_globs, folders);
  if (folders.empty() && has_named_design) folders.try_emplace(tree.subfolder);
  if (folders.empty()) return {};

  for (auto& [name, found] : folders) found.folder = name;
  for (const File& file : tree.files) {
    OperatorFolder* owner = innermost_operator(folders, file.path);
    if (owner == nullptr) continue;
    owner->files.push_back(&file);
    const std::string path = to_lower(owner->relative(file.path));
    if (file.language == Language::kMarkdown &&
        is_one_of(parent_folder(path), {"", "doc", "docs"}) &&
        matches_any(file_name(path), design_globs)) {
      owner->designs.push_back(&file);
    }
  }
  std::vector<OperatorFolder> operators;
  const Pattern test_file(settings["patterns"]["test_file"]);
  for (auto& [name, found] : folders) {
    sort_files(found, settings, test_file);
    if (!found.files.empty()) operators.push_back(std::move(found));
  }
  return operators;
}

std::string why_unread(const File& file, Details::Kind kind) {
  if (file.facts.status != FileStatus::kIndexed) return file.facts.reason;
  if (!file.facts.details || !file.facts.details->has(kind)) return "its content is not available";
  return kind == Details::kOutline ? file.facts.details->outline_problem : "";
}

}  // namespace assay::analyze::conform
