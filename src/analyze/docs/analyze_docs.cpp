#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "analyze/docs/doc_links.h"
#include "analyze/docs/remote_comments.h"
#include "analyze/passes.h"
#include "model/comment_facts.h"
#include "model/document.h"
#include "resolve/names/name_resolver.h"
#include "resolve/names/path_resolver.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/docs.h"

namespace assay::analyze {
namespace {

using Outcome = resolve::DocResolution::Outcome;

constexpr std::array kKinds{"link", "image", "path", "symbol"};
constexpr std::array kPlaces{"prose", "example", "comment"};
constexpr std::array kTones{"plain", "past", "hypothetical"};
constexpr std::array kOutcomes{"found",   "deprecated",     "generated", "external",
                               "missing", "missing-anchor", "unknown"};
/// How many mentions on either side of a missing name are asked where they live.
constexpr size_t kNeighbours = 4;

/// Whether its title says that it tells of changes, or most of its sections are versions.
bool tells_of_changes(const Document& page) {
  static const RE2 title(
      R"((?i)release notes|change ?log|what.{1,3}s new|new and noteworthy|^(changes|new) in |)"
      R"(breaking (\w+ )?changes|migration guide|^(migrating|upgrading|porting) (from|to) .*\d)");
  static const RE2 version(
      R"((?i)^\[?(v|version |release )\d+\.\d|^\[?\d+\.\d+\.\d+\]?( [-(].*)?$|)"
      R"(\b(changes|new) (in|since|from|between) (v|version |release )?\d+\.\d)");
  if (page.headings.empty()) return false;
  const auto versions = std::ranges::count_if(page.headings, [](const Heading& heading) {
    return RE2::PartialMatch(heading.text, version);
  });
  const Heading& first = page.headings.front();
  const bool heads_page = std::ranges::count(page.headings, first.level, &Heading::level) == 1;
  return (heads_page && RE2::PartialMatch(first.text, title)) ||
         (versions > 2 && 2 * versions > std::ssize(page.headings));
}

/// Empty if the file is not a document.
std::string_view document_kind(const File& file) {
  static const RE2 notes(
      R"((?i)(^|/)(\d+[_-])?((change[_-]?logs?|release[_-]?notes?|releases|whats[_-]?new)([._-][^/]*)?(/|$)|)"
      R"((changes|news|history|release)([._-](v?\d[^/]*|[a-z]{2}))?(\.\w+)?$))");
  static const RE2 process(R"((?i)process|guide|check|howto|polic|manage|template)");
  static const RE2 record(
      R"((?i)(^|[/_.-])(rfcs?|proposals?|adrs?|blogs?|_posts|advisor(y|ies)|archived?|legacy|)"
      R"(deprecat\w*|migrat\w*|upgrad\w*|porting|roadmap|breaking\w*|v?\d+\.\d+(\.\w+)?|)"
      R"(\d{4}-\d\d-\d\d|v?\d+[_-]notes)([/_.-]|$))");
  static const RE2 form(R"((?i)(issue|request)_template|(^|/)(templates?|test_?data|fixtures)/)");
  const bool is_prose = file.facts.document || file.language == Language::kRestructuredText ||
                        file.language == Language::kText ||
                        (file.language == Language::kUnknown && extension(file.path).empty());
  if (!is_prose) return {};
  if (RE2::PartialMatch(file.path, form)) return "template";
  if (RE2::PartialMatch(file.path, notes) && !RE2::PartialMatch(file_name(file.path), process)) {
    return "release-notes";
  }
  const bool is_readme = to_lower(file_name(file.path)).starts_with("readme");
  if (!is_readme && !file.facts.document && file.language != Language::kRestructuredText) return {};
  if (RE2::PartialMatch(file.path, record)) return "record";
  if (file.facts.document && tells_of_changes(*file.facts.document)) return "record";
  return is_readme ? "readme" : "guide";
}

const std::vector<Mention>* mentions_of(const File& file) {
  if (!file.is_hand_written()) return nullptr;
  if (file.facts.document) return &file.facts.document->mentions;
  return file.facts.comments ? &file.facts.comments->mentions : nullptr;
}

std::vector<std::string_view> symbol_names(const Tree& tree) {
  std::vector<std::string_view> names;
  for (const File& file : tree.files) {
    const std::vector<Mention>* mentions = mentions_of(file);
    if (mentions == nullptr) continue;
    for (const Mention& mention : *mentions) {
      if (mention.kind == Mention::Kind::kSymbol) names.push_back(mention.text);
    }
  }
  return names;
}

class DocLinker {
 public:
  DocLinker(const Context& context, Rows& rows)
      : tree_(context.tree), rows_(rows), paths_(context), names_(context, symbol_names(tree_)) {}

  DocLinks link() {
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      const File& file = tree_.files[id];
      const std::string_view kind = file.is_hand_written() ? document_kind(file) : "";
      if (!kind.empty()) rows_.add(table::DocFile{.file_id = id, .kind = kind});
      const std::vector<Mention>* mentions = mentions_of(file);
      if (mentions == nullptr || kind == "template") continue;
      for (size_t at = 0; at < mentions->size(); ++at) {
        add(id, *mentions, at, is_one_of(kind, {"release-notes", "record"}));
      }
    }
    return std::move(links_);
  }

 private:
  void add(FileId id, const std::vector<Mention>& mentions, size_t position, bool is_record) {
    const File& file = tree_.files[id];
    const Mention& mention = mentions[position];
    const bool is_symbol = mention.kind == Mention::Kind::kSymbol;
    const bool is_link = !is_symbol && mention.kind != Mention::Kind::kPath;
    resolve::DocResolution resolution = is_symbol ? names_.resolve(mention.text)
                                        : is_link ? paths_.resolve_link(file, mention.text)
                                                  : paths_.resolve_path(file, mention.text);
    // Examples use too many names to store; only those with something to say are kept.
    if (is_symbol && mention.place == Mention::Place::kExample &&
        resolution.outcome == Outcome::kFound) {
      return;
    }
    const Mention::Tone tone = is_record && !is_link ? Mention::Tone::kPast : mention.tone;
    const size_t reference = rows_.add(
        table::DocReference{.file_id = id,
                            .line = mention.line,
                            .kind = kKinds.at(static_cast<size_t>(mention.kind)),
                            .place = kPlaces.at(static_cast<size_t>(mention.place)),
                            .tone = kTones.at(static_cast<size_t>(tone)),
                            .text = mention.text,
                            .resolution = kOutcomes.at(static_cast<size_t>(resolution.outcome)),
                            .target = resolution.target});
    if (tone == Mention::Tone::kPast) return;
    if (!resolution.tried.empty()) {
      links_.absent.push_back({reference, id, &mention, std::move(resolution.tried), {}});
    } else if (is_symbol && resolution.outcome == Outcome::kMissing) {
      const std::optional<FileId> owner = names_.class_that_lacks(mention.text);
      links_.absent.push_back({reference,
                               id,
                               &mention,
                               {},
                               owner ? std::vector{*owner} : homes(mentions, position),
                               owner.has_value(),
                               has_undeclared_kin(mentions, position)});
    }
  }

  bool has_undeclared_kin(const std::vector<Mention>& mentions, size_t position) const {
    const std::string& name = mentions[position].text;
    const std::string_view family = std::string_view(name).substr(0, name.rfind('_') + 1);
    if (!is_macro_case(name) || std::ranges::count(family, '_') < 2) return false;
    const size_t end = std::min(mentions.size(), position + kNeighbours + 1);
    for (size_t at = position - std::min(position, kNeighbours); at < end; ++at) {
      if (mentions[at].text.starts_with(family) && names_.is_used_undeclared(mentions[at].text))
        return true;
    }
    return false;
  }

  std::vector<FileId> homes(const std::vector<Mention>& mentions, size_t position) const {
    std::vector<FileId> files = names_.likely_homes(mentions[position].text);
    for (size_t distance = 1; distance <= kNeighbours; ++distance) {
      for (const size_t at : {position - distance, position + distance}) {
        if (at >= mentions.size() || mentions[at].kind != Mention::Kind::kSymbol) continue;
        const std::optional<FileId> home = names_.home_of(mentions[at].text);
        if (home && std::ranges::count(files, *home) == 0) files.push_back(*home);
      }
    }
    return files;
  }

  const Tree& tree_;
  Rows& rows_;
  resolve::PathResolver paths_;
  resolve::NameResolver names_;
  DocLinks links_;
};

}  // namespace

void analyze_docs(Context& context, Rows& rows) {
  context.docs = std::make_shared<DocLinks>(DocLinker(context, rows).link());
  add_remote_comments(context, rows);
}

}  // namespace assay::analyze
