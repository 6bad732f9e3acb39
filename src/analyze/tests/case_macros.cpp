#include "analyze/tests/case_macros.h"

#include <algorithm>

#include "analyze/tests/cpp_bodies.h"
#include "assay/error.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

/// Whether it declares something and then opens a function, as a macro that registers a body does.
bool registers_body(const resolve::Macro& macro) {
  const resolve::MacroTokens& body = macro.body;
  return std::ranges::count(body, ";", &MacroToken::text) > 0 &&
         is_one_of(body.back().text, {")", "const", "override", "noexcept"});
}

Expansion heads_in(resolve::TokenSpan tokens, const MacroUse& use, const resolve::NameSet& known) {
  Expansion expansion{.line = use.line, .wrapper = use.name};
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (!known.contains(tokens[at].text) || !resolve::opens_at(tokens, at + 1, "(")) continue;
    const resolve::TokenSpan arguments = resolve::inside(tokens, at + 1);
    MacroBody head{.line = use.line,
                   .end_line = use.line,
                   .macro = std::string(tokens[at].text),
                   .guard = use.guard};
    for (const resolve::TokenSpan argument : resolve::split_call(arguments)) {
      const bool is_title = !argument.empty() && argument[0].text.starts_with('"');
      head.arguments.push_back(is_title ? resolve::first_literal(argument)
                                        : resolve::spelling(argument));
    }
    expansion.heads.push_back(std::move(head));
    at += arguments.size() + 2;
    expansion.ends_in_head = at + 1 >= tokens.size();
  }
  return expansion;
}

}  // namespace

CaseMacros::CaseMacros(const Linker& linker) : linker_(linker) {
  for (const config::Setting& form : linker.vocabulary["case"].items) {
    const config::Setting& macros = form["macros"];
    if (!macros.text.empty()) known_.insert(macros.text);
    for (const config::Setting& macro : macros.items) known_.insert(macro.text);
  }
  leading_ = linker.macros.leading_to(known_);
}

std::vector<Expansion> CaseMacros::expand_wrappers(FileId file) const {
  const SyntaxFacts& facts = linker_.tree.files[file].facts;
  resolve::FileMacros macros(linker_.context, linker_.macros, file);
  const MacroUse* current = nullptr;
  resolve::Expander expander([&](std::string_view name) -> resolve::Meaning {
    // Assertions expand to much, and to no test.
    if (known_.contains(name) || linker_.macros.named(name).empty() ||
        (!leading_.contains(name) && is_diagnostic_name(name))) {
      return {};
    }
    const resolve::Definitions found =
        macros.in_force(name, current->line, facts.cpp->guards[current->guard]);
    return {.macro = found.empty() ? nullptr : found.front()};
  });
  std::vector<Expansion> expansions;
  for (const MacroUse& use : facts.macros->uses) {
    if (use.scope != MacroUse::Scope::kNamespace || use.variants.empty() ||
        !leading_.contains(use.name) || known_.contains(use.name) ||
        facts.cpp->guards[use.guard] == "0") {
      continue;
    }
    current = &use;
    try {
      Expansion expansion = heads_in(expander.expand(unpack_tokens(use.variants[0])), use, known_);
      if (!expansion.heads.empty()) expansions.push_back(std::move(expansion));
    } catch (const Error&) {
      continue;  // A body that follows it is still a test of the project's own harness.
    }
  }
  return expansions;
}

bool CaseMacros::is_own_case(std::string_view name) const {
  if (contains(name, "TEST") || names_test(name) || leading_.contains(name)) return true;
  return std::ranges::any_of(linker_.macros.named(name), [&](const resolve::PlacedMacro* macro) {
    const File& file = linker_.tree.files[macro->file];
    return serves_tests(file) && file.purpose != Purpose::kBenchmark && registers_body(*macro);
  });
}

}  // namespace assay::analyze::tests
