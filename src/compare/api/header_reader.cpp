#include "compare/api/header_reader.h"

#include <algorithm>

#include <re2/re2.h>

#include "compare/api/macro_expansion.h"
#include "compare/api/outline_facts.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kHeadersInBatch = 64;
constexpr size_t kMostTemplateBytes = size_t{8} << 20;

/// With a name for each placeholder, and a macro for each `#cmakedefine`.
std::string filled_template(std::string text) {
  static const RE2 placeholder(R"(@(\w+)@|\$\{(\w+)\})", RE2::Latin1);
  static const RE2 option(R"((#[ \t]*)cmakedefine(?:01)?\b)", RE2::Latin1);
  static const RE2 whole_line(R"((?m)^[ \t]*@\w+@[ \t\r]*$)", RE2::Latin1);
  if (text.size() > kMostTemplateBytes) return {};
  RE2::GlobalReplace(&text, whole_line, "");
  RE2::GlobalReplace(&text, placeholder, R"(\1\2)");
  RE2::GlobalReplace(&text, option, R"(\1define)");
  return text;
}

resolve::IncludeGraph graph_of(const HeaderSet& headers) {
  StringMap<FileId> ids;
  for (const auto& [path, header] : headers.reached) ids.emplace(path, ids.size());
  resolve::IncludeGraph graph;
  graph.includes.resize(ids.size());
  graph.included_by.resize(ids.size());
  for (const auto& [path, header] : headers.reached) {
    for (const std::string& target : header.includes) {
      graph.includes[ids.at(path)].push_back({.target = ids.at(target)});
      graph.included_by[ids.at(target)].push_back(ids.at(path));
    }
  }
  return graph;
}

/// Those on a macro's line that the header does not spell out.
std::map<size_t, std::string> find_declaring_macros(const CppStructure& written,
                                                    const CppStructure& expanded,
                                                    const std::map<int, std::string>& macros) {
  std::set<std::pair<int, std::string_view>> spelled;
  for (const Symbol& symbol : written.symbols) spelled.emplace(symbol.line, symbol.name);
  std::map<size_t, std::string> found;
  for (size_t at = 0; at < expanded.symbols.size(); ++at) {
    const Symbol& symbol = expanded.symbols[at];
    const auto macro = macros.find(symbol.line);
    if (macro != macros.end() && !spelled.contains({symbol.line, symbol.name}))
      found.emplace(at, macro->second);
  }
  return found;
}

StringSet unexpanded_names(const extract::HeaderFacts& header) {
  StringSet names;
  for (const Token& token : header.outline) {
    if (token.kind == TokenKind::kIdentifier && is_macro_case(token.text))
      names.emplace(token.text);
  }
  return names;
}

}  // namespace

struct HeaderReader::Parsed {
  std::string text;
  extract::HeaderFacts facts;
};

const HeaderReader::Parsed& HeaderReader::want(const std::string& key,
                                               const std::function<std::string()>& text) {
  std::shared_ptr<Parsed>& parsed = current_[key];
  if (const auto old = earlier_.find(key); old != earlier_.end()) parsed = old->second;
  if (!parsed) {
    parsed = std::make_shared<Parsed>(Parsed{.text = text()});
    pending_.push_back(parsed.get());
  }
  return *parsed;
}

void HeaderReader::parse_pending() {
  for (size_t first = 0; first < pending_.size(); first += kHeadersInBatch) {
    std::vector<std::string_view> sources;
    for (size_t at = first; at < std::min(pending_.size(), first + kHeadersInBatch); ++at)
      sources.push_back(pending_[at]->text);
    size_t at = first;
    for (extract::HeaderFacts& facts : extract::extract_headers(sources))
      pending_[at++]->facts = std::move(facts);
  }
  pending_.clear();
}

ReadHeaders HeaderReader::read(const HeaderSet& headers, const git::Source& source) {
  earlier_ = std::exchange(current_, {});
  ReadHeaders result;
  std::vector<File>& files = result.tree.files;
  std::vector<const Parsed*> written;
  for (const auto& entry : headers.reached) {
    const std::string& path = entry.first;
    const auto output = headers.outputs.find(path);
    const bool is_template = output != headers.outputs.end();
    files.push_back({.path = is_template ? output->second : path});
    result.notes.push_back({.path = path});
    written.push_back(&want(entry.second.blob + (is_template ? ".in" : ""), [&] {
      if (entry.second.blob.empty()) return std::string();
      std::string text(without_bom(source.read(*source.find(path)).bytes));
      return is_template ? filled_template(std::move(text)) : text;
    }));
  }
  parse_pending();
  for (FileId id = 0; id < files.size(); ++id) files[id].facts = written[id]->facts.syntax;

  const resolve::MacroTable table(result.tree);
  const resolve::IncludeGraph graph = graph_of(headers);
  std::vector<const Parsed*> expanded = written;
  std::vector<std::map<int, std::string>> macros(files.size());
  for (FileId id = 0; id < files.size(); ++id) {
    if (!files[id].facts.cpp) continue;
    Expansion expansion = expand_declarations(written[id]->text, written[id]->facts, table,
                                              {result.tree, graph, table, id});
    if (expansion.text.empty()) continue;
    expanded[id] = &want(hex_digest(expansion.text), [&] { return std::move(expansion.text); });
    macros[id] = std::move(expansion.macros);
  }
  parse_pending();
  for (FileId id = 0; id < files.size(); ++id) {
    // As when only one of two macros that open and close a scope is known.
    if (expanded[id]->facts.syntax.status > files[id].facts.status) expanded[id] = written[id];
    result.notes[id].unexpanded = unexpanded_names(expanded[id]->facts);
    result.notes[id].usings = expanded[id]->facts.usings;
    result.notes[id].scoped_enums = scoped_enums_of(expanded[id]->facts.outline);
    if (files[id].facts.cpp) result.notes[id].friends = friends_of(expanded[id]->facts);
    if (expanded[id] == written[id]) continue;
    const SyntaxFacts& facts = expanded[id]->facts.syntax;
    result.notes[id].declaring_macros =
        find_declaring_macros(*files[id].facts.cpp, *facts.cpp, macros[id]);
    files[id].facts = facts;
  }
  earlier_.clear();
  return result;
}

}  // namespace assay::compare
