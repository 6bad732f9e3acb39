#include <algorithm>
#include <optional>
#include <span>

#include <re2/re2.h>

#include "compare/api/stand_ins.h"
#include "compare/api/verdict.h"
#include "support/text.h"

namespace assay::compare {
namespace {

using TypeWords = std::vector<std::string>;

/// Aliases may refer to each other without end, or double at each step.
constexpr int kMostAliasSteps = 32;
constexpr size_t kMostArgumentBytes = 2000;

TypeWords type_words(const std::string& text) {
  static const RE2 word(R"((\$\d+|(?:::)?\w+(?:::\w+)*|&&|\.\.\.|\S))");
  re2::StringPiece rest = text;
  TypeWords words;
  for (std::string next; RE2::FindAndConsume(&rest, word, &next);) words.push_back(next);
  return words;
}

bool is_builtin_word(std::string_view word) {
  return is_one_of(word, {"const", "volatile", "int", "long", "short", "char", "double", "signed",
                          "unsigned", "float", "bool", "void"});
}

/// What a standard alias is on every common platform; else the name itself.
std::string fixed_width_type(const std::string& name) {
  static const StringMap<std::string> kTypes = {
      {"int8_t", "signed char"},      {"uint8_t", "unsigned char"}, {"int16_t", "short"},
      {"uint16_t", "unsigned short"}, {"int32_t", "int"},           {"uint32_t", "unsigned"}};
  const auto found = kTypes.find(name);
  return found == kTypes.end() ? name : found->second;
}

/// Without the words that change nothing, and with `const` in front.
TypeWords plain_words(std::string type) {
  static const RE2 attribute(R"(\[\[.*?\]\]|__attribute__\(\(.*?\)\)+)");
  static const RE2 array_parameter(R"(([(,][^(),\[<>]*?)\[[^\[\]]*\]\s*([,)]))");
  static const RE2 no_parameters(R"(\(\s*void\s*\))");
  RE2::GlobalReplace(&type, attribute, " ");
  // Twice, since neighbours share a comma.
  for (int pass = 0; pass < 2 && contains(type, "("); ++pass)
    RE2::GlobalReplace(&type, array_parameter, R"(\1*\2)");
  RE2::GlobalReplace(&type, no_parameters, "()");
  TypeWords words;
  size_t start = 0;
  int parentheses = 0;
  for (const std::string& word : type_words(type)) {
    if (is_one_of(word, {"struct", "class", "enum", "union", "typename", "inline"})) continue;
    const std::string last = words.empty() ? "" : words.back();
    parentheses += word == "(" ? 1 : word == ")" ? -1 : 0;
    // The name of a parameter in a function's type.
    if (parentheses > 0 && is_identifier(word) && !is_builtin_word(word) && !last.empty() &&
        !is_one_of(last, {"(", ",", "<", "const", "volatile"}))
      continue;
    // An annotation, as in `T* _Nonnull`.
    if (is_identifier(word) && !is_builtin_word(word) && is_one_of(last, {"*", "&", "&&"}) &&
        !contains(type, "["))
      continue;
    if (word == "int" && is_one_of(last, {"unsigned", "long", "short"})) continue;
    if (word == "const" && last != "*" && last != ")") {
      words.insert(words.begin() + static_cast<ptrdiff_t>(last == ">" ? 0 : start), word);
      continue;
    }
    words.push_back(word);
    if (is_one_of(word, {"(", ",", "<"})) start = words.size();
  }
  return words;
}

/// What a macro that names a type stands for in a build with no options; else empty.
std::string macro_body(const Surface& surface, const std::string& name) {
  const std::vector<Declaration>& all = surface.named(name);
  return all.empty() || all.front().kind != "macro" ? "" : all.front().signature.type;
}

std::string with_arguments(const std::string& name, const TypeWords& arguments) {
  return name + " < " + join(arguments, " , ") + " >";
}

/// A template of the standard library, without the arguments that it would have by default.
std::string standard_template(const std::string& name, TypeWords arguments) {
  while (arguments.size() > 1) {
    const std::string& last = arguments.back();
    const std::string helper = last.substr(0, last.find(' '));
    const bool is_default =
        helper == "allocator" ||
        (is_one_of(helper, {"char_traits", "less", "hash", "equal_to", "default_delete"}) &&
         last == with_arguments(helper, {arguments.front()}));
    if (!is_default) break;
    arguments.pop_back();
  }
  if (name.starts_with("basic_") && arguments == TypeWords{"char"})
    return name.substr(name.find('_') + 1);
  if (name.starts_with("basic_") && arguments == TypeWords{"wchar_t"})
    return "w" + name.substr(name.find('_') + 1);
  return with_arguments(name, arguments);
}

/// Spells the types of one declaration by what their names mean.
class TypeSpeller {
 public:
  /// `arguments` are those of the template with that head.
  TypeSpeller(const Declared& where, int& alias_steps, const std::string& head,
              TypeWords arguments = {})
      : where_(where),
        alias_steps_(alias_steps),
        parameters_(template_names(head)),
        arguments_(std::move(arguments)) {}

  std::string spell(const std::string& type) { return spell(plain_words(type)); }

 private:
  using Words = std::span<const std::string>;

  std::string spell(Words words) {
    TypeWords spelled;
    while (!words.empty()) {
      const std::string& word = words.front();
      words = words.subspan(1);
      if (!is_word_char(word.back()) || word.front() == '$' || is_builtin_word(word)) {
        spelled.push_back(word);
        continue;
      }
      const bool is_beside_type = words.empty() ? !spelled.empty() : is_word_char(words[0].back());
      if (is_beside_type && is_annotation(word)) continue;
      const std::optional<TypeWords> arguments = take_arguments(words);
      spelled.push_back(arguments ? spell_template(word, *arguments, words) : spell_name(word));
      // As `basic_string<char>::iterator` is `string::iterator`.
      if (arguments && is_identifier(spelled.back()) && !words.empty() &&
          words[0].starts_with("::")) {
        spelled.back() += words[0];
        words = words.subspan(1);
      }
    }
    return join(spelled, " ");
  }

  /// Nothing, and `words` as they were, unless they start with a list that closes.
  std::optional<TypeWords> take_arguments(Words& words) {
    if (words.empty() || words.front() != "<") return std::nullopt;
    std::vector<Words> items;
    int depth = 0;
    for (size_t start = 1, at = 0; at < words.size(); ++at) {
      depth += is_one_of(words[at], {"<", "("}) ? 1 : is_one_of(words[at], {">", ")"}) ? -1 : 0;
      if (depth > 1 || (depth == 1 && words[at] != ",")) continue;
      items.push_back(words.subspan(start, at - start));
      start = at + 1;
      if (depth == 1) continue;
      TypeWords arguments;
      for (const Words item : items) arguments.push_back(spell(item));
      words = words.subspan(start);
      return arguments;
    }
    return std::nullopt;
  }

  const Declaration* find(const std::string& name) const {
    const std::string scope = where_.declaration.scope();
    if (const Declaration* found = where_.surface.find_type(name, scope)) return found;
    // A type that a class has from its base, or that is named through an alias of its class.
    const size_t cut = name.rfind("::");
    const Declaration* owner = cut == std::string::npos
                                   ? where_.surface.find_type(scope, "")
                                   : where_.surface.find_type(name.substr(0, cut), scope);
    if (owner == nullptr) return nullptr;
    const std::string own(last_name_part(name));
    for (const Declaration* one : inherited(
             where_.surface, {.name = own, .qualified_name = owner->qualified_name + "::" + own})) {
      const Declaration* holder = where_.surface.find_type(one->scope(), "");
      if (one->is_type() && holder != nullptr && !holder->has(Symbol::kTemplate)) return one;
    }
    return nullptr;
  }

  /// For `Alias::member`, where the alias names a class of another library.
  std::optional<std::string> expand_qualifier(const std::string& name) {
    const size_t cut = name.rfind("::");
    const Declaration* alias = cut == std::string::npos ? nullptr : find(name.substr(0, cut));
    const auto owner = alias == nullptr ? std::nullopt : expand(*alias, "", {});
    if (!owner) return std::nullopt;
    return *owner + (owner->ends_with('>') ? " " : "::") + name.substr(cut + 2);
  }

  bool is_annotation(const std::string& name) const {
    const std::vector<Declaration>& all = where_.surface.named(name);
    return !all.empty() && all.front().kind == "macro" && all.front().signature.type.empty();
  }

  /// What an alias means, with the arguments of the template `head`: its own, or its class's.
  std::optional<std::string> expand(const Declaration& alias, const std::string& head,
                                    const TypeWords& arguments) {
    const TypeWords names = template_names(head);
    if (alias.kind != "alias" || alias.signature.type.empty() || arguments.size() > names.size() ||
        join(arguments, "").size() > kMostArgumentBytes || alias_steps_ <= 0)
      return std::nullopt;
    const TypeWords used = type_words(alias.signature.type);
    const Words defaulted = Words(names).subspan(arguments.size());
    if (std::ranges::find_first_of(used, defaulted) != used.end()) return std::nullopt;
    --alias_steps_;
    return TypeSpeller({where_.surface, alias}, alias_steps_, head, arguments)
        .spell(alias.signature.type);
  }

  /// For `Trait<...>::member`, if no specialisation can give it another meaning.
  std::optional<std::string> expand_member(const Declaration& trait, const TypeWords& arguments,
                                           Words& rest) {
    if (rest.empty() || !rest.front().starts_with("::")) return std::nullopt;
    const auto& members = where_.surface.named(trait.qualified_name + rest.front());
    if (members.size() != 1 || where_.surface.named(trait.qualified_name).size() != 1)
      return std::nullopt;
    std::optional<std::string> meant = expand(members[0], trait.signature.template_head, arguments);
    if (meant) rest = rest.subspan(1);
    return meant;
  }

  std::string spell_name(std::string name) {
    if (const auto at = std::ranges::find(parameters_, name); at != parameters_.end()) {
      const auto position = static_cast<size_t>(at - parameters_.begin());
      return position < arguments_.size() ? arguments_[position] : "$" + std::to_string(position);
    }
    if (const Declaration* meant = find(name); meant != nullptr && !meant->is_stopgap())
      return expand(*meant, meant->signature.template_head, {}).value_or(meant->qualified_name);
    if (const std::optional<std::string> member = expand_qualifier(name)) return *member;
    const std::string body = macro_body(where_.surface, name);
    if (!body.empty() && alias_steps_-- > 0) return spell(body);
    if (name.starts_with("::")) name.erase(0, 2);
    if (name.starts_with("std::")) name.erase(0, std::string_view("std::").size());
    return fixed_width_type(name);
  }

  std::string spell_template(const std::string& written, const TypeWords& arguments, Words& rest) {
    if (const Declaration* meant = find(written)) {
      return (meant->is_record() ? expand_member(*meant, arguments, rest)
                                 : expand(*meant, meant->signature.template_head, arguments))
          .value_or(with_arguments(meant->qualified_name, arguments));
    }
    const std::string name = spell_name(written);
    const bool is_trait = name == "conditional" && !rest.empty() && rest.front() == "::type";
    if ((!is_trait && name != "conditional_t") || arguments.size() != 3 ||
        !is_one_of(arguments[0], {"0", "1", "false", "true"}))
      return standard_template(name, arguments);
    if (is_trait) rest = rest.subspan(1);
    return arguments[is_one_of(arguments[0], {"1", "true"}) ? 1 : 2];
  }

  Declared where_;
  int& alias_steps_;
  TypeWords parameters_;
  TypeWords arguments_;
};

}  // namespace

TypeWords template_names(const std::string& head) {
  static const RE2 name(R"((\w+)\s*(?:=[^,]*|,|>$))");
  re2::StringPiece rest = head;
  TypeWords names;
  for (std::string next; RE2::FindAndConsume(&rest, name, &next);) names.push_back(next);
  return names;
}

bool names_public_alias(const Declared& where, const std::string& type) {
  return std::ranges::any_of(type_words(type), [&](const std::string& word) {
    const Declaration* meant = where.surface.find_type(word, where.declaration.scope());
    return meant != nullptr && meant->kind == "alias" && meant->is_listed;
  });
}

std::string canonical_type(const Declared& where, const std::string& type, bool expands_aliases) {
  const Declaration& one = where.declaration;
  const std::string key =
      join({type, one.scope(), one.signature.template_head, expands_aliases ? "+" : ""}, "\n");
  const auto [known, is_new] = where.surface.spelled_types().try_emplace(key);
  if (is_new) {
    int alias_steps = expands_aliases ? kMostAliasSteps : 0;
    known->second = TypeSpeller(where, alias_steps, one.signature.template_head).spell(type);
  }
  std::string text = known->second;
  if (!one.is_callable()) return text;
  // A function takes and gives a copy, const or not.
  static const RE2 array(R"(^([^\[(]*)\[[^\[]*\]$)");
  if (text.ends_with(']')) RE2::Replace(&text, array, R"(\1*)");
  if (text.ends_with("* const")) text.resize(text.rfind(' '));
  if (text.starts_with("const ") && !text.ends_with('*') && !text.ends_with('&'))
    text.erase(0, text.find(' ') + 1);
  return text;
}

std::string overload_key(const Declared& one, bool expands_aliases) {
  const Declaration& declaration = one.declaration;
  if (declaration.is_record())
    return declaration.signature.template_head == "template<>" ? "<>" : "{}";
  if (!declaration.is_callable()) return declaration.kind;
  std::string key = "(";
  for (const Signature::Parameter& parameter : declaration.signature.parameters)
    key.append(canonical_type(one, parameter.type, expands_aliases)).append(",");
  for (const std::string_view word : split(declaration.signature.qualifiers, ' ')) {
    if (is_one_of(word, {"const", "volatile", "&", "&&"})) key.append(")").append(word);
  }
  return key;
}

}  // namespace assay::compare
