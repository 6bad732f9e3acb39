// What names stand for: the part of PythonIndex that works on scopes.

#include <algorithm>
#include <span>
#include <tuple>

#include "model/python_module.h"
#include "resolve/python/python_index.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr size_t kMostSearchDepth = 48;
constexpr int kMostSearchSteps = 2000;

PythonTarget outcome(Existence exists) {
  PythonTarget target;
  target.exists = exists;
  return target;
}

bool is_located(const PythonTarget& target) { return target.file || !target.folder.empty(); }

/// Keeps the more certain answer, and says whether none can be better.
bool improve(PythonTarget& best, const PythonTarget& other) {
  if (other.exists > best.exists || is_located(other)) best = other;
  return is_located(best);
}

}  // namespace

/// One question, with the limits that end import cycles.
class PythonIndex::Search {
 public:
  explicit Search(const PythonIndex& index) : index_(index) {}

  /// Follows ".b.c" from `target`.
  PythonTarget descend(PythonTarget target, std::string_view rest) {
    while (!rest.empty() && target.exists == Existence::kYes) {
      const std::string_view name = first_name(rest.substr(1));
      rest.remove_prefix(name.size() + 1);
      const bool is_deprecated = target.is_deprecated;
      target = member(target, name);
      target.is_deprecated |= is_deprecated;
    }
    return target;
  }

  PythonTarget visible(FileId file, int scope, std::string_view dotted) {
    const std::string_view head = first_name(dotted);
    const auto& symbols = module_of(file).symbols;
    for (int at = scope;; at = symbols[at].parent) {
      if (at >= 0 && std::ranges::count(symbols[at].parameters, head) > 0) return {};
      // A class's names are not seen from the bodies nested in it.
      if (at >= 0 && at != scope && symbols[at].kind == PythonSymbol::Kind::kClass) continue;
      const PythonTarget found = in_scope(file, at, head);
      if (found.exists == Existence::kYes) return descend(found, dotted.substr(head.size()));
      if (at < 0) return {};
    }
  }

 private:
  using Question = std::tuple<FileId, int, std::string_view>;

  const PythonModule& module_of(FileId file) const {
    return *index_.tree_.files[file].facts.python;
  }

  std::span<const Binding> bindings(FileId file, int scope, std::string_view name) const {
    return std::ranges::equal_range(index_.bindings_[file], Binding{name, scope}, std::less<>());
  }

  PythonTarget member(const PythonTarget& owner, std::string_view name) {
    if (!is_located(owner) || ++steps_ > kMostSearchSteps) return {};
    const PythonTarget found =
        owner.symbol < 0 ? module_member(owner, name) : class_member(owner, name);
    const bool may_be_added = name.starts_with("__") || index_.patched_names_.find(name);
    return found.exists == Existence::kNo && may_be_added ? PythonTarget{} : found;
  }

  PythonTarget module_member(const PythonTarget& owner, std::string_view name) {
    PythonTarget best = outcome(Existence::kNo);
    if (owner.file && improve(best, in_scope(*owner.file, -1, name))) return best;
    if (!owner.folder.empty()) {
      const PythonTarget inner = index_.module_in(owner.folder, name);
      if (inner.exists == Existence::kYes) return inner;
      const std::string path = std::string(owner.folder).append("/").append(name);
      if (name.starts_with('_') || name.ends_with("_pb2") || index_.tree_.folders.contains(path) ||
          index_.unseen_modules_.contains(path)) {
        improve(best, {});
      }
    }
    if (!owner.file || !index_.tree_.subfolder.empty()) improve(best, {});
    if (owner.file && best.exists == Existence::kNo) {
      const PythonModule& module = module_of(*owner.file);
      if (module.is_dynamic || std::ranges::count(module.exports, name) > 0) return {};
    }
    return best;
  }

  PythonTarget class_member(const PythonTarget& owner, std::string_view name) {
    const PythonSymbol& symbol = module_of(*owner.file).symbols[owner.symbol];
    if (symbol.kind != PythonSymbol::Kind::kClass || open_.size() >= kMostSearchDepth) return {};
    PythonTarget best = in_scope(*owner.file, owner.symbol, name);
    if (best.exists == Existence::kYes) return best;
    open_.emplace_back();
    for (const std::string& base : symbol.bases) {
      if (base == "object") continue;
      if (improve(best, member(visible(*owner.file, symbol.parent, base), name))) break;
    }
    open_.pop_back();
    // Instances and setattr give a class any name that the code has.
    if (index_.defines(name) || !bindings(*owner.file, owner.symbol, "__getattr__").empty()) {
      improve(best, {});
    }
    return best;
  }

  PythonTarget in_scope(FileId file, int scope, std::string_view name) {
    if (open_.size() >= kMostSearchDepth || ++steps_ > kMostSearchSteps) return {};
    PythonTarget best = outcome(Existence::kNo);
    const Question question{file, scope, name};
    if (std::ranges::count(open_, question) > 0) return best;
    open_.push_back(question);
    for (const Binding& binding : bindings(file, scope, name)) {
      if (improve(best, bound_to(file, binding))) break;
    }
    if (best.exists == Existence::kNo && scope < 0) {
      for (const Binding& star : bindings(file, scope, "*")) {
        if (improve(best, exported(index_.imported_[file][star.position], name))) break;
      }
    }
    open_.pop_back();
    return best;
  }

  PythonTarget exported(const PythonTarget& from, std::string_view name) {
    if (!from.file) return {};
    const PythonModule& module = module_of(*from.file);
    const bool is_listed = std::ranges::count(module.exports, name) > 0;
    if (!is_listed && (module.has_exact_exports || name.starts_with('_'))) {
      return outcome(Existence::kNo);
    }
    return module_member(from, name);
  }

  PythonTarget bound_to(FileId file, const Binding& binding) {
    PythonTarget found;
    if (binding.is_import) {
      const std::string& name = module_of(file).imports[binding.position].name;
      found = index_.imported_[file][binding.position];
      if (!name.empty()) found = member(found, name);
      found.exists = Existence::kYes;
      return found;
    }
    const PythonSymbol& symbol = module_of(file).symbols[binding.position];
    if (symbol.kind == PythonSymbol::Kind::kVariable && !symbol.bases.empty()) {
      found = visible(file, symbol.parent, symbol.bases[0]);
      if (is_located(found)) return found;
    }
    return {Existence::kYes, file, binding.position, {}, symbol.is_deprecated};
  }

  const PythonIndex& index_;
  std::vector<Question> open_;
  int steps_ = 0;
};

PythonTarget PythonIndex::find(std::string_view dotted) const {
  const std::string_view head = first_name(dotted);
  const auto found = packages_.find(head);
  if (found == packages_.end()) return {};
  PythonTarget best = outcome(Existence::kNo);
  Search search(*this);
  for (const FileId file : found->second) {
    const std::string_view path = tree_.files[file].path;
    const PythonTarget package = module_in({}, path.substr(0, path.rfind('/')));
    if (improve(best, search.descend(package, dotted.substr(head.size())))) break;
  }
  return best;
}

PythonTarget PythonIndex::resolve(FileId file, int scope, std::string_view dotted) const {
  return Search(*this).visible(file, scope, dotted);
}

}  // namespace assay::resolve
