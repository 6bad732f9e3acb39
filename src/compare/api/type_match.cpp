#include "compare/api/type_match.h"

#include <algorithm>

#include <re2/re2.h>

#include "compare/api/conversions.h"
#include "compare/api/stand_ins.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostConstructorsTried = 64;

/// Whether a macro that was not expanded hides the type: it is called, or nothing else names one.
bool is_hidden_by_macro(const Declared& where, const std::string& type) {
  static const RE2 use(R"((\w+)\(\(|^(?:const )?(\w+)[ *&]*$)");
  std::string called;
  std::string alone;
  if (!RE2::PartialMatch(type, use, &called, &alone)) return false;
  return std::ranges::any_of(where.surface.named(called + alone), [&](const Declaration& one) {
    return one.kind == "macro" && (!called.empty() || one.is_switch);
  });
}

bool only_a_compiler_knows(const Declared& where, const std::string& type) {
  static const RE2 computed(
      R"(\b(decltype|auto)\b|<  >|> type\b|\b(\w+_if|conditional|decay|(remove|add)_\w+)_t <)");
  return RE2::PartialMatch(canonical_type(where, type, true), computed) ||
         is_hidden_by_macro(where, type);
}

bool binds_temporary(std::string_view type) {
  return !type.ends_with(" &") || type.ends_with("* const &") ||
         (type.starts_with("const ") && !type.ends_with("* &"));
}

}  // namespace

std::string TypeMatch::as_meant_now(const std::string& was) const {
  return canonical_type({after_.surface, before_.declaration}, was, true);
}

bool TypeMatch::is_same(const std::string& was, const std::string& is) const {
  return was == is || canonical_type(before_, was, false) == canonical_type(after_, is, false) ||
         canonical_type(before_, was, true) == meant(is) || as_meant_now(was) == meant(is);
}

bool TypeMatch::is_same_by_defaults(const std::string& was, const std::string& is) const {
  if (is_same(was, with_defaults(after_, is))) return true;
  // Inside a class template, its name stands for it with its arguments.
  const RE2 own_arguments("(" + RE2::QuoteMeta(after_.declaration.scope()) + ") < [^<>]* >");
  std::string bare = as_meant_now(was);
  return RE2::Replace(&bare, own_arguments, R"(\1)") && bare == meant(is);
}

Breaks TypeMatch::for_identity(const std::string& was, const std::string& is) const {
  if (is_same_by_defaults(was, is)) return Breaks::kNo;
  return only_a_compiler_knows(before_, was) || only_a_compiler_knows(after_, is) ||
                 may_be_one_type(canonical_type(before_, was, true), meant(is))
             ? Breaks::kUnknown
             : Breaks::kYes;
}

/// Whether each argument that fitted still does: a copy, a const reference, more const, a base, or
/// a template.
bool TypeMatch::still_fits(const std::string& from, const std::string& to) const {
  const Declaration* owner = before_.surface.find_type(before_.declaration.scope(), "");
  const bool is_specialized = !after_.declaration.signature.template_head.empty() ||
                              (owner != nullptr && owner->has(Symbol::kTemplate));
  const bool is_copied = binds_temporary(from) && !to.ends_with("&&") && binds_temporary(to) &&
                         value_type(from) == value_type(to);
  return deduces(to, from) || (is_specialized && generalizes(to, from)) || is_copied ||
         (to == "const " + from && !from.ends_with("* *")) || is_upcast(from, to);
}

bool TypeMatch::is_upcast(const std::string& from, const std::string& to) const {
  static const RE2 indirect(R"((const )?([\w:]+) ([*&]))");
  struct Parts {
    std::string constness;
    std::string name;
    std::string sign;
  } derived, base;
  if (!RE2::FullMatch(from, indirect, &derived.constness, &derived.name, &derived.sign) ||
      !RE2::FullMatch(to, indirect, &base.constness, &base.name, &base.sign) ||
      derived.sign != base.sign || derived.constness > base.constness)
    return false;
  const Declaration* record = after_.surface.find_type(derived.name, "");
  const Declaration* parent = after_.surface.find_type(base.name, "");
  return record != nullptr && parent != nullptr &&
         derives_from(after_.surface, *record, base.name, parent);
}

/// Whether `to` has a constructor that converts `from`, or is a class of another library. An
/// argument that had to be converted to `from` would still not fit.
bool TypeMatch::may_construct(const std::string& from, const std::string& to) const {
  const Surface& surface = after_.surface;
  const auto find = [&](const std::string& type) {
    return surface.find_type(type.substr(0, type.find(' ')), "");
  };
  const Declaration* record = find(to);
  if (record == nullptr) {
    return contains(to.substr(0, to.find(' ')), "::") && !to.ends_with('*') &&
           (is_one_of(from, {"string", "string_view", "const char *"}) ||
            from.starts_with("vector <"));
  }
  if (to.ends_with('*')) return false;
  const std::vector<Declaration>& all = surface.named(record->qualified_name + "::" + record->name);
  return all.size() <= kMostConstructorsTried && std::ranges::any_of(all, [&](auto& one) {
           const auto& parameters = one.signature.parameters;
           if (!one.is_listed || one.signature.qualifiers.starts_with("explicit") ||
               parameters.empty() || least_arguments(one) > 1)
             return false;
           const std::string taken = canonical_type({surface, one}, parameters[0].type, true);
           return value_type(taken) == from || converts_to(from, value_type(taken));
         });
}

Breaks TypeMatch::for_argument(const std::string& was, const std::string& is) const {
  const std::string from = as_meant_now(was);
  const std::string to = meant(is);
  if (still_fits(from, to)) return Breaks::kNo;
  if (binds_temporary(from) && binds_temporary(to) && value_type(from) != value_type(to)) {
    if (converts_to(value_type(from), value_type(to))) return Breaks::kNo;
    if (may_construct(value_type(from), value_type(to))) return Breaks::kUnknown;
  }
  return for_identity(was, is);
}

Breaks TypeMatch::for_result(const std::string& was, const std::string& is) const {
  const std::string expected = as_meant_now(was);
  const std::string given = meant(is);
  const bool is_copy = !expected.ends_with('&') && value_type(given) == expected;
  return expected == "void" || is_copy || still_fits(given, expected) ? Breaks::kNo
                                                                      : for_identity(was, is);
}

}  // namespace assay::compare
