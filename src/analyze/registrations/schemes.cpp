#include "analyze/registrations/schemes.h"

#include <algorithm>

#include <fmt/format.h>

#include "analyze/registrations/chains.h"
#include "analyze/registrations/idioms/survey.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

using Surroundings = Scheme::Surroundings;

/// More than any framework has; it keeps the search for repeats short.
constexpr size_t kMostDtypes = 256;
constexpr size_t kMostConstants = 2'000;

bool has_macro(resolve::TokenSpan tokens) {
  return std::ranges::any_of(tokens, [](const MacroToken& t) { return is_macro_case(t.text); });
}

std::string text_of(resolve::TokenSpan argument) {
  std::string literal = resolve::first_literal(argument);
  return literal.empty() ? resolve::spelling(argument) : literal;
}

/// Empty for an expression.
std::string name_in(resolve::TokenSpan argument) {
  if (std::ranges::any_of(argument, resolve::is_literal)) return whole_literal(argument);
  const std::string text = resolve::spelling(argument);
  return is_plain_name(text) ? text : "";
}

/// A plain word stays as written unless it stands for a string, since most macros quote it.
std::string name_of(resolve::TokenSpan argument, const Surroundings& around) {
  if (has_macro(argument)) {
    const resolve::MacroTokens expanded = around.expand(argument);
    if (argument.size() > 1 || std::ranges::any_of(expanded, resolve::is_literal))
      return name_in(expanded);
  }
  return resolve_constant(name_in(argument), around.constants);
}

void add_dtypes(resolve::TokenSpan argument, const Surroundings& around,
                Registration& registration) {
  resolve::MacroTokens expanded;
  if (has_macro(argument)) argument = expanded = around.expand(argument);
  if (resolve::opens_at(argument, 0, "{")) argument = resolve::inside(argument, 0);
  for (const resolve::TokenSpan dtype : resolve::split_call(argument))
    add_dtype(registration, resolve::spelling(dtype));
}

/// From `Kernel<Device, Functor<float>>`: the class without its arguments, and the element types.
void add_instance(resolve::TokenSpan argument, Registration& registration) {
  const auto open = std::ranges::find(argument, "<", &MacroToken::text);
  if (registration.implementation.empty()) {
    registration.implementation = resolve::spelling({argument.begin(), open});
  }
  for (auto at = static_cast<size_t>(open - argument.begin()); at < argument.size(); ++at) {
    if (!is_one_of(argument[at].text, {"<", ","})) continue;
    size_t end = at + 1;
    while (end < argument.size() && (resolve::is_word(argument[end]) || argument[end].is("::")))
      ++end;
    std::string type = resolve::spelling(argument.subspan(at + 1, end - at - 1));
    if (resolve::opens_at(argument, end, "<") && end + 1 < argument.size()) {
      type += fmt::format("<{}>", argument[end + 1].text);
    }
    if (!resolve::is_scalar_type(type)) continue;
    add_dtype(registration, std::move(type));
    at = end;
  }
}

void set_field(std::string_view field, resolve::TokenSpan argument, const Surroundings& around,
               Registration& registration) {
  if (field == "name") registration.name = name_of(argument, around);
  if (field == "backend") registration.backend = text_of(argument);
  if (field == "layout") registration.layout = text_of(argument);
  if (field == "family") registration.family = text_of(argument);
  if (field == "dtypes") add_dtypes(argument, around, registration);
  if (field == "instances") add_instance(argument, registration);
  if (field == "implementation" && !resolve::opens_at(argument, 0, "[")) {
    if (resolve::opens_at(argument, 1, "(") && is_macro_case(argument[0].text))
      argument = resolve::inside(argument, 1);
    registration.implementation =
        resolve::spelling(argument.subspan(resolve::opens_at(argument, 0, "&") ? 1 : 0));
  }
}

void set_fields(const std::vector<std::string>& fields,
                const std::vector<resolve::TokenSpan>& arguments, const Surroundings& around,
                Registration& registration) {
  size_t next = 0;
  for (std::string_view field : fields) {
    const bool repeats = field.ends_with("...");
    if (field.ends_with('?') && arguments.size() < fields.size()) continue;
    field = field.substr(0, field.find_first_of(".?"));
    const size_t end = repeats ? arguments.size() : std::min(next + 1, arguments.size());
    for (; next < end; ++next) set_field(field, arguments[next], around, registration);
  }
}

std::vector<std::string> read_fields(const config::Setting& setting) {
  std::vector<std::string> fields = setting.strings();
  for (const std::string_view field : fields) {
    if (!is_one_of(field.substr(0, field.find_first_of(".?")),
                   {"_", "name", "backend", "layout", "family", "implementation", "dtypes",
                    "instances"})) {
      setting.fail(fmt::format("'{}' is not a field of a registration", field));
    }
  }
  return fields;
}

}  // namespace

Scheme::Scheme(const config::Setting& setting)
    : arguments_(read_fields(setting["arguments"])),
      block_calls_(setting["block_calls"].strings()),
      block_arguments_(read_fields(setting["block_arguments"])),
      block_receivers_(setting["block_receivers"].strings()),
      backend_folders_(setting["backend_folders"].strings()) {
  implied_.takes_every_dtype = setting["every_dtype"].boolean_or(false);
  implied_.kind = setting["kind"].is_set() ? setting["kind"].text : "kernel";
  implied_.backend = setting["backend"].text;
  implied_.family = setting["family"].text;
  for (const config::Setting& field : setting["calls"].items) {
    for (const std::string& call : field.strings()) calls_[call] = field.key;
  }
  if (!setting["arguments"].is_set() && !setting["calls"]["name"].is_set()) arguments_ = {"name"};
  if (block_arguments_.empty()) block_arguments_ = {"name"};
}

bool Scheme::takes_receiver(std::string_view receiver) const {
  return block_receivers_.empty() || receiver.empty() ||
         std::ranges::count(block_receivers_, receiver) > 0;
}

std::string Scheme::backend_at(std::string_view path) const {
  return folder_matching(path, backend_folders_);
}

Registration Scheme::read(const resolve::MacroCall& call, const Surroundings& around) const {
  Registration registration = implied_;
  registration.macro = call.macro;
  set_fields(arguments_, call.arguments, around, registration);
  if (calls_.empty() || !block_calls_.empty()) return registration;
  read_chain(call.whole, around, registration);
  if (registration.name.empty()) read_chain(around.expand(call.whole), around, registration);
  return registration;
}

void Scheme::read_chain(resolve::TokenSpan tokens, const Surroundings& around,
                        Registration& registration) const {
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (!is_one_of(tokens[at + 1].text, {"(", "<"})) continue;
    const auto call = calls_.find(tokens[at].text);
    if (call == calls_.end()) continue;
    const resolve::TokenSpan content = resolve::inside(tokens, at + 1);
    const std::vector<resolve::TokenSpan> arguments = resolve::split_call(content);
    // `Constraint("T", types)` names a type parameter first; a type that is computed comes by a
    // call of its own.
    if (arguments.empty()) continue;
    if (call->second == "dtypes" && resolve::is_literal(content[0])) {
      if (arguments.size() == 2 && std::ranges::count(arguments[1], "(", &MacroToken::text) == 0)
        add_dtypes(arguments[1], around, registration);
      continue;
    }
    const bool takes_all = is_one_of(call->second, {"dtypes", "instances"});
    set_field(call->second, takes_all ? content : arguments[0], around, registration);
    at += takes_all ? content.size() : arguments[0].size();
  }
}

std::vector<Registration> Scheme::read_block(const Registration& head, resolve::TokenSpan tokens,
                                             const Surroundings& around) const {
  std::vector<Registration> found;
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    if (!tokens[at].is(".") || !tokens[at + 2].is("(") ||
        std::ranges::count(block_calls_, tokens[at + 1].text) == 0) {
      continue;
    }
    const resolve::TokenSpan content = resolve::inside(tokens, at + 2);
    Registration registration = head;
    set_fields(block_arguments_, resolve::split_call(content), around, registration);
    read_chain(content, around, registration);
    // The name may come as a whole signature, and with the block's own namespace.
    std::string_view name = registration.name;
    name = trim(name.substr(0, name.find('(')));
    if (name.starts_with(head.family + "::")) name.remove_prefix(head.family.size() + 2);
    registration.name = std::string(name);
    found.push_back(std::move(registration));
    at += content.size();
  }
  return found;
}

StringMap<std::vector<Scheme>> read_schemes(const config::Config& config) {
  StringMap<std::vector<Scheme>> schemes;
  for (const config::Setting& setting : config["registration"].items) {
    const Scheme scheme(setting);
    for (const std::string& macro : setting["macro"].strings()) {
      std::erase_if(schemes[macro], [&](const Scheme& earlier) {
        return scheme.block_calls().empty() || earlier.block_calls() == scheme.block_calls();
      });
      schemes[macro].push_back(scheme);
    }
  }
  return schemes;
}

std::string resolve_constant(std::string name, const std::vector<StringConstant>& constants) {
  if (constants.size() > kMostConstants) return name;
  const auto found = std::ranges::find(constants, name, &StringConstant::name);
  return found != constants.end() && found->values.size() == 1 ? found->values[0] : name;
}

void add_dtype(Registration& registration, std::string dtype) {
  std::vector<std::string>& dtypes = registration.dtypes;
  if (dtype.empty() || dtypes.size() >= kMostDtypes || std::ranges::count(dtypes, dtype) > 0)
    return;
  dtypes.push_back(std::move(dtype));
}

}  // namespace assay::analyze
