#include "analyze/tests/tolerances.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <unordered_set>

#include "model/cpp_structure.h"
#include "model/cpp_tests.h"
#include "model/python_module.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/tests.h"

namespace assay::analyze::tests {
namespace {

bool lists(const config::Setting& names, std::string_view name) {
  return names.text == name || std::ranges::count(names.items, name, &config::Setting::text) > 0;
}

/// The `[[tests.tolerance]]` that a number sets, or null. `rel` is one only as pytest's keyword.
const config::Setting* form_of(std::string_view key, std::string_view callee,
                               const config::Setting& forms) {
  for (const config::Setting& form : forms.items) {
    if (is_digit(key[0])
            ? lists(form["calls"], callee) && key == std::to_string(form["position"].integer_or(0))
            : lists(form["keys"], key) && (!callee.empty() || key != "rel")) {
      return &form;
    }
  }
  return nullptr;
}

/// Names a body, and tells what else it and the class around it are about.
class Surroundings {
 public:
  Surroundings(FileId file, Linker& linker)
      : file_(linker.tree.files[file]),
        uses_(*linker.uses_of(file)),
        vocabulary_(linker.vocabulary) {}

  std::string name_of(int owner) const {
    if (owner < 0) return std::string(stem(file_.path));
    if (file_.facts.python) return file_.facts.python->qualified_name(owner);
    const std::vector<Symbol>& symbols = file_.facts.cpp->symbols;
    if (owner < std::ssize(symbols)) return symbols[owner].qualified_name;
    return join(file_.facts.cpp_tests->bodies[owner - symbols.size()].arguments, ".");
  }

  std::string_view context_of(int owner) {
    const Meaning& named = vocabulary_.context_of(name_of(owner) + " " + file_.path);
    if (named.has(Meaning::kStatistical)) return "statistical";
    if (named.has(Meaning::kReducedPrecision)) return "reduced precision";
    if (!reduced_) reduced_ = find_reduced_precision();
    // A test that returns at once for such a type does not inherit it from its class.
    const int judged = ruling_out_.contains(owner) ? owner : outermost(owner);
    const bool shares_data = !ruling_out_.contains(owner) && file_.facts.python && owner >= 0 &&
                             takes_data_from_helpers(judged, *reduced_);
    return reduced_->contains(judged) || shares_data ? "reduced precision" : "";
  }

  /// Whether the class around a body, or else its nearest base in the file that names a floating
  /// type, names one of these.
  bool has_data_type(int owner, const config::Setting& types) {
    if (!types.is_set() || !file_.facts.python) return false;
    const auto [typed, is_new] = typed_.try_emplace(&types);
    if (is_new) typed->second = find_data_type(types);
    return typed->second.contains(outermost(owner));
  }

 private:
  static uint32_t text_of(const Use& use) {
    return use.kind == Use::Kind::kString ? use.value : use.name;
  }

  int outermost(int owner) const {
    const auto& module = file_.facts.python;
    while (module && owner >= 0 && module->symbols[owner].parent >= 0) {
      owner = module->symbols[owner].parent;
    }
    return owner;
  }

  /// A test outside any class gets its data from the file's helpers and fixtures.
  bool takes_data_from_helpers(int owner, const std::set<int>& reduced) const {
    const std::vector<PythonSymbol>& symbols = file_.facts.python->symbols;
    return symbols[owner].is_callable() && std::ranges::any_of(reduced, [&](int other) {
             return other < 0 || (symbols[other].parent < 0 && symbols[other].is_callable() &&
                                  !names_test(symbols[other].name));
           });
  }

  std::set<int> find_data_type(const config::Setting& types) const {
    std::set<int> found;
    std::set<int> others;
    for (const Use& use : uses_.all) {
      const std::string_view name = last_name(uses_.text(text_of(use)));
      if (use.owner >= 0 && lists(types, name)) found.insert(outermost(use.owner));
      if (name != "float" && contains(name, "float")) others.insert(outermost(use.owner));
    }
    std::map<std::string_view, bool> earlier;
    for (int i = -1; const PythonSymbol& symbol : file_.facts.python->symbols) {
      ++i;
      if (symbol.parent >= 0) continue;
      if (!others.contains(i) && !symbol.bases.empty() && earlier[symbol.bases[0]]) found.insert(i);
      earlier[symbol.name] = found.contains(i);
    }
    return found;
  }

  /// The bodies that name a type of reduced precision, and the outermost ones around them.
  std::set<int> find_reduced_precision() {
    const auto is_reduced = [&](std::string_view name) {
      return vocabulary_.context_of(name).has(Meaning::kReducedPrecision);
    };
    std::set<int> found;
    std::vector<std::optional<bool>> by_text(uses_.text_count());
    for (const Use& use : uses_.all) {
      const uint32_t text = text_of(use);
      if (!by_text[text]) by_text[text] = is_reduced(last_name(uses_.text(text)));
      if (!*by_text[text]) continue;
      if (use.is_ruled_out) {
        ruling_out_.insert(use.owner);
      } else {
        found.insert({use.owner, outermost(use.owner)});
      }
    }
    if (!file_.facts.python) return found;
    for (int i = 0; const PythonSymbol& symbol : file_.facts.python->symbols) {
      if (std::ranges::any_of(symbol.bases, is_reduced)) found.insert(outermost(i));
      ++i;
    }
    return found;
  }

  const File& file_;
  const Uses& uses_;
  Vocabulary& vocabulary_;
  std::optional<std::set<int>> reduced_;
  std::set<int> ruling_out_;
  std::map<const config::Setting*, std::set<int>> typed_;
};

}  // namespace

void write_dropped_comparisons(FileId file, Linker& linker, Rows& rows) {
  const auto& module = linker.tree.files[file].facts.python;
  if (!module) return;
  const config::Setting& comparisons = linker.vocabulary["comparisons"];
  if (std::ranges::none_of(module->uses.all, &Use::is_dropped)) return;
  // Beside tests, a function that nothing names is some other tool's hook, such as a profiler's.
  const auto is_test = [](const PythonSymbol& symbol) {
    return symbol.is_callable() && names_test(symbol.name);
  };
  const bool has_tests = std::ranges::any_of(module->symbols, is_test);
  std::unordered_set<std::string_view> named;
  for (const Use& use : module->uses.all) named.insert(last_name(module->uses.text(use.name)));
  for (const Use& use : module->uses.all) {
    if (!use.is_dropped || use.owner < 0 || !lists(comparisons, module->uses.text(use.name)))
      continue;
    // A function inside a test is often handed to something that expects it to raise.
    const int parent = module->symbols[use.owner].parent;
    if (parent >= 0 && module->symbols[parent].is_callable()) continue;
    if (has_tests && !is_test(module->symbols[use.owner]) &&
        !named.contains(module->symbols[use.owner].name))
      continue;
    rows.add(table::DroppedComparison{.line = use.line,
                                      .symbol = module->qualified_name(use.owner),
                                      .comparison = module->uses.text(use.name),
                                      .file = file});
  }
}

void write_tolerances(FileId file, Linker& linker, Rows& rows) {
  const Uses& uses = *linker.uses_of(file);
  const config::Setting& forms = linker.vocabulary["tolerance"];
  Surroundings surroundings(file, linker);
  for (const Use& use : uses.all) {
    if (use.kind != Use::Kind::kNumber) continue;
    const std::string_view key = uses.text(use.name);
    const std::string_view callee = uses.text(use.callee);
    const config::Setting* form = form_of(key, last_name(callee), forms);
    if (form == nullptr || surroundings.has_data_type(use.owner, (*form)["ignored_for"])) continue;
    const std::string_view literal = uses.text(use.value);
    double value = 0;
    if (std::from_chars(literal.begin(), literal.end(), value).ec != std::errc()) continue;
    rows.add(
        table::Tolerance{.line = use.line,
                         .symbol = surroundings.name_of(use.owner),
                         .name = is_digit(key[0]) ? last_name(callee) : key,
                         .callee = callee,
                         .kind = (*form)["kind"].text,
                         .value = (*form)["is_percent"].boolean_or(false) ? value / 100 : value,
                         .context = surroundings.context_of(use.owner),
                         .file = file});
  }
}

}  // namespace assay::analyze::tests
