#include <algorithm>
#include <set>

#include "analyze/conform/code/readers.h"
#include "model/cpp_structure.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr std::string_view kLayers[] = {"kernel", "host", "api", "graph", "cpu"};

std::optional<In<Token>> find_marker(const Implementation& code, const Marker& marker,
                                     std::string_view layer) {
  for (const std::string& name : marker.names) {
    if (const auto use = code.first_use(layer, name)) return use;
  }
  for (const In<Token>& word : code.words(layer)) {
    if (marker.pattern.matches(word->text)) return word;
  }
  return std::nullopt;
}

void read_markers(const Implementation& code, Evidence& evidence) {
  for (const Marker& marker : code.vocabulary().markers()) {
    for (const std::string& layer : marker.layers) {
      if (const auto use = find_marker(code, marker, layer)) {
        evidence.fact(use->file->site((*use)->line), marker.fact, (*use)->text, marker.value);
      }
    }
  }
}

void read_named_types(const Implementation& code, std::string_view layer, Evidence& evidence) {
  const Vocabulary& vocabulary = code.vocabulary();
  std::set<std::string_view> seen;
  for (const In<Token>& word : code.words(layer)) {
    std::string_view dtype = vocabulary.dtype_enumerator(word->text);
    if (dtype.empty() && layer == "kernel" && vocabulary.is("kernel_types", word->text)) {
      dtype = vocabulary.dtype(word->text);
    }
    const std::string_view value = dtype.empty() ? vocabulary.format_enumerator(word->text) : dtype;
    if (value.empty() || !seen.insert(value).second) continue;
    evidence.fact(word.file->site(word->line), dtype.empty() ? "named_format" : "named_dtype",
                  word->text, value);
  }
}

/// An include of another operator's file hides a part of the layer. One of a missing file that
/// bears this operator's name breaks it.
void read_includes(const Implementation& code, const SourceFile& file, const StringSet& own_files,
                   Evidence& evidence) {
  const Vocabulary& vocabulary = code.vocabulary();
  for (const Include& include : file.file().facts.cpp->includes) {
    if (include.angled || own_files.contains(file_name(include.spelling))) continue;
    if (vocabulary.pattern("borrowed_include").matches(include.spelling) &&
        !vocabulary.pattern("utility_include").matches(include.spelling)) {
      evidence.fact(file.site(include.line), "borrowed", include.spelling);
    }
    if (vocabulary.pattern("project_include").matches(include.spelling)) {
      evidence.fact(file.site(include.line), "missing_include", include.spelling);
    }
  }
}

void read_api_parameters(const Implementation& code, const SourceFile& file, StringSet& seen,
                         Evidence& evidence) {
  for (const Symbol& symbol : file.file().facts.cpp->symbols) {
    if (!symbol.is_callable() || symbol.has(Symbol::kInternal)) continue;
    const bool is_entry = code.vocabulary().pattern("api_entry").matches(symbol.name);
    if (!is_entry && !is_header(file.file().path)) continue;
    if (is_entry && symbol.has(Symbol::kDefinition))
      evidence.fact(file.site(symbol.line), "api_entry", symbol.name);
    for (const std::string& name : symbol.parameters) {
      if (name.empty() || !seen.insert(name_key(name)).second) continue;
      evidence.fact(file.site(symbol.line), "api_parameter", name, name_key(name));
    }
  }
}

}  // namespace

void read_layers(const Implementation& code, Evidence& evidence) {
  read_markers(code, evidence);
  for (const std::string_view layer : kLayers) {
    if (code.words(layer).empty()) continue;
    const In<Token> first = code.words(layer).front();
    evidence.fact(first.file->site(first->line), "layer", "", layer);
    read_named_types(code, layer, evidence);
  }
  StringSet own_files;
  for (const File* file : code.folder().files) {
    const std::string_view path = code.folder().relative(file->path);
    if (layer_of(path, code.vocabulary().settings()) != "test") own_files.emplace(file_name(path));
    if (file->language == Language::kCMake && parent_folder(path).empty()) {
      evidence.fact({file->path, 1, "", "build"}, "part", path, "build file");
    }
  }
  StringSet api_parameters;
  for (const SourceFile& file : code.files()) {
    read_includes(code, file, own_files, evidence);
    if (file.layer() == "api") read_api_parameters(code, file, api_parameters, evidence);
  }
}

}  // namespace assay::analyze::conform
