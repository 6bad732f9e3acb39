#include "analyze/registrations/file_reader.h"

#include <algorithm>

#include "analyze/registrations/folder_macros.h"
#include "analyze/registrations/registrar_objects.h"
#include "assay/error.h"
#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// How many #if branches of a wrapper's definition are tried.
constexpr size_t kMostBranches = 8;
constexpr size_t kMostRegistrationsInUse = 2'000;

resolve::NameSet names_of(const StringMap<std::vector<Scheme>>& schemes) {
  resolve::NameSet names;
  for (const auto& [macro, unused] : schemes) names.insert(macro);
  return names;
}

/// Also true of a macro that pastes the name of a registering one together.
resolve::NameSet relevant_names(const Registrars& registrars) {
  resolve::NameSet names = registrars.discovery.names();
  names.insert(registrars.known.begin(), registrars.known.end());
  for (const resolve::PlacedMacro& macro : registrars.table.all()) {
    for (size_t at = 1; at + 1 < macro.body.size(); ++at) {
      if (macro.body[at].is("##") && contains(macro.body[at - 1].text, "REGIST")) {
        names.insert(macro.definition->name);
      }
    }
  }
  return registrars.table.leading_to(std::move(names));
}

bool is_same(const Sighting& one, const Sighting& other) {
  const Registration& a = one.registration;
  const Registration& b = other.registration;
  return a.name == b.name && a.macro == b.macro && a.kind == b.kind && a.backend == b.backend &&
         a.layout == b.layout && one.arguments == other.arguments;
}

class FileReader {
 public:
  FileReader(const Context& context, const Registrars& registrars, FileId file)
      : registrars_(registrars),
        file_(file),
        path_(context.tree.files[file].path),
        facts_(context.tree.files[file].facts),
        macros_(context, registrars.table, file),
        expander_([this](std::string_view name) { return meaning(name); }),
        around_{[this](resolve::TokenSpan tokens) { return expand_argument(tokens); },
                facts_.macros->constants} {}

  FileSightings read() {
    for (const MacroUse& use : facts_.macros->uses) {
      use_ = &use;
      if (use_->block < 0) heads_.clear();
      if (read_object()) continue;
      if (!heads_.empty() || is_relevant(*use_)) read_use();
    }
    return std::move(result_);
  }

 private:
  /// A block's own fields, for the member calls that follow.
  struct Head {
    const Scheme* scheme;
    Registration registration;
  };

  std::string_view guard() const { return facts_.cpp->guards[use_->guard]; }

  bool is_relevant(const MacroUse& use) const {
    const auto leads = [&](std::string_view name) { return registrars_.relevant.contains(name); };
    if (leads(use.name)) return true;
    const bool may_apply =
        use.scope == MacroUse::Scope::kNamespace || !registrars_.table.named(use.name).empty();
    return may_apply && !use.variants.empty() &&
           std::ranges::any_of(unpack_tokens(use.variants[0]), leads, &MacroToken::text);
  }

  /// Whether the use is no macro's, but a declaration that starts with a type.
  bool read_object() {
    if (use_->scope != MacroUse::Scope::kNamespace || use_->variants.empty() ||
        !mentions_registering(use_->name)) {
      return false;
    }
    const resolve::MacroTokens tokens = unpack_tokens(use_->variants[0]);
    if (tokens.size() < 2 || !(tokens[1].is("<") || resolve::is_word(tokens[1]))) return false;
    auto sighting = sight_object(tokens, registrars_.vocabulary);
    if (sighting && registrars_.discovery.is_enabled() &&
        !registrars_.schemes.contains(use_->name)) {
      found_.clear();
      branch_guard_ = {};
      add(std::move(*sighting));
      result_.sightings.push_back(std::move(found_.back()));
    }
    return true;
  }

  const resolve::PlacedMacro* definition(std::string_view name) {
    const resolve::Definitions found = macros_.in_force(name, use_->line, guard());
    if (found.empty()) return nullptr;
    const resolve::PlacedMacro* chosen = found[std::min(branch_, found.size() - 1)];
    if (found.size() > 1 && registrars_.relevant.contains(name)) {
      branches_ = std::max(branches_, found.size());
      if (branch_guard_.empty()) branch_guard_ = chosen->guard;
    }
    return chosen;
  }

  resolve::Meaning meaning(std::string_view name) {
    if (registrars_.schemes.contains(name)) return {nullptr, true};
    const resolve::PlacedMacro* macro = definition(name);
    if (registrars_.discovery.stops_at(name, macro)) return {nullptr, true};
    return {macro != nullptr ? macro : registrars_.table.listed(name), false};
  }

  resolve::MacroTokens expand_argument(resolve::TokenSpan tokens) {
    resolve::MacroTokens fresh(tokens.begin(), tokens.end());
    for (MacroToken& token : fresh) token.is_final = false;
    return expander_.expand(fresh);
  }

  void give_up(std::string_view reason) {
    auto& all = result_.unexpanded;
    if (!all.empty() && all.back().line == use_->line && all.back().macro == use_->name) return;
    if (!use_->name.empty()) all.push_back({file_, use_->line, use_->name, std::string(reason)});
  }

  /// What several branches register is one registration, with the dtypes of them all.
  void read_use() {
    if (use_->variants.empty()) give_up("the parentheses do not close");
    std::vector<Sighting> merged;
    branches_ = use_->variants.size();
    for (branch_ = 0; branch_ < std::min(branches_, kMostBranches); ++branch_) {
      std::vector<bool> is_taken(merged.size());
      for (Sighting& sighting : read_branch()) {
        size_t at = 0;
        while (at < is_taken.size() && (is_taken[at] || !is_same(merged[at], sighting))) ++at;
        if (at == is_taken.size()) {
          merged.push_back(std::move(sighting));
          continue;
        }
        is_taken[at] = true;
        merged[at].registration.guard = guard();
        for (std::string& dtype : sighting.registration.dtypes) {
          add_dtype(merged[at].registration, std::move(dtype));
        }
      }
    }
    if (merged.empty()) merged = read_as_written();
    std::ranges::move(merged, std::back_inserter(result_.sightings));
  }

  /// A discovered wrapper that led nowhere is itself the best evidence.
  std::vector<Sighting> read_as_written() {
    found_.clear();
    branch_guard_ = {};
    if (use_->variants.empty() || !mentions_registering(use_->name) ||
        !registrars_.discovery.accepts(use_->name, *use_, place(false))) {
      return {};
    }
    const resolve::MacroTokens tokens = unpack_tokens(use_->variants[0]);
    if (resolve::opens_at(tokens, 1, "("))
      add(sight(resolve::read_call(tokens, 0), nullptr, registrars_.vocabulary));
    return std::move(found_);
  }

  std::vector<Sighting> read_branch() {
    branch_guard_ = {};
    found_.clear();
    const auto& variants = use_->variants;
    resolve::MacroTokens tokens = unpack_tokens(variants[std::min(branch_, variants.size() - 1)]);
    try {
      if (!use_->name.empty() && !meaning(use_->name).is_opaque) tokens = expander_.expand(tokens);
      read_calls(tokens);
    } catch (const Error& error) {
      give_up(error.what());
    }
    // A wrapper's other macros are parts of what the profile describes.
    const auto is_discovered = [](const Sighting& s) { return s.registration.is_discovered; };
    if (!std::ranges::all_of(found_, is_discovered)) std::erase_if(found_, is_discovered);
    return std::move(found_);
  }

  void read_calls(resolve::TokenSpan tokens) {
    if (use_->block >= 0) {
      for (const Head& head : heads_) {
        if (head.scheme->takes_receiver(use_->receiver)) add_block(head, tokens);
      }
    }
    size_t function_end = 0;  // Of a body that the expansion itself opens.
    for (size_t at = 0; at + 1 < tokens.size(); ++at) {
      const std::string_view name = tokens[at].text;
      if (at >= function_end && name == ")" && tokens[at + 1].is("{")) {
        function_end = at + 2 + resolve::inside(tokens, at + 1).size();
      }
      if (!registrars_.relevant.contains(name)) continue;
      if (at > 0 && is_one_of(tokens[at - 1].text, {".", "->", "::"})) continue;
      if (!tokens[at + 1].is("(")) {
        const bool is_handed_on = at == 2 && tokens[0].is(use_->name) && tokens[1].is("(");
        if (is_handed_on && definition(name) != nullptr) give_up("no definition is in sight");
        continue;
      }
      const resolve::MacroCall call = resolve::read_call(tokens, at);
      if (const auto schemes = registrars_.schemes.find(name);
          schemes != registrars_.schemes.end()) {
        for (const Scheme& scheme : schemes->second) read_known(scheme, call);
      } else if (const resolve::PlacedMacro* macro = definition(name);
                 !registrars_.discovery.stops_at(name, macro)) {
        if (macro == nullptr && (registrars_.known.contains(name) || mentions_registering(name)))
          give_up("no definition is in sight");
      } else if (registrars_.discovery.accepts(name, *use_, place(at < function_end))) {
        add(sight(call, macro, registrars_.vocabulary));
      }
      at = call.end - 1;
    }
  }

  Discovery::Place place(bool is_in_made_function) const {
    if (use_->function < 0) {
      return {is_in_made_function ? MacroUse::Scope::kFunction : use_->scope, use_->name};
    }
    return {use_->scope, facts_.cpp->symbols[static_cast<size_t>(use_->function)].name};
  }

  void read_known(const Scheme& scheme, const resolve::MacroCall& call) {
    if (scheme.kind() == "none") return;
    Head head{&scheme, scheme.read(call, around_)};
    if (head.registration.backend.empty()) head.registration.backend = scheme.backend_at(path_);
    if (scheme.block_calls().empty()) return add({std::move(head.registration), {}, {}});
    if (use_->name != call.macro) head.registration.via = use_->name;
    add_block(head, call.block);
    if (call.block.empty() && use_->block < 0 && branch_ == 0) heads_.push_back(std::move(head));
  }

  void add_block(const Head& head, resolve::TokenSpan tokens) {
    for (Registration& found : head.scheme->read_block(head.registration, tokens, around_)) {
      add({std::move(found), {}, {}});
    }
  }

  /// Of the function around the use, whose callers decide it.
  bool is_parameter(std::string_view name) const {
    if (use_->function < 0 || use_->variants.empty()) return false;
    const Symbol& function = facts_.cpp->symbols[static_cast<size_t>(use_->function)];
    return std::ranges::count(function.parameters, name) > 0 &&
           std::ranges::count(unpack_tokens(use_->variants[0]), name, &MacroToken::text) > 0;
  }

  void add(Sighting sighting) {
    Registration& registration = sighting.registration;
    if (!registration.is_discovered && registration.name.empty()) return give_up("it has no name");
    if (!registration.is_discovered && is_parameter(registration.name))
      return give_up(kComputedName);
    if (found_.size() == kMostRegistrationsInUse) throw Error("it registers too much");
    for (WrittenArgument& argument : sighting.arguments)
      argument.is_parameter = !argument.is_literal && is_parameter(argument.text);
    registration.file = file_;
    registration.line = use_->line;
    registration.guard = resolve::both_guards(guard(), branch_guard_);
    if (!use_->name.empty() && use_->name != registration.macro) registration.via = use_->name;
    found_.push_back(std::move(sighting));
  }

  const Registrars& registrars_;
  FileId file_;
  std::string_view path_;
  const SyntaxFacts& facts_;
  resolve::FileMacros macros_;
  resolve::Expander expander_;
  Scheme::Surroundings around_;
  FileSightings result_;
  std::vector<Head> heads_;

  // Of the use being read.
  const MacroUse* use_ = nullptr;
  size_t branch_ = 0;
  size_t branches_ = 1;
  std::string_view branch_guard_;  ///< Of the outermost wrapper that has several definitions.
  std::vector<Sighting> found_;
};

}  // namespace

Registrars::Registrars(const Context& context)
    : table(context),
      vocabulary(context.config),
      schemes(read_schemes(context.config)),
      known(table.leading_to(names_of(schemes))),
      folders(context.tree, vocabulary),
      folder_macros(find_folder_macros(context.tree, folders, vocabulary)),
      discovery(context, table, vocabulary, known, folder_macros),
      relevant(relevant_names(*this)) {}

FileSightings read_file(const Context& context, const Registrars& registrars, FileId file) {
  const auto& macros = context.tree.files[file].facts.macros;
  if (!macros || macros->uses.empty()) return {};
  return FileReader(context, registrars, file).read();
}

}  // namespace assay::analyze
