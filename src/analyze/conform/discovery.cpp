#include "analyze/conform/discovery.h"

#include <algorithm>
#include <map>
#include <optional>

#include "analyze/conform/design/claims_block.h"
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
    if (macros.empty() || file.role == Role::kVendored || !uses_any(file, macros)) continue;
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
    if (folders.contains(folder)) continue;
    const auto text = tree.read(file.path);
    if (text && has_claims_block(*text)) folders.try_emplace(std::string(folder));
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
  for (auto& [name, found] : folders) {
    if (!found.files.empty()) operators.push_back(std::move(found));
  }
  return operators;
}

}  // namespace assay::analyze::conform
