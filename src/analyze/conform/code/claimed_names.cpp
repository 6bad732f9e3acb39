#include <algorithm>
#include <map>
#include <set>

#include "analyze/conform/code/readers.h"
#include "model/cpp_structure.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr std::string_view kLayersBySearchOrder[] = {"kernel", "host", "cpu", "api", "graph"};

/// Whether it is a variable before `<`, and so no template.
bool is_compared(const SourceFile& file, const Token& name) {
  const Meanings meant = file.meanings(name);
  return file.beside(&name, 1).is("<") && !meant.empty() &&
         meant.front().role != resolve::TracedName::Role::kOther;
}

/// A call, or a use as a template, as in a graph of operations.
std::optional<Site> find_call(const Implementation& code, std::string_view layer,
                              std::string_view name) {
  for (const SourceFile* file : code.files_of(layer)) {
    if (!file->file().uses_identifier(name)) continue;
    for (const Token& token : file->code()) {
      if (!token.is(name) || !is_one_of(file->beside(&token, 1).text, {"(", "<", "<<<"})) continue;
      if (!file->declares(token) && !is_compared(*file, token)) return file->site(token.line);
    }
    for (const Outline::Directive& directive : file->directives) {
      if (directive.is_definition && has_token(directive.operands, name))
        return file->site(directive.line);
    }
  }
  return std::nullopt;
}

void look_up_name(const Implementation& code, std::string_view name, Evidence& evidence) {
  for (const std::string_view layer : kLayersBySearchOrder) {
    const auto use = code.first_use(layer, name);
    if (!use) continue;
    evidence.fact(use->file->site((*use)->line), "name", name, "exact");
    if (const auto call = find_call(code, layer, name)) evidence.fact(*call, "call", name);
  }
  for (const std::string_view layer : kLayersBySearchOrder) {
    const auto& words = code.words(layer);
    const auto longer = std::ranges::find_if(words, [&](const In<Token>& word) {
      return word->text != name && contains(word->text, name);
    });
    if (longer == words.end()) continue;
    evidence.fact(longer->file->site((*longer)->line), "name", name, "within").qualifier =
        (*longer)->text;
    break;
  }
  for (const File* file : code.folder().files) {
    const std::string_view layer =
        layer_of(code.folder().relative(file->path), code.vocabulary().settings());
    if ((layer == "test" || layer == "example") && file->uses_identifier(name)) {
      evidence.fact({file->path, 1, "", std::string(layer)}, "name", name, "exact");
      break;
    }
  }
}

void look_up_constant(const Implementation& code, std::string_view name, Evidence& evidence) {
  for (const In<Assignment>& definition : code.assignments_named(name)) {
    if (!definition->is_constant) continue;
    const auto value = code.evaluate(definition->value, *definition.file);
    Site site = definition.file->site(definition->name->line);
    site.symbol = name;
    evidence.fact(site, "constant", name, value ? format_number(*value) : std::string(kOpenList));
  }
}

/// A test is claimed by its file's path, or in a claims block also by its name.
void look_up_test(const Implementation& code, std::string_view name, Evidence& evidence) {
  for (const File* file : code.folder().files) {
    if (file_name(file->path) != file_name(name) && !file->uses_identifier(name)) continue;
    evidence.fact({file->path, 1, std::string(file_name(name)), "test"}, "test", name);
    return;
  }
}

/// Fields of the tiling data that are named after an attribute, and that the kernel never uses.
void find_idle_fields(const Implementation& code, Evidence& evidence) {
  StringSet attributes;
  for (const Fact& fact : evidence.facts) {
    if (fact.kind == "parameter" && fact.value == "attribute")
      attributes.insert(name_key(fact.subject));
  }
  std::map<std::string_view, std::vector<In<Token>>> fields;
  const std::vector<const SourceFile*> files = code.files_of("kernel");
  for (const SourceFile* file : files) {
    for (const Symbol& symbol : file->file().facts.cpp->symbols) {
      if (symbol.kind == SymbolKind::kField && attributes.contains(name_key(symbol.name)) &&
          code.first_use("host", symbol.name)) {
        fields.try_emplace(symbol.name);
      }
    }
  }
  if (fields.empty()) return;
  // A kernel may read the data through a copy of its struct, so any field of the name counts.
  for (const SourceFile* file : files) {
    for (const Token& token : file->code()) {
      const auto field = fields.find(token.text);
      if (field == fields.end()) continue;
      const Meanings meant = file->meanings(token);
      if (meant.empty() || !meant.front().is_local()) field->second.push_back({file, &token});
    }
  }
  for (const auto& [name, tokens] : fields) {
    if (tokens.size() == 1)
      evidence.fact(tokens[0].file->site(tokens[0]->line), "idle_field", name);
  }
}

}  // namespace

void read_claimed_names(const Implementation& code, Evidence& evidence) {
  find_idle_fields(code, evidence);
  std::set<std::string> names;
  for (const Claim& claim : evidence.claims) {
    if (claim.kind == "test") look_up_test(code, claim.subject, evidence);
    if (claim.kind == "constant") look_up_constant(code, claim.subject, evidence);
    if (is_one_of(claim.kind, {"requires", "forbids", "function", "constant"}))
      names.insert(claim.subject);
  }
  for (const std::string& name : names) look_up_name(code, name, evidence);
}

}  // namespace assay::analyze::conform
