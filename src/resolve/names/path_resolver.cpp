#include "resolve/names/path_resolver.h"

#include <algorithm>
#include <charconv>

#include <re2/re2.h>

#include "model/document.h"
#include "model/manifest.h"
#include "model/text_facts.h"
#include "resolve/build/build_facts.h"
#include "resolve/layout/steps.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using Outcome = DocResolution::Outcome;

/// Of the files that share a name, this many are weighed.
constexpr size_t kMaxMatches = 64;

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    at += is_escape ? 2 : 0;
  }
  return decoded;
}

/// Forges and site generators differ in case and punctuation, so only letters and digits count.
std::string anchor_key(std::string_view anchor) {
  static const RE2 other(R"([^\pL\pN]+)");
  std::string key = to_lower(anchor);
  RE2::GlobalReplace(&key, other, "");
  return key;
}

bool is_build_output(std::string_view path) {
  return std::ranges::any_of(split(parent_folder(path), '/'),
                             [](std::string_view folder) {
                               return is_one_of(folder, {"build", "out", "output", "install"}) ||
                                      folder.starts_with("build_") ||
                                      folder.starts_with("build.") || folder.starts_with("build-");
                             }) ||
         contains(path, ".pb.") || path.ends_with("_pb2.py") || path.ends_with("_generated.h");
}

bool configures_doxygen(const File& file) {
  static const RE2 name(R"((?i)^doxy(file|gen\.))");
  if (file.role == Role::kVendored) return false;
  return RE2::PartialMatch(file_name(file.path), name) ||
         (file.facts.text && (contains(file.facts.text->words, "IMAGE_PATH ") ||
                              contains(file.facts.text->words, "GENERATE_HTML ") ||
                              contains(file.facts.text->words, "doxygen_add_docs ")));
}

/// A forge shows it to every visitor, whatever else is made of it.
bool is_front_page(std::string_view path) {
  return !contains(path, "/") || to_lower(stem(path)) == "readme";
}

bool ends_before(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

size_t shared_length(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

PathResolver::PathResolver(const Context& context)
    : context_(context), tree_(context.tree), project_(project_name(tree_)) {
  const auto add = [&](std::string_view path) {
    const std::string_view name = file_name(path);
    by_tail_.push_back(path);
    if (is_one_of(name, {"mkdocs.yml", "mkdocs.yaml", "conf.py", "conf.py.in", "_config.yml",
                         "book.toml", "docusaurus.config.js", "hugo.toml", ".vitepress",
                         ".vuepress", "_sidebar.md", "_book.yaml", "_toc.yml", "_layouts",
                         "index.rst", "hugo.yaml", "archetypes", "_quarto.yml", "book.json"})) {
      site_folders_.push_back(parent_folder(path));
    }
  };
  for (const File& file : tree_.files) {
    add(file.path);
    if (file_name(file.path) == ".gitignore" && file.facts.manifest) add_ignored_files(file);
    if (configures_doxygen(file)) doxygen_folders_.push_back(parent_folder(file.path));
    if (!file.facts.document) continue;
    const std::vector<std::string>& labels = file.facts.document->declared_anchors;
    labels_.insert(labels.begin(), labels.end());
  }
  for (const std::string& path : tree_.outside_paths) add(path);
  for (const std::string& folder : tree_.folders) add(folder);
  std::ranges::sort(by_tail_, ends_before);
}

/// A single file that git is told to ignore is one that some tool writes.
void PathResolver::add_ignored_files(const File& gitignore) {
  for (const Manifest::Output& output : gitignore.facts.manifest->outputs) {
    if (auto path = assay::resolve_path(parent_folder(gitignore.path), output.path)) {
      ignored_.emplace(file_name(*path), *path);
    }
  }
}

bool PathResolver::is_generated(const std::string& path) const {
  for (auto [entry, end] = ignored_.equal_range(std::string(file_name(path))); entry != end;
       ++entry) {
    if (entry->second.ends_with(path)) return true;
  }
  return context_.build->generates(path) || !ending_with(path + ".in").empty();
}

bool PathResolver::exists(std::string_view path) const {
  return path.empty() || tree_.has_file(path) || tree_.folders.contains(path);
}

/// Whether the path leads into a submodule or through a symlink.
bool PathResolver::is_opaque(std::string_view path) const {
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    if (tree_.has_file(folder)) return true;
  }
  return std::ranges::any_of(tree_.gitlinks,
                             [&](const Gitlink& gitlink) { return is_under(path, gitlink.path); });
}

bool PathResolver::is_in_site(std::string_view path) const {
  return std::ranges::any_of(site_folders_, [&](std::string_view folder) {
    return folder.empty() ? contains(path, "/") : is_under(path, folder);
  });
}

bool PathResolver::is_beside_doxygen(std::string_view path) const {
  return std::ranges::any_of(doxygen_folders_, [&](std::string_view folder) {
    return !folder.empty() && is_under(path, folder);
  });
}

bool PathResolver::is_on_search_path(const File& from, std::string_view written) const {
  static const RE2 image(R"((?i)\.(png|jpe?g|svg|gif|webp)$)");
  if (RE2::PartialMatch(written, image)) {
    if (is_beside_doxygen(from.path)) return true;
    if (!doxygen_folders_.empty() && !is_front_page(from.path) &&
        !ending_with(file_name(written)).empty())
      return true;
  }
  // A site may look for a page from its own root, and Doxygen writes all pages into one folder.
  const auto holds_target = [&](std::string_view folder) {
    return !folder.empty() && is_under(from.path, folder) && exists(path_in(folder, written));
  };
  return !is_front_page(from.path) && (std::ranges::any_of(site_folders_, holds_target) ||
                                       std::ranges::any_of(doxygen_folders_, holds_target));
}

std::vector<std::string_view> PathResolver::ending_with(std::string_view tail) const {
  const std::string ending = "/" + std::string(tail);
  std::vector<std::string_view> matches;
  if (!tail.empty() && exists(tail)) matches.push_back(tail);
  for (auto path = std::ranges::lower_bound(by_tail_, std::string_view(ending), ends_before);
       path != by_tail_.end() && path->ends_with(ending) && matches.size() < kMaxMatches; ++path) {
    matches.push_back(*path);
  }
  return matches;
}

/// The only file of that name, or the only one that shares the longest tail.
std::string PathResolver::likely_match(const File& from, std::string_view path) const {
  for (std::string_view tail = path; !tail.empty();) {
    auto matches = ending_with(tail);
    std::erase(matches, from.path);
    if (!matches.empty()) {
      // A copied library's file of that name is not what the project's page means.
      const auto file = tree_.find(matches[0]);
      const bool is_anothers = file && tree_.files[*file].role == Role::kVendored;
      return std::string(matches.size() == 1 && !is_anothers ? matches[0] : "");
    }
    tail.remove_prefix(std::min(tail.find('/'), tail.size() - 1) + 1);
  }
  return {};
}

DocResolution PathResolver::resolve_path(const File& from, std::string_view written) const {
  const bool is_absolute = written.starts_with('/');
  const auto beside = assay::resolve_path(parent_folder(from.path), written);
  written = path_ending(written);
  const std::string tail = assay::resolve_path("", written).value_or("");
  if (tail.empty()) return {};
  if (beside && !is_absolute && exists(*beside)) return {Outcome::kFound, *beside, {}};
  if (const auto matches = ending_with(tail); !matches.empty()) {
    const auto nearness = [&](std::string_view path) { return shared_length(path, from.path); };
    return {Outcome::kFound,
            std::string(exists(tail) ? tail : std::ranges::max(matches, {}, nearness)),
            {}};
  }

  DocResolution result{Outcome::kUnknown, {}, {tail}};
  if (beside && !is_absolute && *beside != tail) result.tried.push_back(*beside);
  // The path may start with the folder that the repository was cloned into.
  for (size_t cut = tail.find('/'); cut != std::string::npos; cut = tail.find('/', cut + 1)) {
    const std::string_view rest = std::string_view(tail).substr(cut + 1);
    if (!contains(rest, "/") && (to_lower(tail.substr(0, cut)) != project_ || !exists(rest))) break;
    if (exists(rest)) return {Outcome::kFound, std::string(rest), {}};
    if (tree_.folders.contains(rest.substr(0, rest.find('/')))) result.tried.emplace_back(rest);
  }
  for (const std::string& path : result.tried) {
    if (is_opaque(path)) return {Outcome::kExternal, {}, {}};
    if (is_generated(path)) return {Outcome::kGenerated, {}, {}};
  }
  if (is_build_output(tail)) return {Outcome::kGenerated, {}, {}};

  // Only a path that starts in the tree's own folders is known to be about this tree.
  const std::string_view folder = parent_folder(tail);
  const std::string_view start = folder.substr(0, folder.find('/', folder.find('/') + 1));
  if (!is_absolute && !start.empty() && tree_.folders.contains(start)) {
    result.outcome = Outcome::kMissing;
    result.target = likely_match(from, tail);
  }
  return result;
}

DocResolution PathResolver::resolve_link(const File& from, std::string_view url) {
  static const RE2 not_a_path(
      R"([{}$<>*|,@^]|^www\.|^\.\.\.|^[\w.-]+\.(com|org|net|io|cn|dev)(/|$))");
  const size_t hash = url.find('#');
  const std::string anchor =
      hash == std::string_view::npos ? "" : percent_decoded(url.substr(hash + 1));
  const std::string written = percent_decoded(url.substr(0, url.find_first_of("#?")));
  if (written.empty()) return resolve_anchor(from, from.path, anchor);
  if (RE2::PartialMatch(written, not_a_path)) return {};
  const auto path = assay::resolve_path(written.starts_with('/') ? "" : parent_folder(from.path),
                                        written.starts_with('/') ? written.substr(1) : written);
  if (!path) {
    // Above the root lie a forge's own pages, such as ../../issues, and other repositories.
    std::string match = extension(written).empty() ? "" : likely_match(from, written);
    const bool is_ours = !match.empty() && !is_in_site(from.path);
    return is_ours ? DocResolution{Outcome::kMissing, std::move(match), {}} : DocResolution{};
  }
  if (exists(*path)) return resolve_anchor(from, *path, anchor);
  return resolve_absent_link(from, written, *path);
}

DocResolution PathResolver::resolve_absent_link(const File& from, std::string_view written,
                                                const std::string& path) const {
  if (is_opaque(path)) return {Outcome::kExternal, {}, {}};
  if (is_generated(path)) return {Outcome::kGenerated, {}, {}};
  if (is_on_search_path(from, written)) return {};
  const std::string_view ending = extension(path);
  const std::string base = path.substr(0, path.size() - ending.size());
  const bool in_site = is_in_site(from.path);
  const bool names_page =
      is_one_of(ending, {"", ".html", ".htm"}) || (in_site && is_one_of(ending, {".md", ".ipynb"}));
  // Any other ending may be part of a page's name, as in setup-v1.2.
  const std::string& page = names_page ? base : path;
  for (const char* source : {".md", ".rst", ".ipynb", ".mdx"}) {
    if ((names_page || in_site) && exists(page + source))
      return {Outcome::kFound, page + source, {}};
  }
  // Notebooks are often made from a text of the same name.
  const auto beside = std::ranges::lower_bound(tree_.files, base + ".", {}, &File::path);
  if (ending == ".ipynb" && beside != tree_.files.end() && beside->path.starts_with(base + "."))
    return {Outcome::kGenerated, {}, {}};
  // A site has its own root and its own pages, and Doxygen takes a symbol for a target.
  const bool is_rooted = written.starts_with('/');
  const bool is_word = ending.empty() && !contains(written, "/");
  std::string match = likely_match(from, path);
  if (ending.starts_with(".htm") ||
      (in_site && (is_rooted || ending.empty() || (ending == ".rst" && match.empty()))) ||
      ((is_word || (is_rooted && ending.empty())) && match.empty())) {
    return {};
  }
  return {Outcome::kMissing, std::move(match), {path}};
}

DocResolution PathResolver::resolve_anchor(const File& from, const std::string& path,
                                           std::string_view anchor) {
  static const RE2 built_in(R"((?i)top|readme|L\d+.*|[/!].*|.*::.*)");
  const std::optional<FileId> file = tree_.find(path);
  const Document* document = file ? tree_.files[*file].facts.document.get() : nullptr;
  if (anchor.starts_with("user-content-")) anchor.remove_prefix(anchor.find("t-") + 2);
  if (anchor.empty() || document == nullptr || RE2::FullMatch(anchor, built_in) ||
      anchors_of(*file).contains(anchor_key(anchor))) {
    return {Outcome::kFound, path, {}};
  }
  if (document->has_inclusions) return {Outcome::kUnknown, path, {}};
  // Sphinx and Doxygen look for a label on every page.
  if (is_in_site(from.path) && labels_.contains(anchor)) return {Outcome::kUnknown, {}, {}};
  // Doxygen also has labels in code, and a page that declares its own is written for it.
  const bool declares_labels =
      !doxygen_folders_.empty() && !is_front_page(path) && !document->declared_anchors.empty();
  if (path == from.path && (declares_labels || is_beside_doxygen(path))) return {};
  return {Outcome::kMissingAnchor, path, {}};
}

const StringSet& PathResolver::anchors_of(FileId file) {
  const auto [entry, is_new] = anchors_.try_emplace(file);
  if (!is_new) return entry->second;
  const Document& document = *tree_.files[file].facts.document;
  for (const Heading& heading : document.headings) {
    entry->second.insert(anchor_key(heading.anchor));
    // Some generators drop a heading's number.
    const size_t start =
        std::min(heading.text.find_first_not_of("0123456789. "), heading.text.size());
    if (is_in_site(tree_.files[file].path))
      entry->second.insert(anchor_key(heading.text.substr(start)));
  }
  for (const std::string& name : document.declared_anchors) entry->second.insert(anchor_key(name));
  return entry->second;
}

}  // namespace assay::resolve
