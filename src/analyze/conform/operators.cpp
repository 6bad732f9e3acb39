#include "analyze/conform/operators.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "analyze/conform/code/readers.h"
#include "analyze/conform/design/claims_block.h"
#include "analyze/conform/design/parameter_tables.h"
#include "analyze/conform/design/prose.h"
#include "assay/error.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/conform.h"

namespace assay::analyze::conform {
namespace {

/// From prose, for one operator; each may cost a search of its code.
constexpr size_t kMaxClaims = 500;

struct Operator {
  std::string name;
  Site anchor;  ///< Cited where a result has no better place.
  Evidence evidence;
};

/// A design repeats itself; the first firm wording of a claim speaks for the rest.
void drop_repeats(std::vector<Claim>& claims) {
  std::ranges::stable_partition(claims, &Claim::is_firm);
  std::set<std::tuple<std::string, std::string, std::string, std::string>> seen;
  std::erase_if(claims, [&](const Claim& claim) {
    const bool is_first_only = claim.kind == "constant";
    const std::string where =
        claim.kind == "problem" ? std::to_string(claim.quote.line) : claim.qualifier;
    return seen.size() >= kMaxClaims ||
           !seen.emplace(claim.kind, claim.subject, is_first_only ? "" : claim.value, where).second;
  });
}

/// The declared parameters and formats that the design's text names somewhere.
void add_mentions(const DesignDocument& design, const std::vector<Signature>& declared,
                  Evidence& evidence) {
  StringSet names;
  for (const Signature& signature : declared) {
    for (const Parameter& parameter : signature.parameters) {
      names.insert(parameter.name);
      for (const Trait& trait : parameter.traits) {
        if (trait.kind == "format") names.insert(trait.value);
      }
    }
  }
  for (const DocumentBody::Word& word : design.words) {
    if (names.contains(word.text))
      evidence.claim({design.path, word.line, word.text}, "mention", word.text);
  }
}

void read_designs(const std::vector<const File*>& designs, const std::vector<Signature>& declared,
                  bool has_framework, const Vocabulary& vocabulary, Operator& result) {
  Evidence& evidence = result.evidence;
  std::vector<Signature> designed;
  for (const File* design : designs) {
    evidence.claim({design->path, 1, ""}, "design", design->path);
    if (const std::string problem = why_unread(*design, Details::kBody); !problem.empty()) {
      evidence.unread(design->path, 1, "design", problem);
      continue;
    }
    const DesignDocument document{design->facts.details->body, design->path};
    for (const DocumentBody::Problem& problem : document.problems)
      evidence.unread(design->path, problem.line, "design", problem.reason);
    read_claims_blocks(document, vocabulary, evidence);
    // Prose is read in a profile's vocabulary, which says nothing about other code.
    if (!has_framework) continue;
    const std::vector<const DesignTable*> tables = parameter_tables(document, vocabulary);
    const std::vector<Sentence> sentences = sentences_of(document, tables, vocabulary);
    read_prose(sentences, result.name, vocabulary, evidence);
    read_table_scenarios(document, tables, vocabulary, evidence);
    add_mentions(document, declared, evidence);
    std::ranges::move(designed_signatures(document, tables, sentences, vocabulary),
                      std::back_inserter(designed));
  }
  drop_repeats(evidence.claims);
  reconcile(declared, designed, vocabulary, evidence);
}

const File* counterpart(const Tree& tree, const OperatorFolder& folder, const File& original) {
  const auto id =
      tree.find(folder.folder.empty() ? original.path : folder.folder + "/" + original.path);
  return id ? &tree.files[*id] : nullptr;
}

void compare_with_template(const Tree& tree, const OperatorFolder& folder,
                           const std::vector<File>& originals, const Vocabulary& vocabulary,
                           Operator& result) {
  const std::vector<std::string> editable = vocabulary.settings()["editable"].strings();
  for (const File& original : originals) {
    const File* file = counterpart(tree, folder, original);
    if (file == nullptr) {
      result.evidence.fact(result.anchor, "template_file", original.path, "missing");
      continue;
    }
    if (std::ranges::any_of(editable,
                            [&](auto& glob) { return matches_glob(original.path, glob); }))
      continue;
    if (!file->facts.details || !file->facts.details->has(Details::kLineDigests)) {
      result.evidence.unread(file->path, 1, "build", why_unread(*file, Details::kLineDigests));
      continue;
    }
    const std::vector<uint64_t>& ours = file->facts.details->line_digests;
    const std::vector<uint64_t>& theirs = original.facts.details->line_digests;
    const bool is_same = ours == theirs;
    const auto equal_lines = is_same ? 0 : std::ranges::mismatch(ours, theirs).in1 - ours.begin();
    const int line = std::min(1 + static_cast<int>(equal_lines), std::max(file->facts.lines, 1));
    result.evidence.fact({file->path, line, std::string(file_name(file->path)), "build"},
                         "template_file", original.path, is_same ? "unchanged" : "changed");
  }
}

Site anchor_of(const OperatorFolder& folder, const std::vector<Signature>& declared,
               const Evidence& evidence) {
  if (!declared.empty()) return declared.front().site;
  for (const std::string_view kind : {"api_entry", "part", "layer"}) {
    for (const Fact& fact : evidence.facts) {
      if (fact.kind == kind && fact.site.layer != "build") return fact.site;
    }
  }
  return {folder.files.front()->path, 1, "", ""};
}

Operator read_operator(const resolve::Context& context, const OperatorFolder& folder,
                       const Inputs& inputs, const Vocabulary& vocabulary) {
  Operator result;
  const Implementation code(context, folder, vocabulary, result.evidence);
  const std::vector<Signature> declared = declared_signatures(code, result.evidence);
  for (const auto read : {read_kernel, read_layers, read_host, read_lengths})
    read(code, result.evidence);
  result.anchor = anchor_of(folder, declared, result.evidence);
  result.name = declared.empty() ? std::string(file_name(folder.folder)) : result.anchor.symbol;
  if (result.anchor.symbol.empty()) result.anchor.symbol = file_name(result.anchor.path);

  read_designs(inputs.design ? std::vector{&*inputs.design} : folder.designs, declared,
               folder.has_framework, vocabulary, result);
  read_claimed_names(code, result.evidence);
  read_tests(folder, vocabulary, result.evidence);
  compare_with_template(context.tree, folder, inputs.template_files, vocabulary, result);
  return result;
}

void tabulate(const OperatorFolder& folder, const Operator& result, Rows& rows) {
  const size_t id =
      rows.add(table::OperatorFolder{.folder = folder.folder.empty() ? "." : folder.folder,
                                     .name = result.name,
                                     .has_framework = folder.has_framework,
                                     .path = result.anchor.path,
                                     .line = result.anchor.line,
                                     .symbol = result.anchor.symbol});
  for (const Claim& claim : result.evidence.claims) {
    rows.add(table::OperatorClaim{.operator_id = id,
                                  .kind = claim.kind,
                                  .subject = claim.subject,
                                  .value = claim.value,
                                  .qualifier = claim.qualifier,
                                  .slot = claim.slot,
                                  .is_firm = claim.is_firm,
                                  .path = claim.quote.path,
                                  .line = claim.quote.line,
                                  .text = claim.quote.text});
  }
  for (const Fact& fact : result.evidence.facts) {
    rows.add(table::OperatorFact{.operator_id = id,
                                 .kind = fact.kind,
                                 .subject = fact.subject,
                                 .value = fact.value,
                                 .qualifier = fact.qualifier,
                                 .slot = fact.slot,
                                 .layer = fact.site.layer,
                                 .path = fact.site.path,
                                 .line = fact.site.line,
                                 .symbol = fact.site.symbol});
  }
}

}  // namespace

std::vector<DetailRequest> details_needed(const Tree& tree,
                                          const std::vector<OperatorFolder>& folders,
                                          const Inputs& inputs) {
  std::vector<DetailRequest> requests;
  const auto ask = [&](const File* file, Details::Kind kind) {
    if (file != nullptr) requests.push_back({static_cast<FileId>(file - tree.files.data()), kind});
  };
  for (const OperatorFolder& folder : folders) {
    for (const auto& source : folder.sources) ask(source.first, Details::kOutline);
    for (const File* test : folder.tests) ask(test, Details::kTestText);
    for (const File* design : folder.designs) ask(design, Details::kBody);
    for (const File& original : inputs.template_files)
      ask(counterpart(tree, folder, original), Details::kLineDigests);
  }
  return requests;
}

std::vector<FileId> traces_needed(const Tree& tree, const std::vector<OperatorFolder>& folders) {
  std::vector<FileId> files;
  for (const OperatorFolder& folder : folders) {
    for (const auto& source : folder.sources)
      files.push_back(static_cast<FileId>(source.first - tree.files.data()));
  }
  std::ranges::sort(files);
  return files;
}

void read_operators(const resolve::Context& context, const std::vector<OperatorFolder>& folders,
                    const Inputs& inputs, Rows& rows) {
  if (folders.empty()) return;
  if (folders.size() > 1 && (inputs.design || !inputs.template_files.empty())) {
    throw Error(
        fmt::format("--design and --template are for one operator, and there are {}; name its "
                    "folder, such as {}",
                    folders.size(), folders.back().folder));
  }
  const Vocabulary vocabulary(context.config["conform"]);
  std::vector<Operator> operators(folders.size());
  context.workers.for_each(folders.size(), [&](size_t i) {
    operators[i] = read_operator(context, folders[i], inputs, vocabulary);
  });
  for (size_t i = 0; i < folders.size(); ++i) tabulate(folders[i], operators[i], rows);
}

}  // namespace assay::analyze::conform
