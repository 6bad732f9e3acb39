// Drives the parsers of one target, named by the variable ASSAY_FUZZ, and the passes behind them.
// An input is a tree in memory, written as in a .case file: `--- file PATH` starts each file.

#include <cstdlib>
#include <map>
#include <stdexcept>

#include "analyze/advisories/advisory.h"
#include "analyze/conform/design/claims_block.h"
#include "analyze/conform/design/parameter_tables.h"
#include "analyze/conform/design/prose.h"
#include "analyze/conform/operators.h"
#include "analyze/dependencies/dependency_observer.h"
#include "analyze/passes.h"
#include "assay/error.h"
#include "config/config.h"
#include "extract/details/extract_details.h"
#include "extract/extract_blob.h"
#include "git/mailmap.h"
#include "history/message.h"
#include "resolve/build/build_facts.h"
#include "resolve/layout/layout.h"
#include "resolve/names/lookup.h"
#include "resolve/passes.h"
#include "rules/rule.h"
#include "scan/tree_passes.h"
#include "store/syntax_codec.h"
#include "support/path.h"
#include "support/text.h"

namespace assay {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;
using Pass = std::function<void(analyze::Context&, Rows&)>;

Files split_files(std::string_view input, std::string path) {
  constexpr std::string_view kMarker = "--- file ";
  Files files;
  for (const std::string_view line : split(input, '\n')) {
    if (line.starts_with(kMarker)) {
      const std::string named = resolve_path("", line.substr(kMarker.size())).value_or("");
      if (!named.empty()) path = named;
      files[path].clear();
    } else if (const auto [file, is_new] = files.try_emplace(path, line); !is_new) {
      file->second.append(file->second.empty() ? "" : "\n").append(line);
    }
  }
  return files;
}

/// The facts pass through the cache's codec, which must give back what it was given.
SyntaxFacts facts_of(const extract::Blob& blob) {
  SyntaxFacts facts = extract::extract_blobs({&blob, 1}).front();
  store::tabulate(facts);
  constexpr size_t kOneIn = 4;  // It takes longer than parsing.
  if (blob.bytes.size() % kOneIn != 0) return facts;
  const std::string bytes = store::encode(facts);
  SyntaxFacts decoded = store::decode(bytes).value();
  if (store::encode(decoded) != bytes) throw std::logic_error("the cache changed the facts");
  return decoded;
}

Tree tree_of(const Files& files) {
  Tree tree;
  for (const auto& [path, text] : files) {
    const Language language = language_of(path);
    tree.files.push_back({.path = path,
                          .blob = path,
                          .language = language,
                          .facts = facts_of({language, text, format_of(path)})});
    for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
      tree.folders.emplace(folder);
    }
  }
  return tree;
}

/// Indexing the whole catalogues of libraries and licences would take most of each input's time.
config::Config with_few_libraries(config::Config config) {
  constexpr size_t kEntries = 2;
  for (config::Setting& setting : config.root.items) {
    if (is_one_of(setting.key, {"library", "license"}) && setting.items.size() > kEntries)
      setting.items.resize(kEntries);
  }
  return config;
}

const config::Config& fixed_config() {
  static const config::Config config = with_few_libraries(config::configure(
      {}, config::parse_config("profiles = { paddle = true, ascend-c = true }", "fuzz")));
  return config;
}

/// Spares a parser's target the layout, which the target `tree` runs.
Tree with_plain_roles(Tree tree) {
  for (File& file : tree.files) {
    file.role = file.facts.document ? Role::kDoc : Role::kSource;
    if (file.facts.cmake || file.facts.starlark) file.role = Role::kBuild;
    if (contains(file.path, "test")) file.role = Role::kTest;
    file.module = ".";
  }
  return tree;
}

void run_passes(const Tree& tree, const config::Config& config,
                std::initializer_list<Pass> passes) {
  const Workers one(1);
  Progress quiet;
  analyze::Context context{{tree, config, one, quiet}};
  const size_t files = tree.files.size();
  context.build = std::make_shared<resolve::BuildFacts>(
      resolve::BuildFacts{.mentions = std::vector<resolve::BuildMention>(files)});
  Rows rows;
  for (const Pass& pass : passes) pass(context, rows);
}

/// What a user writes may be refused with a message.
void allowing_refusal(const auto& work) {
  try {
    work();
  } catch (const Error&) {
    return;
  }
}

void run_passes(const Files& files, std::initializer_list<Pass> passes) {
  run_passes(with_plain_roles(tree_of(files)), fixed_config(), passes);
}

void trace_all(analyze::Context& context, Rows& /*rows*/) {
  resolve::resolve_symbols(context, resolve::parsed_files(context.tree));
}

void fuzz_cpp(const Files& files) {
  run_passes(files, {resolve::resolve_python, resolve::resolve_includes, resolve::list_declarations,
                     trace_all, resolve::list_references, analyze::analyze_registrations});
}

void fuzz_build(const Files& files) {
  run_passes(files, {[](analyze::Context& context, Rows& rows) {
               resolve::resolve_build(
                   context.tree, *analyze::observe_dependencies(context),
                   [](const StringSet&) { return StringSet(); }, rows);
             }});
}

void fuzz_python(const Files& files) { run_passes(files, {resolve::resolve_python}); }

void fuzz_yaml(const Files& files) { tree_of(files); }

/// Calls the design's readers itself, since read_operators compiles a vocabulary each time.
void fuzz_documents(const Files& files) {
  run_passes(files, {resolve::resolve_python, resolve::resolve_includes, resolve::list_declarations,
                     trace_all, analyze::analyze_docs});
  static const analyze::conform::Vocabulary vocabulary(fixed_config()["conform"]);
  for (const auto& [path, text] : files) {
    analyze::conform::Evidence evidence;
    const analyze::conform::DesignDocument design = {
        extract::extract_details({{Language::kMarkdown, text, Details::kBody}}).front().body, path};
    const auto tables = analyze::conform::parameter_tables(design, vocabulary);
    const auto sentences = analyze::conform::sentences_of(design, tables, vocabulary);
    analyze::conform::read_claims_blocks(design, vocabulary, evidence);
    analyze::conform::read_prose(sentences, "Scale", vocabulary, evidence);
    analyze::conform::read_table_scenarios(design, tables, vocabulary, evidence);
    analyze::conform::reconcile(
        {}, analyze::conform::designed_signatures(design, tables, sentences, vocabulary),
        vocabulary, evidence);
  }
}

/// The small formats: each file is read as all of them.
void fuzz_settings(const Files& files) {
  for (const auto& file : files) {
    allowing_refusal([&] {
      constexpr size_t kOneIn = 64;  // Merging copies the whole catalogue.
      const config::Setting settings = config::parse_config(file.second, file.first);
      if (hash64(file.second) % kOneIn == 0) config::configure({}, settings);
    });
    allowing_refusal([&] { rules::parse_rule(file.second, file.first); });
    history::read_message(file.second, /*is_merge=*/false);
    std::vector<git::Signature> people = {{"ann", "ann@example.org"}, {"", ""}};
    git::apply_mailmap(file.second, people);
  }
}

void fuzz_advisories(const Files& files) {
  analyze::Advisories advisories;
  for (const auto& [path, text] : files)
    analyze::read_records(path, text, [](std::string_view) { return true; }, advisories);
}

void fuzz_tree(const Files& files) {
  Tree tree = tree_of(files);
  for (File& file : tree.files) {
    const extract::DetailedBlob blob{file.language, files.at(file.path), Details::kAll};
    file.facts.details = std::make_shared<Details>(extract::extract_details({blob}).front());
  }
  const auto link_all = [&](const config::Setting& settings) {
    const config::Config config = with_few_libraries(config::configure(tree, settings));
    resolve::assign_layout(tree, config);
    run_passes(
        tree, config, {[](analyze::Context& context, Rows& rows) {
          scan::BuildCache none;
          scan::run_tree_passes(context, none, resolve::parsed_files(context.tree),
                                [](const Rows&) {});
          analyze::conform::read_operators(
              context,
              analyze::conform::find_operators(context.tree, context.config["conform"], false), {},
              rows);
        }});
  };
  if (const auto settings = files.find("assay.toml"); settings != files.end()) {
    allowing_refusal([&] { link_all(config::parse_config(settings->second, "assay.toml")); });
  } else {
    link_all({});
  }
}

struct Target {
  const char* first_path;  ///< Of the text before any marker, so that a plain file is an input too.
  void (*run)(const Files&);
  bool reads_cpp =
      false;  ///< Any other would spend most of its time in libclang, once it found it.
};

Target chosen_target() {
  const std::map<std::string_view, Target> targets = {
      {"cpp", {"src/op.cc", fuzz_cpp, true}},
      {"cmake", {"CMakeLists.txt", fuzz_build}},
      {"python", {"test_op.py", fuzz_python}},
      {"markdown", {"README.md", fuzz_documents}},
      {"yaml", {"yaml/ops.yaml", fuzz_yaml}},
      {"settings", {"assay.toml", fuzz_settings}},
      {"advisories", {"records.json", fuzz_advisories}},
      {"tree", {"op_kernel/op.cpp", fuzz_tree, true}}};
  const char* name = std::getenv("ASSAY_FUZZ");
  const auto target = targets.find(name != nullptr ? name : "");
  if (target == targets.end()) throw Error("ASSAY_FUZZ names no target of docs/robustness.md");
  return target->second;
}

}  // namespace
}  // namespace assay

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const assay::Target target = assay::chosen_target();
  auto files = assay::split_files({reinterpret_cast<const char*>(data), size}, target.first_path);
  std::erase_if(files, [](const auto& file) {
    return !target.reads_cpp && assay::is_c_family(assay::language_of(file.first));
  });
  target.run(files);
  return 0;
}
