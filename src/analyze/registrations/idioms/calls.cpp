// Calls such as `registry.Add(kRelu, new ReluCreator)` and `registerKernel<Relu>({"relu"})`.

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/bodies.h"
#include "analyze/registrations/guessed_fields.h"
#include "analyze/registrations/idioms/call_arguments.h"
#include "analyze/registrations/idioms/survey.h"
#include "analyze/registrations/schemes.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

struct CallTable {
  std::vector<Registration> rows;
  std::map<std::string_view, size_t> votes;  ///< For the kind that the names around it say.
  size_t templates = 0;                      ///< Rows that instantiate their implementation.

  std::string_view kind() const {
    const auto best = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
    return best != votes.end() && 2 * best->second > rows.size() ? best->first : "";
  }
};

class CallReader {
 public:
  explicit CallReader(Survey& survey) : survey_(survey), vocabulary_(survey.vocabulary) {
    for (const Registration& row : survey.rows) taken_.emplace(row.file, row.line);
    for (const File& file : survey.tree.files) {
      if (!file.facts.cpp) continue;
      for (const Symbol& symbol : file.facts.cpp->symbols) {
        if (symbol.kind == SymbolKind::kFunction) functions_.insert(symbol.name);
        if (symbol.kind == SymbolKind::kEnumerator) enumerators_.insert(symbol.name);
      }
    }
  }

  /// Before any call is read: notes those that start with two strings.
  void count_strings(const KeyedCall& site) {
    const resolve::MacroTokens tokens = unpack_tokens(site.tokens);
    const resolve::TokenSpan call(std::ranges::find(tokens, "(", &MacroToken::text), tokens.end());
    if (call.size() < 4 || !resolve::is_literal(call[1]) || !resolve::is_literal(call[3])) return;
    auto& [firsts, seconds] = strings_[std::string(tokens[0].text)];
    firsts.emplace(call[1].text);
    seconds.emplace(call[3].text);
  }

  void read(FileId file, const KeyedCall& site) {
    const resolve::MacroTokens tokens = unpack_tokens(site.tokens);
    if (resolve::opens_at(tokens, 1, "[")) return;
    const std::string_view callee = tokens[0].text;
    if (taken_.contains({file, site.line}) || !survey_.macros.named(callee).empty()) return;
    const bool is_template = resolve::opens_at(tokens, 1, "<");
    const auto open = std::ranges::find(tokens, "(", &MacroToken::text);
    if (open == tokens.end() || (is_template && !(open - 1)->text.ends_with('>'))) return;
    const resolve::MacroCall call =
        resolve::read_call(tokens, static_cast<size_t>(open - tokens.begin()) - 1);
    const SyntaxFacts& facts = survey_.tree.files[file].facts;

    Registration row = survey_.start("call", callee, file, site.line);
    row.guard = facts.cpp->guards[site.guard];
    if (is_template)
      read_template_arguments(resolve::split_call(resolve::inside(tokens, 1)), vocabulary_, row);
    const std::string_view function =
        site.function < 0 ? "" : std::string_view(facts.cpp->symbols[site.function].name);
    std::vector<std::string> keys =
        read_call_arguments(call, key_position(callee), vocabulary_, row);
    if (keys.size() == 1 && is_callback(call, keys[0])) keys = key_in_name(function, row);
    const Chain chain = read_chain(call, vocabulary_);
    const bool binds = is_template || call.arguments.size() > 1 || !chain.backends.empty();
    if (keys.empty() || (!binds && row.is_discovered)) return;
    for (const std::string& dtype : chain.dtypes) add_dtype(row, dtype);
    for (const std::string_view name : {callee, std::string_view(site.receiver)}) {
      if (row.backend.empty()) row.backend = vocabulary_.backend_among(name_words(name));
    }

    const std::string_view kind = kind_of(callee, {site.receiver, keys[0], function});
    CallTable& table = table_of(row, kind, function);
    for (const std::string& key : keys) {
      row.name = resolve_constant(key, facts.macros->constants);
      for (Registration& one : on_each_backend(row, chain.backends)) {
        table.rows.push_back(std::move(one));
        ++table.votes[kind];
        table.templates += is_template ? 1 : 0;
      }
    }
  }

  void finish() {
    const resolve::NameSet homes = homes_of_functions();
    const auto is_at_home = [&](const Registration& row) { return homes.contains(folder_of(row)); };
    for (Registration& row : survey_.rows) {
      if (row.is_discovered && row.kind == "function" && is_at_home(row)) row.kind = "kernel";
    }
    for (auto& [key, table] : tables_) {
      const std::string_view kind = table.kind();
      const std::vector<Registration*> rows = pointers_to(table.rows);
      survey_.folders.assign(rows);
      const bool is_named = is_one_of(kind, {"kernel", "operator"}) ||
                            (kind == "function" && std::ranges::any_of(table.rows, is_at_home));
      const bool is_evident = is_named ? distinct_names(table.rows) > 1
                                       : kind.empty() && recurs_on_backends(table.rows);
      survey_.keep(std::move(table.rows), is_evident);
    }
  }

  /// Where backends have their own kernels, a call that names none only declares the operator.
  void tell_declarations() {
    StringSet placed;
    for (const Registration& row : survey_.rows) {
      if (row.kind == "kernel" && !row.backend.empty()) placed.insert(row.name);
    }
    std::map<std::string, int> balance;
    const auto is_unplaced = [](const Registration& row) {
      return row.idiom == "call" && row.is_discovered && row.backend.empty();
    };
    for (const Registration& row : survey_.rows) {
      if (is_unplaced(row)) balance[row.macro] += placed.contains(row.name) ? 1 : -1;
    }
    for (Registration& row : survey_.rows) {
      if (is_unplaced(row) && balance[row.macro] > 0) row.kind = "operator";
    }
  }

 private:
  /// Each operator may have a function of its own that makes it. Those are one table, and the row
  /// is given the name of their caller.
  CallTable& table_of(Registration& row, std::string_view kind, std::string_view function) {
    const bool is_maker =
        to_lower(row.macro).starts_with("create") && !mentions_registering(row.macro);
    if (!is_maker && !kind_of(row.macro, {}).empty()) kind = {};
    if (is_maker && row.is_discovered && !function.empty()) row.macro = function;
    return tables_[{row.macro, kind}];
  }

  /// In `Add("", "Relu")` the string that many calls share is a domain, and the next is the key.
  size_t key_position(std::string_view callee) const {
    const auto found = strings_.find(callee);
    if (found == strings_.end()) return 0;
    const auto& [firsts, seconds] = found->second;
    return seconds.size() > 2 * firsts.size() ? 1 : 0;
  }

  /// A function that is handed over is what is registered, not its key.
  bool is_callback(const resolve::MacroCall& call, std::string_view key) const {
    const std::string_view name = last_name_part(key);
    return functions_.contains(name) && !enumerators_.contains(name) &&
           std::ranges::none_of(call.whole, resolve::is_literal);
  }

  /// ADD from the function `Register_ADD_INT8`, with its dtype.
  std::vector<std::string> key_in_name(std::string_view function, Registration& row) const {
    const size_t cut = function.find('_');
    if (cut == std::string_view::npos || !is_register_word(to_lower(function.substr(0, cut))))
      return {};
    std::string_view key = function.substr(cut + 1);
    if (key.empty() || std::ranges::any_of(key, is_lower)) return {};
    for (size_t last = 0; (last = key.rfind('_')) != std::string_view::npos &&
                          vocabulary_.names_dtype(to_lower(key.substr(last + 1)));) {
      add_dtype(row, std::string(key.substr(last + 1)));
      key = key.substr(0, last);
    }
    row.implementation = function;
    return {std::string(key)};
  }

  std::string_view folder_of(const Registration& row) const {
    return parent_folder(survey_.tree.files[row.file].path);
  }

  /// Functions that are instantiated for their types are kernels, and so are those beside them.
  resolve::NameSet homes_of_functions() const {
    resolve::NameSet homes;
    for (const auto& [key, table] : tables_) {
      if (table.kind() != "function" || 2 * table.templates <= table.rows.size() ||
          distinct_names(table.rows) < 2)
        continue;
      for (const Registration& row : table.rows) homes.insert(folder_of(row));
    }
    return homes;
  }

  static bool recurs_on_backends(const std::vector<Registration>& rows) {
    std::map<std::string_view, std::set<std::string_view>> backends;
    for (const Registration& row : rows) {
      if (!row.backend.empty()) backends[row.name].insert(row.backend);
    }
    return std::ranges::count_if(backends, [](auto& name) { return name.second.size() > 1; }) > 1;
  }

  /// A callee that goes on after its noun, as `addKernelArgument` does, is about something else.
  std::string_view kind_of(std::string_view callee,
                           std::initializer_list<std::string_view> around) const {
    Words words = name_words(callee);
    std::erase_if(words, [&](const std::string& word) {
      return is_register_word(word) || vocabulary_.is_backend(word) ||
             is_one_of(word, {"add", "insert", "emplace", "put", "creator", "factory", "builder"});
    });
    if (vocabulary_.is_excluded(name_words(callee))) return "other";
    if (!words.empty()) {
      const std::string_view kind = vocabulary_.kind({words.back()});
      if (!kind.empty() || !vocabulary_.kind(words).empty()) return kind.empty() ? "other" : kind;
      if (!mentions_registering(callee)) return "other";
    }
    for (const std::string_view name : around) {
      const std::string_view kind = vocabulary_.kind(name_words(name));
      if (!kind.empty() && (words.empty() || kind == "function")) return kind;
    }
    return {};
  }

  Survey& survey_;
  const Vocabulary& vocabulary_;
  std::set<std::pair<FileId, int>> taken_;
  StringMap<std::pair<StringSet, StringSet>> strings_;
  resolve::NameSet functions_;
  resolve::NameSet enumerators_;
  std::map<std::pair<std::string, std::string_view>, CallTable> tables_;
};

}  // namespace

void read_calls(Survey& survey) {
  CallReader reader(survey);
  std::vector<std::pair<FileId, const KeyedCall*>> calls;
  for (const FileId file : survey.own_files()) {
    const auto& macros = survey.tree.files[file].facts.macros;
    if (!macros) continue;
    for (const KeyedCall& call : macros->dispatch.calls) calls.emplace_back(file, &call);
  }
  for (const auto& [file, call] : calls) reader.count_strings(*call);
  for (const auto& [file, call] : calls) reader.read(file, *call);
  reader.finish();
  reader.tell_declarations();
}

}  // namespace assay::analyze
