#include "scan/build_pass.h"

#include <algorithm>

#include "analyze/dependencies/dependency_observer.h"
#include "model/all_syntax.h"
#include "resolve/build/build_facts.h"
#include "store/packing.h"
#include "support/text.h"

namespace assay::scan {
namespace {

/// All that the pass gets to see of a tree, so that nothing else can make a result stale. An edit
/// of C++ or Python seldom changes any of it.
Tree build_inputs(const Tree& tree) {
  Tree inputs = tree;
  for (File& file : inputs.files) {
    file.blob.clear();
    file.facts = {.text = file.facts.text,
                  .manifest = file.facts.manifest,
                  .starlark = file.facts.starlark,
                  .cmake = file.facts.cmake};
  }
  return inputs;
}

uint64_t digest_of(const Tree& inputs, const std::string& settings) {
  store::Writer writer(store::Numbers::kShort);
  writer(settings, inputs.subfolder, inputs.outside_paths);
  for (const Gitlink& gitlink : inputs.gitlinks) writer(gitlink.path, gitlink.commit);
  uint64_t digest = hash64(writer.bytes());
  const auto add = [&](const auto& part) {
    writer(part != nullptr);
    if (part) writer(*part);
  };
  for (const File& file : inputs.files) {
    writer.clear();
    writer(file.path, file.language, file.role, file.purpose, file.role_reason, file.purpose_reason,
           file.copy_root, file.module);
    add(file.facts.text);
    add(file.facts.manifest);
    add(file.facts.starlark);
    add(file.facts.cmake);
    digest = hash64(writer.bytes(), digest);
  }
  return digest;
}

/// Those of the names that some C-family file uses.
StringSet used_in_code(const Tree& tree, const StringSet& names) {
  StringSet used;
  if (names.empty()) return used;
  // A file's identifiers are sorted, and most come after any name in upper case.
  const std::string& last = *std::ranges::max_element(names);
  for (const File& file : tree.files) {
    std::string_view rest = file.facts.cpp ? file.facts.cpp->identifiers : std::string_view();
    for (size_t end = 0; (end = rest.find(' ')) != std::string_view::npos;) {
      const std::string_view identifier = rest.substr(0, end);
      if (identifier > last) break;
      if (names.contains(identifier)) used.emplace(identifier);
      rest.remove_prefix(end + 1);
    }
  }
  return used;
}

struct BuildResult {
  uint64_t inputs = 0;
  /// The one question that the pass asks about code, and its answer.
  StringSet sought;
  StringSet used;
  resolve::BuildFacts facts;
  Rows rows;

  void transfer(auto& archive) {
    archive(inputs, sought, used, facts);
    store::transfer_rows(archive, rows);
  }
};

std::optional<BuildResult> unpack_result(std::string_view bytes) {
  BuildResult result;
  if (!store::unpack(bytes, [&](auto& reader) { result.transfer(reader); })) return std::nullopt;
  return result;
}

std::string evaluate_build(const analyze::Context& whole, const Tree& inputs, uint64_t digest) {
  const Stage stage(whole.progress, "evaluating the build");
  analyze::Context context{{inputs, whole.config, whole.workers, whole.progress}};
  context.remote = whole.remote;
  context.advisories = whole.advisories;
  BuildResult result{.inputs = digest};
  const auto search = [&](const StringSet& names) {
    result.sought = names;
    return result.used = used_in_code(whole.tree, names);
  };
  result.facts =
      resolve::resolve_build(inputs, *analyze::observe_dependencies(context), search, result.rows);
  return store::pack([&](auto& writer) { result.transfer(writer); });
}

}  // namespace

void run_build_pass(analyze::Context& context, BuildCache& cache, Rows& rows) {
  const Tree inputs = build_inputs(context.tree);
  const uint64_t digest = digest_of(inputs, cache.settings);
  std::optional<BuildResult> result = unpack_result(cache.bytes);
  cache.is_new = !result || result->inputs != digest ||
                 result->used != used_in_code(context.tree, result->sought);
  if (cache.is_new) {
    // Read back, so that a cold and a warm scan go on from the same state.
    cache.bytes = evaluate_build(context, inputs, digest);
    result = unpack_result(cache.bytes);
  }
  context.build = std::make_shared<resolve::BuildFacts>(std::move(result.value().facts));
  rows = std::move(result.value().rows);
}

}  // namespace assay::scan
