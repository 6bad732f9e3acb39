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

std::set<int> lines_that_declare(const SourceFile& file, std::string_view name) {
  std::set<int> lines;
  for (const Symbol& symbol : file.file().facts.cpp->symbols) {
    if (symbol.name == name) lines.insert(symbol.line);
  }
  return lines;
}

/// A call, or a use as a template, as in a graph of operations.
std::optional<Site> find_call(const Implementation& code, std::string_view layer,
                              std::string_view name) {
  for (const SourceFile* file : code.files_of(layer)) {
    if (!file->file().uses_identifier(name)) continue;
    const std::set<int> declarations = lines_that_declare(*file, name);
    for (const Token& token : file->code()) {
      if (!token.is(name) || !is_one_of(file->beside(&token, 1).text, {"(", "<", "<<<"})) continue;
      if (!declarations.contains(token.line)) return file->site(token.line);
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
  for (const In<Assignment>& definition : code.assignments_to(name)) {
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
  std::map<std::string_view, std::pair<Site, int>> fields;
  for (const SourceFile* file : code.files_of("kernel")) {
    const std::vector<Symbol>& symbols = file->file().facts.cpp->symbols;
    for (const Symbol& symbol : symbols) {
      if (symbol.kind != SymbolKind::kField || !attributes.contains(name_key(symbol.name)))
        continue;
      if (code.first_use("host", symbol.name)) fields[symbol.name].first = file->site(symbol.line);
    }
  }
  if (fields.empty()) return;
  for (const SourceFile* file : code.files_of("kernel")) {
    for (const Token& token : file->code()) {
      if (const auto field = fields.find(token.text); field != fields.end()) ++field->second.second;
    }
  }
  for (const auto& [name, field] : fields) {
    if (field.second == 1) evidence.fact(field.first, "idle_field", name);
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
