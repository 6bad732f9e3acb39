#include "compare/api/verdict.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "compare/api/conversions.h"
#include "compare/api/stand_ins.h"
#include "compare/api/template_arity.h"
#include "compare/api/type_match.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostNamesakesSearched = 64;

bool says(const Declaration& declaration, std::string_view qualifier) {
  return std::ranges::count(split(declaration.signature.qualifiers, ' '), qualifier) != 0;
}

/// Whether a constructor or conversion was of use without being named. With no parameter it hardly
/// is.
bool converts(const Declaration& declaration) {
  return !declaration.has(Symbol::kConstructor) || !declaration.signature.parameters.empty();
}

/// Whether a header has the function's body, here or further down.
bool is_defined_in_header(const Declared& one) {
  const std::vector<Declaration>& all = one.surface.named(one.declaration.qualified_name);
  const auto defines = [](const Declaration& other) {
    return other.has(Symbol::kDefinition) || other.has(Symbol::kDefaulted) ||
           other.has(Symbol::kInline);
  };
  if (defines(one.declaration)) return true;
  if (all.size() > kMostNamesakesSearched) return false;
  return std::ranges::any_of(all, [&](const Declaration& other) {
    return defines(other) && overload_key({one.surface, other}, false) == overload_key(one, false);
  });
}

class Judge {
 public:
  Judge(const Declared& before, const Declared& after)
      : before_(before),
        after_(after),
        old_(before.declaration),
        new_(after.declaration),
        types_(before, after) {
    const Declaration* owner = before.surface.find_type(old_.scope(), "");
    is_in_template_ = owner != nullptr && owner->has(Symbol::kTemplate);
    if (old_.has(Symbol::kVirtual) && !old_.has(Symbol::kFinal) && owner != nullptr &&
        !owner->has(Symbol::kFinal))
      overrides_ = for_overrides(before.surface, *owner);
  }

  Verdict run() {
    if (old_.access != new_.access && new_.access == Access::kProtected)
      verdict_.add("it is now protected", true);
    if (old_.kind == "enum" && !old_.is_scoped_enum && new_.is_scoped_enum)
      verdict_.add("it is now scoped", true);
    if (gains(Symbol::kFinal)) verdict_.add("it is now final", true);
    if (old_.kind != new_.kind && !(old_.is_record() && new_.is_record()) &&
        !(old_.is_callable() && new_.is_callable())) {
      judge_kind();
    } else if (old_.is_callable()) {
      judge_parameters();
      judge_function();
    } else if (old_.is_record()) {
      judge_record();
    } else if (old_.kind == "macro") {
      judge_macro();
    } else if (!types_.is_same(old_.signature.type, new_.signature.type)) {
      judge_type(old_.signature.type, new_.signature.type);
    }
    return verdict_;
  }

 private:
  bool gains(Symbol::Flag flag) const { return !old_.has(flag) && new_.has(flag); }
  bool loses(Symbol::Flag flag) const { return old_.has(flag) && !new_.has(flag); }

  void judge_kind() {
    const bool is_alike = old_.kind == "macro" || (old_.is_type() == new_.is_type() &&
                                                   old_.is_callable() == new_.is_callable());
    verdict_.add(fmt::format("it was of the kind {}, and is {}", old_.kind, new_.kind),
                 is_alike               ? Breaks::kNo
                 : new_.kind == "macro" ? Breaks::kUnknown
                                        : Breaks::kYes);
  }

  void judge_macro() {
    using Form = MacroDefinition::Form;
    if (old_.macro_form == new_.macro_form && old_.macro_parameters == new_.macro_parameters)
      return;
    Breaks breaks = Breaks::kYes;
    if (old_.macro_form == Form::kObject || new_.macro_form == Form::kObject) {
      // It may be another name for a function, or for a macro that takes them.
      const Declaration& plain = old_.macro_form == Form::kObject ? old_ : new_;
      if (is_identifier(plain.signature.type)) breaks = Breaks::kUnknown;
    } else if (new_.macro_form == Form::kVariadic &&
               new_.macro_parameters <=
                   old_.macro_parameters + (old_.macro_form == Form::kVariadic ? 0 : 1)) {
      breaks = Breaks::kNo;
    }
    verdict_.add("it takes another number of arguments", breaks);
  }

  /// Of a variable, a field or an alias.
  void judge_type(const std::string& was, const std::string& is) {
    const bool is_now_writable =
        old_.kind == "field" && !old_.has(Symbol::kStatic) && types_.is_same(was, "const " + is);
    const bool is_resized =
        was.ends_with(']') && is.ends_with(']') &&
        types_.is_same(was.substr(0, was.find('[')), is.substr(0, is.find('[')));
    verdict_.add("it has another type", is_now_writable ? Breaks::kNo
                                        : is_resized    ? Breaks::kUnknown
                                                        : types_.for_identity(was, is));
  }

  /// What another type in its signature means to overrides.
  Breaks for_overriding(const std::string& was, const std::string& is) const {
    return overrides_ == Breaks::kNo ? overrides_
                                     : std::min(overrides_, types_.for_identity(was, is));
  }

  /// For a type that is spelled as it was. Users who spell it so too are not broken.
  void judge_alias(const std::string& label, const std::string& was, const std::string& is) {
    const std::string meant = canonical_type(before_, was, true);
    const std::string means = canonical_type(after_, is, true);
    if (meant == means) return;
    const bool was_alias = names_public_alias(before_, was);
    const bool is_now_alias = !was_alias && was == is && names_public_alias(after_, is);
    if (!is_now_alias && types_.as_meant_now(meant) == means) return;
    if (was_alias || is_now_alias) ++verdict_.indirect_reasons;
    verdict_.add(label + " names a type that has changed", false);
  }

  /// Whether it only handed its name to a neighbour, as when `(target, hint)` is `(hint, value)`.
  bool is_only_renamed(size_t at) const {
    const auto& were = old_.signature.parameters;
    const auto& are = new_.signature.parameters;
    return std::ranges::count(were, are[at].name, &Signature::Parameter::name) == 0 &&
           std::ranges::equal(
               were, are, [&](auto& was, auto& is) { return types_.is_same(was.type, is.type); });
  }

  void judge_parameters() {
    const auto& were = old_.signature.parameters;
    const auto& are = new_.signature.parameters;
    for (size_t at = 0; at < were.size(); ++at) {
      const std::string& name = were[at].name;
      const std::string label = "parameter " + (name.empty() ? std::to_string(at + 1) : name);
      const auto now = std::ranges::find(are, name, &Signature::Parameter::name);
      if (!name.empty() && now != are.end() &&
          (at >= are.size() || (are[at].name != name && !is_only_renamed(at)))) {
        verdict_.add(
            fmt::format("{} moved from position {} to {}", label, at + 1, now - are.begin() + 1),
            true);
        return;
      }
      if (at >= are.size() || (are.size() < were.size() && !name.empty() && now == are.end())) {
        verdict_.add(label + " is gone", true);
        return;
      }
      judge_parameter(label, at);
    }
    if (are.size() == were.size()) return;
    const Signature::Parameter& first = are[were.size()];
    if (first.default_value.empty() && !contains(first.type, "...")) {
      verdict_.add("it has a new parameter with no default", true);
    } else {
      verdict_.add(overrides_ != Breaks::kNo ? "it has a new parameter, which overrides lack"
                                             : "it has a new last parameter with a default",
                   overrides_);
    }
  }

  void judge_parameter(const std::string& label, size_t at) {
    const Signature::Parameter& was = old_.signature.parameters[at];
    const Signature::Parameter& is = new_.signature.parameters[at];
    if (!types_.is_same(was.type, is.type)) {
      verdict_.add(label + " has another type", std::max(types_.for_argument(was.type, is.type),
                                                         for_overriding(was.type, is.type)));
    } else {
      judge_alias(label, was.type, is.type);
      if (was.name != is.name && !was.name.empty() && !is.name.empty())
        verdict_.add(label + " is renamed", false);
    }
    const auto value = [](const std::string& text) {
      return is_one_of(text, {"NULL", "nullptr"}) ? "0" : text;
    };
    if (value(was.default_value) == value(is.default_value)) return;
    verdict_.add(label + (is.default_value.empty() ? " lost its default" : " has a new default"),
                 is.default_value.empty() && !has_shorter_overload(before_, after_, at));
  }

  void judge_qualifiers() {
    if (says(old_, "const") != says(new_, "const")) {
      const bool is_lost = says(old_, "const");
      verdict_.add(is_lost ? "it is no longer const" : "it is now const",
                   is_lost && !new_.has(Symbol::kStatic) ? Breaks::kYes : overrides_);
    }
    if (says(old_, "&") != says(new_, "&") || says(old_, "&&") != says(new_, "&&")) {
      // A temporary binds to `const &`.
      const bool refuses = says(new_, "&&") || (says(new_, "&") && !says(new_, "const"));
      verdict_.add("it has another reference qualifier", refuses ? Breaks::kYes : overrides_);
    }
    if (says(old_, "noexcept") != says(new_, "noexcept")) {
      const bool is_gained = says(new_, "noexcept");
      verdict_.add(is_gained ? "it is now noexcept" : "it is no longer noexcept",
                   is_gained && !old_.has(Symbol::kDestructor) ? overrides_ : Breaks::kNo);
    }
    if (says(old_, "explicit") != says(new_, "explicit")) {
      const bool is_gained = says(new_, "explicit");
      verdict_.add(is_gained ? "it is now explicit" : "it is no longer explicit",
                   is_gained && converts(old_));
    }
  }

  void judge_function() {
    const std::string& was = old_.signature.type;
    const std::string& is = new_.signature.type;
    if (!types_.is_same(was, is)) {
      verdict_.add("it has another result",
                   std::max(types_.for_result(was, is), for_overriding(was, is)));
    } else {
      judge_alias("its result", was, is);
    }
    judge_qualifiers();
    const bool had_symbol = !is_in_template_ && !old_.has(Symbol::kTemplate) &&
                            !old_.has(Symbol::kPure) && !is_defined_in_header(before_);
    if (had_symbol && is_defined_in_header(after_))
      verdict_.add("it is now inline, so the library may lose its symbol", false);
    if (old_.kind == "method" && loses(Symbol::kStatic))
      verdict_.add("it is no longer static", true);
    if (gains(Symbol::kPure))
      verdict_.add("it is now pure virtual",
                   overrides_ == Breaks::kUnknown ? overrides_ : Breaks::kYes);
    const Declaration* owner = after_.surface.find_type(new_.scope(), "");
    if (owner != nullptr && owner->has(Symbol::kTemplate) && !is_in_template_ &&
        old_.qualified_name == new_.qualified_name) {
      ++verdict_.indirect_reasons;
      verdict_.add("its class is now a template", false);
    }
    // Under a base, a method may be virtual without saying so.
    if (loses(Symbol::kVirtual) && owner != nullptr && owner->bases.empty())
      verdict_.add("it is no longer virtual", overrides_);
  }

  void judge_record() {
    for (const std::string& base : old_.bases) {
      if (!derives_from(after_.surface, new_, base, nullptr)) {
        const Declaration* known = before_.surface.find_type(base, old_.scope());
        verdict_.add("it no longer derives from " + base, known == nullptr || known->is_listed);
      }
    }
    if (old_.signature.template_head.empty() != new_.signature.template_head.empty())
      verdict_.add(new_.has(Symbol::kTemplate) ? "it is now a template" : "it is no template",
                   true);
    else if (!old_.signature.template_head.empty())
      judge_template();
  }

  void judge_template() {
    const std::optional<Arity> was = class_arity(before_);
    const std::optional<Arity> is = class_arity(after_);
    if (!was || !is || (was->least == is->least && was->most == is->most)) return;
    verdict_.add("it takes another number of template arguments",
                 is->least > was->least || is->most < was->most);
  }

  const Declared& before_;
  const Declared& after_;
  const Declaration& old_;
  const Declaration& new_;
  TypeMatch types_;
  Breaks overrides_ = Breaks::kNo;  ///< What a change of its type means to users who override it.
  bool is_in_template_ = false;
  Verdict verdict_;
};

}  // namespace

Verdict judge(const Declared& before, const Declared& after) {
  const Declaration old = with_renamed_parameters(before, after);
  return Judge({before.surface, old}, after).run();
}

}  // namespace assay::compare
