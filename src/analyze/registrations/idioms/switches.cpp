// An enum of operators, with a switch over it in each backend's folder.

#include <algorithm>
#include <map>

#include "analyze/registrations/bodies.h"
#include "analyze/registrations/idioms/survey.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// A guessed table has at least this many operators on several backends.
constexpr size_t kFewestSharedArms = 2;

/// All that one function's switches say about one enum.
struct Dispatcher {
  FileId file = 0;
  int line = 0;
  std::string_view function;
  std::vector<Registration> rows;
  size_t served = 0;     ///< Arms that do not say no.
  size_t constants = 0;  ///< Arms that only look up a value.
  size_t verdicts = 0;   ///< Arms that only say yes or no.
  Effect otherwise;
};

class SwitchTables {
 public:
  explicit SwitchTables(Survey& survey) : survey_(survey) {
    for (const Registration& row : survey.rows) {
      if (row.idiom == "variable") listed_.insert(row.backend);
    }
    for (const File& file : survey.tree.files) {
      if (!file.facts.cpp || file.role == Role::kTest) continue;
      for (const Symbol& symbol : file.facts.cpp->symbols) {
        if (symbol.kind != SymbolKind::kEnumerator || symbol.parent < 0 ||
            file.facts.cpp->symbols[symbol.parent].kind != SymbolKind::kEnum) {
          continue;
        }
        const std::string_view owner = file.facts.cpp->symbols[symbol.parent].name;
        if (!is_identifier(owner)) continue;
        const auto [known, is_new] = enum_of_.try_emplace(symbol.name, owner);
        if (known->second != owner) known->second = {};
      }
    }
  }

  void read(FileId file, const NamedSwitch& found) {
    const CppStructure& cpp = *survey_.tree.files[file].facts.cpp;
    const std::string_view enumeration = enum_of(found.arms[0].label);
    if (enumeration.empty()) return;
    const std::string_view function = cpp.symbols[found.function].name;
    if (const DeclaredTable* table = survey_.declaration("switch", enumeration, file)) {
      if (!table->functions.empty() && !is_listed(function, table->functions)) return;
    } else if (survey_.folders.of(file) == nullptr && !asks_for_support(function)) {
      return;
    }
    Dispatcher& dispatcher = tables_[enumeration][{file, found.function}];
    // An outer switch closes after those inside it, and so has the last word.
    dispatcher.otherwise = through_macros(found.otherwise, survey_.macros);
    dispatcher.file = file;
    dispatcher.line = found.line;
    dispatcher.function = function;
    for (const NamedSwitch::Arm& arm : found.arms) {
      Registration row = survey_.start("switch", enumeration, file, arm.line);
      const Effect effect = through_macros(arm.effect, survey_.macros);
      row.name = last_name_part(arm.label);
      row.via = function;
      row.guard = cpp.guards[arm.guard];
      if (effect.kind == Effect::Kind::kForwards) row.implementation = effect.callee;
      if (effect.says_no() && row.kind == "kernel") row.kind = "stub";
      dispatcher.served += effect.says_no() ? 0 : 1;
      dispatcher.constants += effect.kind == Effect::Kind::kConstant ? 1 : 0;
      dispatcher.verdicts += effect.kind == Effect::Kind::kAccepts || effect.says_no() ? 1 : 0;
      if (!is_sentinel(row.name)) dispatcher.rows.push_back(std::move(row));
    }
  }

  /// An enum that a chosen function also switches over, such as one of activations, goes with it.
  void finish() {
    std::vector<Choice> choices;
    for (auto& [enumeration, dispatchers] : tables_)
      choices.push_back(choose(enumeration, dispatchers));
    const auto largest = std::ranges::max_element(choices, {}, [](const Choice& choice) {
      return choice.is_evident ? choice.rows.size() : 0;
    });
    for (Choice& choice : choices) {
      const bool is_main = &choice == &*largest;
      const bool goes_along =
          choice.is_about_operators && 2 * choice.shared_with(*largest) > choice.chosen.size();
      const bool is_evident = largest->is_evident && (is_main || goes_along);
      const bool is_declared = !choice.rows.empty() && !choice.rows[0].is_discovered;
      if (is_declared || (is_evident && is_main && survey_.may_guess))
        std::ranges::move(choice.unread, std::back_inserter(survey_.unread));
      survey_.keep(choice.rows, is_evident);
    }
  }

 private:
  using Dispatchers = std::map<std::pair<FileId, int>, Dispatcher>;

  struct Choice {
    std::vector<Registration> rows;
    std::vector<const Dispatcher*> chosen;
    std::vector<UnreadBackend> unread;
    bool is_about_operators = false;
    bool is_evident = false;

    size_t shared_with(const Choice& other) const {
      return std::ranges::count_if(chosen, [&](const Dispatcher* own) {
        return std::ranges::any_of(other.chosen, [&](const Dispatcher* theirs) {
          return own->file == theirs->file && own->function == theirs->function;
        });
      });
    }
  };

  static bool is_listed(std::string_view function, const std::vector<std::string>& globs) {
    return std::ranges::any_of(globs, [&](auto& glob) { return matches_glob(function, glob); });
  }

  static bool is_sentinel(std::string_view label) {
    const Words words = name_words(label);
    return !words.empty() && is_one_of(words.back(), {"count", "none", "invalid", "unknown"});
  }

  std::string_view enum_of(std::string_view label) const {
    const size_t cut = label.find("::");
    const auto known = enum_of_.find(last_name_part(label));
    if (known != enum_of_.end() && !known->second.empty()) return known->second;
    if (cut != std::string_view::npos) return label.substr(0, cut);
    // An enum with no name, or none in sight, goes by the prefix of its enumerators.
    return contains(label, "_") ? label.substr(0, label.find('_')) : "";
  }

  bool asks_for_support(std::string_view function) const {
    const Words words = name_words(function);
    return survey_.vocabulary.has("support_words", words) && std::ranges::count(words, "not") == 0;
  }

  /// Whether it leaves the other operators to another test of support.
  bool defers(const Dispatcher& dispatcher) const {
    return dispatcher.otherwise.kind == Effect::Kind::kForwards &&
           asks_for_support(last_name_part(dispatcher.otherwise.callee));
  }

  /// Adds the arms of the test that a dispatcher defers to, as in `return Base::supports(op)`.
  void follow_deferrals(Dispatchers& dispatchers) const {
    for (auto& [key, dispatcher] : dispatchers) {
      if (!defers(dispatcher)) continue;
      const auto target = std::ranges::find_if(dispatchers, [&](const auto& other) {
        const auto [file, symbol] = other.first;
        const std::string& name =
            survey_.tree.files[file].facts.cpp->symbols[symbol].qualified_name;
        return other.first != key && ("::" + name).ends_with("::" + dispatcher.otherwise.callee);
      });
      if (target == dispatchers.end() || dispatcher.rows.empty()) continue;
      StringSet own;
      for (const Registration& row : dispatcher.rows) own.insert(row.name);
      for (Registration row : target->second.rows) {
        if (own.contains(row.name)) continue;
        row.file = dispatcher.file;
        row.line = dispatcher.line;
        row.backend = dispatcher.rows[0].backend;
        dispatcher.served += row.kind == "stub" ? 0 : 1;
        dispatcher.rows.push_back(std::move(row));
      }
      dispatcher.otherwise = target->second.otherwise;
    }
  }

  /// 2 for a test of support that denies the rest, 1 for a dispatch, 0 if it lists no kernels.
  int rank(const Dispatcher& dispatcher) const {
    if (dispatcher.served == 0 || dispatcher.otherwise.kind == Effect::Kind::kAccepts) return 0;
    if (defers(dispatcher)) return 0;
    if (asks_for_support(dispatcher.function)) return 2;
    if (!dispatcher.rows.empty() && !dispatcher.rows[0].is_discovered) return 1;
    if (2 * (dispatcher.constants + dispatcher.verdicts) > dispatcher.rows.size()) return 0;
    const Words words = name_words(dispatcher.function);
    return dispatcher.otherwise.says_no() || survey_.vocabulary.has("work_words", words) ? 1 : 0;
  }

  /// A test of support wins, unless it covers only a corner of what the backend dispatches.
  size_t weight(const Dispatcher& dispatcher) const {
    constexpr size_t kSupportWeight = 3;
    const int value = rank(dispatcher);
    const size_t calls = std::ranges::count_if(
        dispatcher.rows, [](const Registration& row) { return !row.implementation.empty(); });
    if (value == 0) return 0;
    return value == 2 ? kSupportWeight * dispatcher.served : dispatcher.served + calls / 2;
  }

  std::map<std::string_view, const Dispatcher*> best_by_backend(
      const Dispatchers& dispatchers) const {
    resolve::NameSet deferring;
    for (const auto& [key, dispatcher] : dispatchers) {
      if (!dispatcher.rows.empty() && defers(dispatcher))
        deferring.insert(dispatcher.rows[0].backend);
    }
    std::map<std::string_view, const Dispatcher*> best;
    for (const auto& [key, dispatcher] : dispatchers) {
      if (dispatcher.rows.empty()) continue;
      const Registration& first = dispatcher.rows[0];
      if (first.is_discovered && (first.backend.empty() || listed_.contains(first.backend)))
        continue;
      // Beside a test that could not be followed, one that names no operator asks something else.
      if (rank(dispatcher) == 2 && deferring.contains(first.backend) &&
          !survey_.vocabulary.names_operator(name_words(dispatcher.function)))
        continue;
      const Dispatcher*& known = best[first.backend];
      if (known == nullptr || weight(dispatcher) > weight(*known)) known = &dispatcher;
    }
    return best;
  }

  Choice choose(std::string_view enumeration, Dispatchers& dispatchers) const {
    follow_deferrals(dispatchers);
    std::vector<Registration*> all;
    for (auto& [key, dispatcher] : dispatchers) {
      if (survey_.folders.of(dispatcher.file) != nullptr)
        std::ranges::copy(pointers_to(dispatcher.rows), std::back_inserter(all));
    }
    survey_.folders.assign(all);
    const auto best = best_by_backend(dispatchers);
    size_t most_supported = 0;
    for (const auto& [backend, dispatcher] : best) {
      if (rank(*dispatcher) == 2) most_supported = std::max(most_supported, dispatcher->served);
    }
    Choice choice;
    for (const auto& [backend, dispatcher] : best) {
      // Where others state their support, a short switch that lets the rest pass is about a detail.
      const bool is_detail = rank(*dispatcher) == 1 && !dispatcher->otherwise.says_no() &&
                             dispatcher->served < most_supported;
      if (rank(*dispatcher) == 0 || is_detail) {
        choice.unread.push_back(
            {std::string(backend), dispatcher->file, dispatcher->line,
             "none of its switches over " + std::string(enumeration) + " lists all that it runs"});
        continue;
      }
      choice.chosen.push_back(dispatcher);
      choice.rows.insert(choice.rows.end(), dispatcher->rows.begin(), dispatcher->rows.end());
    }
    choice.is_about_operators = is_about_operators(enumeration, choice);
    choice.is_evident =
        (choice.is_about_operators || is_asked_about(choice)) &&
        survey_.folders.spread(pointers_to(choice.rows)).recurring >= kFewestSharedArms;
    return choice;
  }

  bool is_about_operators(std::string_view enumeration, const Choice& choice) const {
    const auto says_so = [&](std::string_view name) {
      return survey_.vocabulary.names_operator(name_words(name));
    };
    const auto labels = std::ranges::count_if(choice.rows, says_so, &Registration::name);
    return says_so(enumeration) || 2 * labels > std::ssize(choice.rows);
  }

  /// Whether several backends ask about it in functions such as `isOpSupported`.
  bool is_asked_about(const Choice& choice) const {
    return std::ranges::count_if(choice.chosen, [&](const Dispatcher* dispatcher) {
             return asks_for_support(dispatcher->function) &&
                    survey_.vocabulary.names_operator(name_words(dispatcher->function));
           }) > 1;
  }

  Survey& survey_;
  std::unordered_map<std::string_view, std::string_view> enum_of_;  ///< Empty if several have it.
  StringSet listed_;  ///< The backends that state their operators in a variable.
  std::map<std::string_view, Dispatchers> tables_;
};

}  // namespace

void read_switches(Survey& survey) {
  SwitchTables tables(survey);
  for (const FileId file : survey.own_files()) {
    const auto& macros = survey.tree.files[file].facts.macros;
    if (!macros) continue;
    for (const NamedSwitch& found : macros->dispatch.switches) tables.read(file, found);
  }
  tables.finish();
}

}  // namespace assay::analyze
