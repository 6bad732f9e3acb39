#include "analyze/registrations/cells.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/bodies.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

constexpr int kLongestFallbackChain = 8;

/// The kind that the last word of most names says, as in BlurCalculator.
std::string_view kind_of_names(const std::vector<Registration*>& table,
                               const Vocabulary& vocabulary) {
  const auto is_kernel = [&](const Registration* row) {
    const Words words = name_words(plain_name(row->name));
    return words.size() > 1 && vocabulary.kind({words.back()}) == "kernel";
  };
  return table.size() > 1 && 2 * std::ranges::count_if(table, is_kernel) > std::ssize(table)
             ? "kernel"
             : "other";
}

/// `ReluImpl` where the macro's definition has `op##Impl`.
void paste_implementation(const resolve::MacroTable& macros, Registration& row) {
  const resolve::Definitions& definitions = macros.named(row.macro);
  if (definitions.empty() || !row.implementation.empty()) return;
  const resolve::PlacedMacro& macro = *definitions[0];
  for (size_t at = 2; at + 1 < macro.body.size(); ++at) {
    if (macro.body[at].is("##") && macro.parameter(macro.body[at - 1].text) == 0 &&
        is_one_of(macro.body[at - 2].text, {"<", "new"})) {
      row.implementation = row.name + std::string(macro.body[at + 1].text);
    }
  }
}

/// As in `return portable::Handle::create<Op>()`, in the file of another backend's table.
void find_forwarding(Survey& survey) {
  std::map<FileId, std::string_view> files;
  std::set<std::string_view> backends;
  for (const Registration& row : survey.rows) {
    const BackendFolders::Folder* folder = survey.folders.of(row.file);
    if (row.kind != "kernel" || row.idiom != "macro" || folder == nullptr ||
        folder->name != row.backend)
      continue;
    files[row.file] = row.macro;
    backends.insert(folder->name);
  }
  for (const auto& [file, macro] : files) {
    const SyntaxFacts& facts = survey.tree.files[file].facts;
    const resolve::Definitions& definitions = survey.macros.named(macro);
    const std::string& own = survey.folders.of(file)->name;
    for (const ShortBody& body : facts.macros->dispatch.short_bodies) {
      const std::string& name = facts.cpp->symbols[body.symbol].name;
      // It is the general case of the function that the macro specialises.
      if (definitions.empty() || last_name_part(body.effect.callee) != name ||
          std::ranges::count(definitions[0]->body, name, &MacroToken::text) == 0) {
        continue;
      }
      for (const std::string_view scope : split(body.effect.callee, ':')) {
        if (scope != own && backends.contains(scope)) survey.falls_back_to[own] = scope;
      }
    }
  }
}

std::string_view device_of_language(Language language) {
  switch (language) {
    case Language::kCuda:
      return "CUDA";
    case Language::kHip:
      return "HIP";
    case Language::kC:
    case Language::kCpp:
      return "CPU";
    default:
      return {};
  }
}

}  // namespace

void place_macro_rows(Survey& survey, const resolve::NameSet& folder_macros) {
  std::map<std::string_view, std::vector<Registration*>> tables;
  for (Registration& row : survey.rows) {
    if (is_frameworks_own(survey.tree.files[row.file])) tables[row.macro].push_back(&row);
  }
  for (auto& [macro, table] : tables) {
    const bool is_guess = table[0]->is_discovered;
    // Some uses of an operator's macro may name a backend, and so be kernels already.
    const auto declares = [](const Registration* row) { return row->kind == "operator"; };
    std::string kind = std::ranges::any_of(table, declares) ? "operator" : table[0]->kind;
    if (is_guess && kind == "other") {
      kind = folder_macros.contains(macro) ? "kernel" : kind_of_names(table, survey.vocabulary);
    }
    if (kind != "kernel" && !(is_guess && kind == "operator")) continue;
    if (is_guess || std::ranges::all_of(table, &std::string::empty, &Registration::backend))
      survey.folders.assign(table);
    for (Registration* row : table) {
      if (is_guess && (kind == "kernel" || !row->backend.empty())) row->kind = "kernel";
      if (folder_macros.contains(macro)) paste_implementation(survey.macros, *row);
    }
  }
  // A profile's rows stay wherever they are, but a guess is made only about the framework.
  std::erase_if(survey.rows, [&](const Registration& row) {
    const bool is_kernel = row.kind == "kernel" || folder_macros.contains(row.macro);
    return row.is_discovered && is_kernel && !is_frameworks_own(survey.tree.files[row.file]);
  });
}

void name_devices(Survey& survey, const config::Setting& aliases) {
  // Of spellings that differ in case, the first in order stands for all.
  StringMap<std::string> spellings;
  StringSet placed_macros;
  for (Registration& row : survey.rows) {
    row.device = survey.vocabulary.device_of(row.backend, aliases);
    if (row.device.empty()) continue;
    std::string& spelling = spellings.try_emplace(to_lower(row.device), row.device).first->second;
    spelling = std::min(spelling, row.device);
    if (row.kind == "kernel") placed_macros.insert(row.macro);
  }
  for (Registration& row : survey.rows) {
    if (!row.device.empty()) {
      row.device = spellings[to_lower(row.device)];
      continue;
    }
    if (row.kind != "kernel" && row.kind != "stub") continue;
    // Where no kernel of its kind names a device, the compiler of its file does.
    const std::string_view device = device_of_language(survey.tree.files[row.file].language);
    const bool is_told =
        row.idiom == "macro" ? placed_macros.empty() : !placed_macros.contains(row.macro);
    if (is_told || (device != "CPU" && row.is_discovered))
      row.device = survey.vocabulary.device_of(device, aliases);
  }
}

void add_fallbacks(Survey& survey) {
  find_forwarding(survey);
  std::map<std::string_view, std::map<std::string_view, const Registration*>> kernels;
  for (const Registration& row : survey.rows) {
    if (is_one_of(row.kind, {"kernel", "stub"})) kernels[row.backend].try_emplace(row.name, &row);
  }
  std::vector<Registration> added;
  for (const auto& [backend, own] : kernels) {
    std::set<std::string_view> taken;
    auto next = survey.falls_back_to.find(backend);
    for (int hop = 0; hop < kLongestFallbackChain && next != survey.falls_back_to.end(); ++hop) {
      const auto other = kernels.find(next->second);
      if (other == kernels.end()) break;
      for (const auto& [name, row] : other->second) {
        if (own.contains(name) || !taken.insert(name).second || row->kind != "kernel") continue;
        Registration& fallback = added.emplace_back(*row);
        fallback.kind = "fallback";
        fallback.backend = backend;
      }
      next = survey.falls_back_to.find(next->second);
    }
  }
  std::ranges::move(added, std::back_inserter(survey.rows));
}

}  // namespace assay::analyze
