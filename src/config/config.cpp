#include "config/config.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "config/declarations.h"
#include "config/paths.h"
#include "model/tree.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::config {
namespace {

constexpr std::string_view kDefaultProfile = "default";

void merge(Setting& base, Setting addition) {
  using Type = Setting::Type;
  if (base.type == Type::kTable && addition.type == Type::kTable) {
    for (Setting& item : addition.items) {
      const auto existing = std::ranges::find(base.items, item.key, &Setting::key);
      if (existing == base.items.end()) {
        base.items.push_back(std::move(item));
      } else {
        merge(*existing, std::move(item));
      }
    }
  } else if (base.type != Type::kArray) {
    base = std::move(addition);
  } else if (addition.type == Type::kArray) {
    std::ranges::move(addition.items, std::back_inserter(base.items));
  } else {
    addition.key.clear();
    base.items.push_back(std::move(addition));
  }
}

const std::map<std::string, Setting, std::less<>>& shipped_profiles() {
  static const auto profiles = [] {
    std::map<std::string, Setting, std::less<>> found;
    for (const Resource& file : resources_under("queries/profiles")) {
      merge(found[std::string(file_name(parent_folder(file.name)))],
            parse_config(file.content, std::string(file.name)));
    }
    return found;
  }();
  return profiles;
}

bool fits(const Setting& detect, const Tree& tree) {
  for (const std::string& pattern : detect["paths"].strings()) {
    if (matches_some_file(tree, pattern)) return true;
  }
  const std::vector<std::string> identifiers = detect["identifiers"].strings();
  return std::ranges::any_of(tree.files, [&](const File& file) {
    return std::ranges::any_of(identifiers, [&](auto& name) { return file.uses_identifier(name); });
  });
}

}  // namespace

Setting parse_config(std::string_view text, const std::string& file) {
  Setting document = parse_toml(text, file);
  check_against_declarations(document);
  normalize_paths(document);
  return document;
}

Config configure(const Tree& tree, const Setting& user) {
  const auto& profiles = shipped_profiles();
  for (const Setting& choice : user["profiles"].items) {
    if (profiles.contains(choice.key)) continue;
    std::vector<std::string> names;
    for (const auto& profile : profiles) names.push_back(profile.first);
    choice.fail(fmt::format("unknown profile '{}'; there are {}", choice.key, join(names, ", ")));
  }
  Config config{.root = profiles.find(kDefaultProfile)->second};
  for (const auto& [name, profile] : profiles) {
    if (name == kDefaultProfile) continue;
    const Setting& choice = user["profiles"][name];
    if (choice.is_set() ? choice.number == 0 : !fits(profile["detect"], tree)) continue;
    config.profiles.push_back(name);
    merge(config.root, profile);
  }
  if (user.is_set()) merge(config.root, user);
  return config;
}

}  // namespace assay::config
