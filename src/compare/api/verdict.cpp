#include "compare/api/verdict.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <re2/re2.h>

#include "compare/api/conversions.h"
#include "compare/api/template_arity.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr int kMostBasesFollowed = 64;
constexpr size_t kMostNamesakesSearched = 64;

bool says(const Declaration& declaration, std::string_view qualifier) {
  return std::ranges::count(split(declaration.signature.qualifiers, ' '), qualifier) != 0;
}

/// Whether a constructor or conversion was of use without being named. With no parameter it hardly
/// is.
bool converts(const Declaration& declaration) {
  return !declaration.has(Symbol::kConstructor) || !declaration.signature.parameters.empty();
}

bool derives_from(const Surface& surface, const Declaration& record, std::string_view base) {
  std::vector<const Declaration*> open = {&record};
  for (size_t next = 0; next < open.size() && next < kMostBasesFollowed; ++next) {
    const Declaration& one = *open[next];
    for (const std::string& name : one.bases) {
      if (last_name_part(name) == last_name_part(base)) return true;
      if (const Declaration* parent = surface.find_type(name, one.scope())) open.push_back(parent);
    }
  }
  return false;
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
      : before_(before), after_(after), old_(before.declaration), new_(after.declaration) {
    const Declaration* owner = before.surface.find_type(old_.scope(), "");
    is_in_template_ = owner != nullptr && owner->has(Symbol::kTemplate);
    is_overridable_ = old_.has(Symbol::kVirtual) && !old_.has(Symbol::kFinal) &&
                      (owner == nullptr || !owner->has(Symbol::kFinal));
  }

  Verdict run() {
    if (old_.access != new_.access && new_.access == Access::kProtected)
      verdict_.add("it is now protected", true);
    if (gains(Symbol::kFinal)) verdict_.add("it is now final", true);
    if (old_.kind != new_.kind && !(old_.is_record() && new_.is_record()) &&
        !(old_.is_callable() && new_.is_callable())) {
      verdict_.add(fmt::format("it was of the kind {}, and is {}", old_.kind, new_.kind),
                   old_.kind != "macro" && (old_.is_type() != new_.is_type() ||
                                            old_.is_callable() != new_.is_callable()));
      return verdict_;
    }
    if (old_.is_callable()) {
      judge_parameters();
      judge_function();
    } else if (old_.is_record()) {
      judge_record();
    } else if (old_.macro_parameters != new_.macro_parameters) {
      verdict_.add("it takes another number of arguments", true);
    } else if (old_.kind != "macro" && !is_same(old_.signature.type, new_.signature.type)) {
      const bool is_now_writable = old_.kind == "field" && !old_.has(Symbol::kStatic) &&
                                   is_same(old_.signature.type, "const " + new_.signature.type);
      verdict_.add("it has another type",
                   !is_now_writable && !may_be_same(old_.signature.type, new_.signature.type));
    }
    return verdict_;
  }

 private:
  bool gains(Symbol::Flag flag) const { return !old_.has(flag) && new_.has(flag); }
  bool loses(Symbol::Flag flag) const { return old_.has(flag) && !new_.has(flag); }

  /// An old spelling may live on as an alias. If that is a change, it is the alias's own.
  std::string as_meant_now(const std::string& type) const {
    return canonical_type({after_.surface, old_}, type, true);
  }

  bool is_same(const std::string& was, const std::string& is) const {
    return was == is || canonical_type(before_, was, false) == canonical_type(after_, is, false) ||
           canonical_type(before_, was, true) == canonical_type(after_, is, true) ||
           as_meant_now(was) == canonical_type(after_, is, true);
  }

  /// Whether they are the same by the defaults of templates, or only a compiler could tell.
  bool may_be_same(const std::string& was, const std::string& is) const {
    if (is_same(was, with_defaults(after_, is))) return true;
    // Inside a class template, its name stands for it with its arguments.
    const RE2 own_arguments("(" + RE2::QuoteMeta(new_.scope()) + ") < [^<>]* >");
    std::string meant = as_meant_now(was);
    if (RE2::Replace(&meant, own_arguments, R"(\1)") && meant == canonical_type(after_, is, true))
      return true;
    static const RE2 computed(
        R"(\bdecltype\b|<  >|> type\b|\b(\w+_if|conditional|decay|(remove|add)_\w+)_t <)");
    return RE2::PartialMatch(canonical_type(before_, was, true), computed) ||
           RE2::PartialMatch(canonical_type(after_, is, true), computed);
  }

  /// For a type that is spelled as it was. Users who spell it so too are not broken.
  void judge_alias(const std::string& label, const std::string& was, const std::string& is) {
    const std::string meant = canonical_type(before_, was, true);
    const std::string means = canonical_type(after_, is, true);
    if (meant == means) return;
    const bool was_alias = names_public_alias(before_, was);
    const bool is_now_alias = !was_alias && was == is && names_public_alias(after_, is);
    if (!is_now_alias && as_meant_now(meant) == means) return;
    if (was_alias || is_now_alias) ++verdict_.indirect_reasons;
    verdict_.add(label + " names a type that has changed", false);
  }

  /// Whether each argument that fitted still does: a copy, a const reference, more const, or a
  /// template.
  bool still_fits(const std::string& was, const std::string& is) const {
    const std::string from = as_meant_now(was);
    const std::string to = canonical_type(after_, is, true);
    const bool is_specialized = !new_.signature.template_head.empty() || is_in_template_;
    return deduces(to, from) || (is_specialized && generalizes(to, from)) ||
           to == "const " + from + " &" || from == "const " + to + " &" ||
           (to == "const " + from && !from.ends_with("* *"));
  }

  void judge_parameters() {
    const auto& were = old_.signature.parameters;
    const auto& are = new_.signature.parameters;
    for (size_t at = 0; at < were.size(); ++at) {
      const std::string& name = were[at].name;
      const std::string label = "parameter " + (name.empty() ? std::to_string(at + 1) : name);
      const auto now = std::ranges::find(are, name, &Signature::Parameter::name);
      if (!name.empty() && now != are.end() && (at >= are.size() || are[at].name != name)) {
        verdict_.add(
            fmt::format("{} moved from position {} to {}", label, at + 1, now - are.begin() + 1),
            true);
        return;
      }
      if (at >= are.size() || (are.size() < were.size() && !name.empty() && now == are.end())) {
        verdict_.add(label + " is gone", true);
        return;
      }
      judge_parameter(label, were[at], are[at]);
    }
    if (are.size() == were.size()) return;
    const Signature::Parameter& first = are[were.size()];
    if (first.default_value.empty() && !contains(first.type, "...")) {
      verdict_.add("it has a new parameter with no default", true);
    } else {
      verdict_.add(is_overridable_ ? "it has a new parameter, which overrides lack"
                                   : "it has a new last parameter with a default",
                   is_overridable_);
    }
  }

  void judge_parameter(const std::string& label, const Signature::Parameter& was,
                       const Signature::Parameter& is) {
    if (!is_same(was.type, is.type)) {
      const bool fits = still_fits(was.type, is.type) ||
                        converts_to(as_meant_now(was.type), canonical_type(after_, is.type, true));
      verdict_.add(label + " has another type",
                   (is_overridable_ || !fits) && !may_be_same(was.type, is.type));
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
                 is.default_value.empty());
  }

  void judge_qualifiers() {
    if (says(old_, "const") != says(new_, "const")) {
      const bool is_lost = says(old_, "const");
      verdict_.add(is_lost ? "it is no longer const" : "it is now const",
                   is_overridable_ || (is_lost && !new_.has(Symbol::kStatic)));
    }
    if (says(old_, "&") != says(new_, "&") || says(old_, "&&") != says(new_, "&&"))
      verdict_.add("it has another reference qualifier", says(new_, "&") || says(new_, "&&"));
    if (says(old_, "noexcept") != says(new_, "noexcept")) {
      const bool is_gained = says(new_, "noexcept");
      verdict_.add(is_gained ? "it is now noexcept" : "it is no longer noexcept",
                   is_gained && is_overridable_ && !old_.has(Symbol::kDestructor));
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
    if (!is_same(was, is)) {
      const bool is_copy_or_reference =
          still_fits(was, is) && !is.ends_with('*') && was.ends_with('&') != is.ends_with('&');
      const bool is_harmless = was == "void" || is == "auto" || is_copy_or_reference ||
                               (was.ends_with('*') && still_fits(is, was));
      verdict_.add("it has another result",
                   (is_overridable_ || !is_harmless) && !may_be_same(was, is));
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
    if (gains(Symbol::kPure)) verdict_.add("it is now pure virtual", true);
    const Declaration* owner = after_.surface.find_type(new_.scope(), "");
    if (owner != nullptr && owner->has(Symbol::kTemplate) && !is_in_template_ &&
        old_.qualified_name == new_.qualified_name) {
      ++verdict_.indirect_reasons;
      verdict_.add("its class is now a template", false);
    }
    // Under a base, a method may be virtual without saying so.
    if (loses(Symbol::kVirtual) && owner != nullptr && owner->bases.empty())
      verdict_.add("it is no longer virtual", is_overridable_);
  }

  void judge_record() {
    for (const std::string& base : old_.bases) {
      if (!derives_from(after_.surface, new_, base)) {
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
  bool is_overridable_ = false;
  bool is_in_template_ = false;
  Verdict verdict_;
};

}  // namespace

Verdict judge(const Declared& before, const Declared& after) { return Judge(before, after).run(); }

}  // namespace assay::compare
