#include <algorithm>

#include "analyze/conform/code/readers.h"
#include "model/cpp_structure.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// Names followed for one list of dtypes or formats.
constexpr int kMaxListNames = 32;
constexpr size_t kMaxDeclarations = 32;

std::string_view unquoted(const Token& token) {
  const bool is_string = token.kind == TokenKind::kString && token.text.size() >= 2;
  return is_string ? token.text.substr(1, token.text.size() - 2) : token.text;
}

class DeclarationReader {
 public:
  DeclarationReader(const Implementation& code, const SourceFile& file)
      : code_(code), file_(file), vocabulary_(code.vocabulary()) {}

  /// `this->Input("x").DataType({...}).Format(...)`, anywhere in `body`.
  Signature read_definition(const Site& site, Tokens body) {
    signature_ = {site, {}, true};
    for (const Call& call : file_.calls) {
      const std::string_view role = role_of(call.name->text);
      if (role.empty() || call.name < body.data() || call.name >= std::to_address(body.end()) ||
          call.arguments.size() != 1 || call.arguments[0].kind != TokenKind::kString) {
        continue;
      }
      Parameter* parameter = parameter_for(role, unquoted(call.arguments[0]), call.name->line);
      if (parameter == nullptr) break;
      for (const Call& link : chain_after(call)) read_property(link, *parameter);
    }
    return finish();
  }

  /// `REG_OP(Name).INPUT(x, TensorType({...})).ATTR(axis, Int, 0)`.
  Signature read_prototype(const Site& site, const Call& start) {
    signature_ = {site, {}, true};
    const std::vector<Call> chain = chain_after(start);
    for (const Call& link : chain) {
      const std::string_view role = role_of(link.name->text);
      const std::vector<Tokens> arguments = arguments_of(link.arguments);
      if (role.empty() || arguments.size() < 2 || arguments[0].empty() || arguments[1].empty())
        continue;
      Parameter* parameter = parameter_for(role, arguments[0][0].text, link.name->line);
      if (parameter == nullptr) break;
      const int line = link.name->line;
      if (role == "attribute") {
        add(*parameter, "type", vocabulary_.attribute_type(arguments[1][0].text), line);
        add(*parameter, "presence", arguments.size() > 2 ? "optional" : "required", line);
        if (arguments.size() > 2)
          add(*parameter, "default", code_.literal(arguments[2], file_), line);
        continue;
      }
      add(*parameter, "presence", contains(link.name->text, "OPTIONAL") ? "optional" : "required",
          line);
      // A string refers to a list that another link of the chain declares.
      const auto shared = std::ranges::find_if(chain, [&](const Call& other) {
        return arguments[1][0].kind == TokenKind::kString && other.arguments.size() > 1 &&
               other.arguments[0].is(unquoted(arguments[1][0]));
      });
      read_list("dtype", shared == chain.end() ? arguments[1] : shared->arguments.subspan(1),
                *parameter, line);
    }
    return finish();
  }

 private:
  std::string_view role_of(std::string_view method) const {
    if (vocabulary_.is("declares_input", method)) return "input";
    if (vocabulary_.is("declares_output", method)) return "output";
    return vocabulary_.is("declares_attribute", method) ? "attribute" : "";
  }

  std::vector<Call> chain_after(Call call) const {
    std::vector<Call> chain;
    while (chain.size() < kMaxParameters) {
      const Token* last = call.arguments.data() + call.arguments.size() - 1;
      if (!file_.beside(last, 2).is(".") || !file_.beside(last, 4).is("(")) break;
      call = chain.emplace_back(Call{last + 3, inside(last + 4), ""});
    }
    return chain;
  }

  /// A definition may declare a parameter again for another chip.
  Parameter* parameter_for(std::string_view role, std::string_view name, int line) {
    for (Parameter& known : signature_.parameters) {
      if (known.role == role && known.name == name) return &known;
    }
    if (signature_.parameters.size() >= kMaxParameters) return nullptr;
    signature_.parameters.push_back({std::string(role), std::string(name), "", line, "", {}});
    return &signature_.parameters.back();
  }

  static void add(Parameter& parameter, std::string_view kind, std::string_view value, int line) {
    if (value.empty() || std::ranges::any_of(parameter.traits, [&](const Trait& trait) {
          return trait.kind == kind && trait.value == value;
        })) {
      return;
    }
    parameter.traits.push_back({std::string(kind), std::string(value), line, "", true});
  }

  void read_property(const Call& link, Parameter& parameter) const {
    const std::string_view method = link.name->text;
    const int line = link.name->line;
    if (vocabulary_.is("lists_dtypes", method)) {
      read_list("dtype", link.arguments, parameter, line);
    } else if (vocabulary_.is("lists_formats", method)) {
      read_list("format", link.arguments, parameter, line);
    } else if (vocabulary_.is("follows", method) && link.arguments.size() == 1) {
      const auto model =
          std::ranges::find(signature_.parameters, unquoted(link.arguments[0]), &Parameter::name);
      for (const Trait& trait :
           model == signature_.parameters.end() ? std::vector<Trait>() : model->traits) {
        if (trait.kind != "presence") add(parameter, trait.kind, trait.value, line);
      }
    } else if (vocabulary_.is("sets_presence", method) && !link.arguments.empty()) {
      add(parameter, "presence", to_lower(link.arguments.back().text), line);
    } else if (const auto type = vocabulary_.attribute_type(method); !type.empty()) {
      add(parameter, "type", type, line);
      add(parameter, "default", code_.literal(link.arguments, file_), line);
    }
  }

  void read_list(std::string_view kind, Tokens list, Parameter& parameter, int line) const {
    std::vector<std::pair<const SourceFile*, Tokens>> pending{{&file_, list}};
    for (int names = 0; !pending.empty();) {
      const auto [file, tokens] = pending.back();
      pending.pop_back();
      for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view word = tokens[i].text;
        const bool is_scope =
            i + 1 < tokens.size() && is_one_of(tokens[i + 1].text, {"::", "<", ">"});
        // `std::vector<T>(other.size(), value)` repeats one value.
        if (i + 2 < tokens.size() && tokens[i + 2].is("size")) {
          i += 2;
          continue;
        }
        if (tokens[i].kind == TokenKind::kString) add(parameter, kind, kOpenList, line);
        if (tokens[i].kind != TokenKind::kIdentifier || is_scope ||
            vocabulary_.is("list_wrappers", word))
          continue;
        const auto value = kind == "dtype" ? vocabulary_.dtype_enumerator(word)
                                           : vocabulary_.format_enumerator(word);
        if (!value.empty()) {
          add(parameter, kind, value, line);
        } else if (const auto lists = code_.assignments_to(tokens[i], *file);
                   !lists.empty() && ++names < kMaxListNames) {
          for (const In<Assignment>& each : lists) pending.emplace_back(each.file, each->value);
        } else {
          add(parameter, kind, kOpenList, line);
        }
      }
    }
  }

  Signature finish() {
    for (Parameter& parameter : signature_.parameters) {
      if (parameter.role != "attribute" &&
          std::ranges::count(parameter.traits, "dtype", &Trait::kind) == 0) {
        add(parameter, "dtype", kOpenList, parameter.line);
      }
    }
    return std::move(signature_);
  }

  const Implementation& code_;
  const SourceFile& file_;
  const Vocabulary& vocabulary_;
  Signature signature_;
};

/// The class that the token means, unless it is the only one: then helpers beside it count too.
Tokens definition_body(const SourceFile& file, const Token& name, size_t definitions) {
  const Tokens all = file.code();
  const Meanings meant = file.meanings(name);
  if (definitions == 1 || meant.empty() || meant.front().home.first != file.id()) return all;
  for (const Symbol& symbol : file.file().facts.cpp->symbols) {
    if (!symbol.is_record() || symbol.line != meant.front().home.second) continue;
    const auto first = std::ranges::lower_bound(all, symbol.line, {}, &Token::line);
    return {first, std::ranges::upper_bound(first, all.end(), symbol.end_line, {}, &Token::line)};
  }
  return all;
}

std::vector<Signature> all_signatures(const Implementation& code) {
  std::vector<Signature> signatures;
  const auto site_of = [](const In<Call>& call, std::string_view layer) {
    return Site{call.file->file().path, call->name->line, std::string(call->arguments[0].text),
                std::string(layer)};
  };
  for (const std::string_view layer : {"host", "cpu"}) {
    const std::vector<In<Call>> calls = code.calls(layer, "definition_macros");
    for (const In<Call>& call : calls) {
      if (call->arguments.empty() || signatures.size() >= kMaxDeclarations) continue;
      const Tokens body = definition_body(*call.file, call->arguments[0],
                                          std::ranges::count(calls, call.file, &In<Call>::file));
      signatures.push_back(
          DeclarationReader(code, *call.file)
              .read_definition(site_of(call, layer == "host" ? "definition" : layer), body));
    }
  }
  for (const std::string_view layer : {"graph", "host"}) {
    for (const In<Call>& call : code.calls(layer, "prototype_macros")) {
      if (call->arguments.empty() || signatures.size() >= kMaxDeclarations) continue;
      signatures.push_back(DeclarationReader(code, *call.file)
                               .read_prototype(site_of(call, "prototype"), *call.item));
    }
  }
  return signatures;
}

}  // namespace

std::vector<Signature> declared_signatures(const Implementation& code, Evidence& evidence) {
  std::vector<Signature> signatures = all_signatures(code);
  if (signatures.empty()) return {};
  const auto namesake = std::ranges::find_if(signatures, [&](const Signature& signature) {
    return name_key(signature.site.symbol) == name_key(file_name(code.folder().folder));
  });
  const std::string name =
      (namesake == signatures.end() ? signatures.front() : *namesake).site.symbol;
  std::erase_if(signatures, [&](const Signature& signature) {
    const bool is_other = name_key(signature.site.symbol) != name_key(name);
    evidence.fact(signature.site, is_other ? "other_operator" : "declaration",
                  signature.site.symbol);
    return is_other;
  });
  return signatures;
}

}  // namespace assay::analyze::conform
