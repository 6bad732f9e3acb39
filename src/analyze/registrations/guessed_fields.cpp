#include "analyze/registrations/guessed_fields.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/schemes.h"
#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

// What speaks for or against an argument as the registered name.
constexpr double kRecursOnBackends = 7;
constexpr double kLiteral = 4;
constexpr double kQuotedByMacro = 3;
constexpr double kDiffersInEveryUse = 2;
constexpr double kParameterSaysName = 1.5;
constexpr double kLaterPosition = -0.3;
constexpr double kClassOrFunction = -2.5;
constexpr double kSomethingElse = -8;

constexpr size_t kFewestRecurringKeys = 3;
constexpr size_t kMostArguments = 16;
constexpr int kMostForwarding = 2;

/// Whether the macro hands some parameter on to one that registers, but not this one.
bool keeps_back(const resolve::PlacedMacro& macro, std::string_view parameter) {
  bool hands_on = false;
  for (size_t at = 0; at + 1 < macro.body.size(); ++at) {
    const std::string_view name = macro.body[at].text;
    if (!macro.body[at + 1].is("(") || !is_macro_case(name) || !mentions_registering(name))
      continue;
    const resolve::MacroCall call = resolve::read_call(macro.body, at);
    for (const resolve::TokenSpan argument : call.arguments) {
      if (argument.empty() || argument.size() > 2) continue;
      if (argument.back().is(parameter)) return false;
      hands_on = hands_on || macro.parameter(argument.back().text) >= 0;
    }
    at += resolve::inside(macro.body, at + 1).size();
  }
  return hands_on;
}

/// Whether the macro, or one that it hands the parameter to, turns it into a string.
bool quotes(const resolve::MacroTable& table, const resolve::PlacedMacro& macro, size_t position,
            int depth = 0) {
  if (position >= macro.definition->parameters.size()) return false;
  const std::string_view parameter = macro.definition->parameters[position];
  if (keeps_back(macro, parameter)) return false;
  const resolve::MacroTokens& body = macro.body;
  for (size_t at = 0; at + 1 < body.size(); ++at) {
    if (body[at].is("#") && body[at + 1].is(parameter)) return true;
    const resolve::Definitions& inner = table.named(body[at].text);
    if (depth == kMostForwarding || inner.empty() || !body[at + 1].is("(")) continue;
    const resolve::MacroCall call = resolve::read_call(body, at);
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const resolve::TokenSpan argument = call.arguments[i];
      if (argument.size() != 1 || !argument[0].is(parameter)) continue;
      if (quotes(table, *inner.front(), i, depth + 1)) return true;
      break;
    }
    at += resolve::inside(body, at + 1).size();
  }
  return false;
}

/// `Relu` from `MAKE_KEY(Relu, CPU, float)`.
std::string_view key_in(resolve::TokenSpan argument) {
  if (argument.size() < 4 || !argument[1].is("(") || !resolve::is_word(argument[2]) ||
      !is_one_of(argument[3].text, {",", ")"})) {
    return {};
  }
  return std::ranges::count(name_words(argument[0].text), "key") > 0 ? argument[2].text : "";
}

bool is_number(const WrittenArgument& argument) {
  return !argument.is_literal && !argument.text.empty() && is_digit(argument.text[0]);
}

class Guesser {
 public:
  Guesser(const Tree& tree, const resolve::MacroTable& table, const Vocabulary& vocabulary)
      : tree_(tree), table_(table), vocabulary_(vocabulary) {}

  /// The sightings are of one macro, with the same number of arguments.
  void guess(const std::vector<Sighting*>& sightings) {
    std::vector<double> scores;
    for (size_t position = 0; position < sightings[0]->arguments.size(); ++position) {
      scores.push_back(score(sightings, position));
    }
    const auto best = std::ranges::max_element(scores);
    const size_t backend = backend_position(sightings);
    for (Sighting* sighting : sightings) {
      if (backend < sighting->arguments.size() && is_identifier(sighting->arguments[backend].text))
        sighting->registration.backend = sighting->arguments[backend].text;
      const bool is_named = best != scores.end() && *best > kSomethingElse / 2;
      std::string& name = sighting->registration.name;
      if (!is_named && sighting->definition != nullptr) {
        name = resolve::first_literal(sighting->definition->body);
        if (contains(name, " ")) name.clear();
      }
      const WrittenArgument* named = nullptr;
      if (name.empty() && best != scores.end()) {
        named = &sighting->arguments[static_cast<size_t>(best - scores.begin())];
        const bool is_type = !named->is_literal && (resolve::is_scalar_type(named->text) ||
                                                    vocabulary_.names_backend(named->text));
        // Numbers alone are the indexes of a table.
        const bool is_index = std::ranges::all_of(sighting->arguments, is_number);
        sighting->has_computed_name = !is_type && !is_index && !named->text.empty() &&
                                      !named->is_literal &&
                                      (!is_plain_name(named->text) || named->is_parameter);
        if (!is_type && !is_index && !sighting->has_computed_name)
          name = resolve_constant(named->text, facts(*sighting).macros->constants);
      }
      fill_rest(*sighting, named);
    }
  }

 private:
  const SyntaxFacts& facts(const Sighting& sighting) const {
    return tree_.files[sighting.registration.file].facts;
  }

  /// Where most uses name a known backend, the others name one too. Past the end if there is none.
  size_t backend_position(const std::vector<Sighting*>& sightings) const {
    size_t position = 0;
    const auto is_known = [&](const Sighting* sighting) {
      return vocabulary_.names_backend(sighting->arguments[position].text);
    };
    while (position < sightings[0]->arguments.size() &&
           2 * std::ranges::count_if(sightings, is_known) <= std::ssize(sightings)) {
      ++position;
    }
    return position;
  }

  bool is_implementation(const Sighting& sighting, const WrittenArgument& argument) {
    if (argument.is_literal || argument.text.empty() || resolve::is_scalar_type(argument.text))
      return false;
    const std::string_view text = argument.text;
    const std::string_view name = last_name_part(text.substr(0, text.find('<')));
    if (!is_identifier(name)) return false;
    if (argument.is_code) return true;
    const auto [declared, is_new] = declared_.try_emplace(sighting.registration.file);
    if (is_new) {
      for (const Symbol& symbol : facts(sighting).cpp->symbols) {
        if (symbol.is_record() || symbol.is_callable()) declared->second.insert(symbol.name);
      }
    }
    return declared->second.contains(name) ||
           (!is_macro_case(name) && is_upper(name[0]) && vocabulary_.names_class(name_words(name)));
  }

  double score(const Sighting& sighting, const WrittenArgument& argument) {
    const std::string& text = argument.text;
    if (text.empty() || vocabulary_.names_backend(text)) return kSomethingElse;
    if (argument.is_literal) return contains(text, " ") ? kClassOrFunction : kLiteral;
    if (is_digit(text[0]) || resolve::is_scalar_type(text) || mentions_registering(text)) {
      return kSomethingElse;
    }
    return argument.is_code || is_implementation(sighting, argument) ? kClassOrFunction : 0;
  }

  /// The share of the uses whose argument another backend has too. A key recurs so, and a kernel's
  /// own label does not. Nor does a layout count, which recurs within each backend as well.
  double recurring_share(const std::vector<Sighting*>& sightings, size_t position) const {
    std::map<std::string_view, std::set<std::string_view>> backends;
    for (const Sighting* sighting : sightings) {
      const WrittenArgument& key = sighting->arguments[position];
      const auto backend = std::ranges::find_if(sighting->arguments, [&](const auto& argument) {
        return vocabulary_.names_backend(argument.text);
      });
      if (backend != sighting->arguments.end() && !key.is_code &&
          !vocabulary_.names_dtype(key.text))
        backends[key.text].insert(backend->text);
    }
    size_t cells = 0;
    size_t keys = 0;
    for (const auto& [key, own] : backends) {
      cells += own.size() > 1 ? own.size() : 0;
      keys += own.size() > 1 ? 1 : 0;
    }
    if (keys < kFewestRecurringKeys) return 0;
    return static_cast<double>(cells) / static_cast<double>(sightings.size());
  }

  double score(const std::vector<Sighting*>& sightings, size_t position) {
    double sum = 0;
    resolve::NameSet distinct;
    for (const Sighting* sighting : sightings) {
      sum += score(*sighting, sighting->arguments[position]);
      distinct.insert(sighting->arguments[position].text);
    }
    sum += kDiffersInEveryUse * static_cast<double>(distinct.size());
    double result = sum / static_cast<double>(sightings.size()) +
                    kLaterPosition * static_cast<double>(position) +
                    kRecursOnBackends * recurring_share(sightings, position);
    const resolve::PlacedMacro* macro = sightings[0]->definition;
    if (macro == nullptr || position >= macro->definition->parameters.size()) return result;
    if (quotes(table_, *macro, position)) result += kQuotedByMacro;
    const Words words = name_words(macro->definition->parameters[position]);
    const bool says_name = std::ranges::all_of(words, [](std::string_view word) {
      return is_one_of(word, {"name", "key", "id", "type", "op", "layer", "kernel", "pass"});
    });
    const bool says_key = std::ranges::count(words, "key") > 0;
    return result + (says_name || says_key ? kParameterSaysName : 0);
  }

  std::string backend_in(std::string_view macro) const {
    for (const std::string_view part : split(macro, '_')) {
      if (vocabulary_.is_backend(to_lower(part))) return std::string(part);
    }
    // A class's name starts with it, as in CudaKernelRegistrar.
    const Words words = name_words(macro);
    if (!contains(macro, "_") && !words.empty() && vocabulary_.is_backend(words[0])) {
      return std::string(macro.substr(0, words[0].size()));
    }
    return {};
  }

  void fill_rest(Sighting& sighting, const WrittenArgument* named) {
    Registration& registration = sighting.registration;
    if (std::string own = backend_in(registration.macro); !own.empty())
      registration.backend = std::move(own);
    for (const WrittenArgument& argument : sighting.arguments) {
      if (&argument == named) continue;
      if (vocabulary_.names_backend(argument.text)) {
        if (registration.backend.empty()) registration.backend = argument.text;
      } else if (vocabulary_.names_dtype(argument.text)) {
        add_dtype(registration, argument.text);
      } else if (registration.implementation.empty() && is_implementation(sighting, argument)) {
        registration.implementation = argument.text;
      }
    }

    if (registration.backend.empty()) registration.backend = backend_in(registration.via);
    registration.kind = vocabulary_.kind(name_words(registration.macro));
    if (registration.kind.empty())
      registration.kind = vocabulary_.kind(name_words(registration.via));
    if (!is_one_of(registration.kind, {"kernel", "operator"}) || !registration.backend.empty())
      sighting.chain.backends.clear();
    if (!sighting.chain.backends.empty()) registration.backend = sighting.chain.backends[0];
    // An operator for one backend is its kernel.
    if (registration.kind == "operator" && !registration.backend.empty())
      registration.kind = "kernel";
    if (registration.kind.empty()) registration.kind = "other";
    if (registration.kind != "kernel") return;
    for (const std::string& dtype : sighting.chain.dtypes) add_dtype(registration, dtype);
  }

  const Tree& tree_;
  const resolve::MacroTable& table_;
  const Vocabulary& vocabulary_;
  std::unordered_map<FileId, resolve::NameSet> declared_;
};

}  // namespace

Sighting sight(const resolve::MacroCall& call, const resolve::PlacedMacro* definition,
               const Vocabulary& vocabulary) {
  Sighting sighting;
  sighting.registration.macro = call.macro;
  sighting.registration.is_discovered = true;
  sighting.definition = definition;
  for (const resolve::TokenSpan argument : call.arguments) {
    if (sighting.arguments.size() == kMostArguments) break;
    if (const std::string_view key = key_in(argument); !key.empty()) {
      sighting.arguments.push_back({std::string(key), true, false});
      continue;
    }
    // As in `"name"` and `Name("name")`, but not somewhere in an expression.
    const auto position = std::ranges::find_if(argument, resolve::is_literal) - argument.begin();
    const std::string literal = position <= 2 ? whole_literal(argument) : "";
    const bool is_code = std::ranges::any_of(argument, [](const MacroToken& token) {
      return is_one_of(token.text, {"<", "(", "{", "&"});
    });
    sighting.arguments.push_back(
        {literal.empty() ? resolve::spelling(argument) : literal, !literal.empty(), is_code});
  }
  sighting.chain = read_chain(call, vocabulary);
  return sighting;
}

void guess_fields(std::vector<Sighting>& sightings, const Tree& tree,
                  const resolve::MacroTable& table, const Vocabulary& vocabulary) {
  std::map<std::pair<std::string_view, size_t>, std::vector<Sighting*>> by_macro;
  for (Sighting& sighting : sightings) {
    if (!sighting.registration.is_discovered) continue;
    by_macro[{sighting.registration.macro, sighting.arguments.size()}].push_back(&sighting);
  }
  Guesser guesser(tree, table, vocabulary);
  for (const auto& [macro, uses] : by_macro) guesser.guess(uses);
}

}  // namespace assay::analyze
