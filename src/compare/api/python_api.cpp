#include "compare/api/python_api.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "compare/api/verdict.h"
#include "support/text.h"

namespace assay::compare {
namespace {

using BoundName = PythonApi::Name;

/// Pairing them takes the square of their number.
constexpr size_t kMostPythonNamesakes = 256;

std::vector<Signature::Parameter> parse_parameters(const std::string& json) {
  std::vector<Signature::Parameter> parameters;
  for (const auto& parts : nlohmann::json::parse(json)) {
    const auto part = [&](size_t at) {
      return at < parts.size() ? parts[at].get<std::string>() : std::string();
    };
    parameters.push_back({part(0), part(1), part(2)});
  }
  return parameters;
}

/// What is not known of a name's module and classes makes no difference.
bool may_be_same(const BoundName& a, const BoundName& b) {
  const auto is_end_of = [](const BoundName& part, const BoundName& whole) {
    return part.module.empty() && whole.full_name.ends_with("." + part.full_name);
  };
  return a.full_name == b.full_name || is_end_of(a, b) || is_end_of(b, a);
}

class PythonComparison {
 public:
  PythonComparison(const PythonApi& base, const PythonApi& head) : base_(base), head_(head) {}

  std::vector<ApiChange> run() {
    for (const auto& [name, all] : base_.names) compare_namesakes(all, named(head_, name));
    for (const auto& [name, all] : head_.names) {
      StringSet texts;
      for (const BoundName& one : all) {
        if (kept_.contains(&one)) texts.insert(one.text);
      }
      for (const BoundName& one : all) {
        if (is_read(one) && texts.insert(one.text).second)
          add(one, {.change = "added", .after = one.text});
      }
    }
    fold_members();
    return std::move(changes_);
  }

 private:
  static std::span<const BoundName> named(const PythonApi& api, const std::string& name) {
    const auto found = api.names.find(name);
    return found == api.names.end() ? std::span<const BoundName>() : found->second;
  }

  bool is_read(const BoundName& one) const {
    return base_.unread.contains(one.path) == head_.unread.contains(one.path);
  }

  void compare_namesakes(std::span<const BoundName> were, std::span<const BoundName> now) {
    StringSet texts;
    std::vector<const BoundName*> lost;
    StringMap<const BoundName*> by_text;
    for (const BoundName& one : now) by_text.emplace(one.text, &one);
    for (const BoundName& old : were) {
      if (!is_read(old) || !texts.insert(old.text).second) continue;
      const auto same = by_text.find(old.text);
      if (same != by_text.end() && !changes_kind(old, *same->second)) {
        kept_.insert(same->second);
      } else {
        lost.push_back(&old);
      }
    }
    now = now.first(std::min(now.size(), kMostPythonNamesakes));
    std::erase_if(lost, [&](const BoundName* old) { return pair_up(*old, now, true); });
    std::erase_if(lost, [&](const BoundName* old) { return pair_up(*old, now, false); });
    std::erase_if(lost, [&](const BoundName* old) { return may_have_lost_its_class(*old); });
    for (const BoundName* old : lost)
      add(*old, {.change = "removed", .before = old->text, .is_breaking = true});
  }

  /// As when a macro now stands in the chain of calls, so that what follows it has no known class.
  bool may_have_lost_its_class(const BoundName& old) {
    const std::string own = old.qualified_name.substr(old.qualified_name.find('.') + 1);
    if (own == old.qualified_name || !named(base_, own).empty()) return false;
    const auto strays = named(head_, own);
    if (strays.empty() || !strays.front().module.empty()) return false;
    kept_.insert(&strays.front());
    return true;
  }

  static bool changes_kind(const BoundName& old, const BoundName& now) {
    return (old.kind == "python property") != (now.kind == "python property");
  }

  Verdict judge_name(const BoundName& old, const BoundName& now) const {
    Verdict verdict;
    if (changes_kind(old, now)) {
      verdict.add("it was of the kind " + old.kind + ", and is " + now.kind, true);
    } else if (old.parameters && now.parameters) {
      verdict = judge_python_call(base_, *old.parameters, head_, *now.parameters);
    }
    if (!may_be_same(old, now)) verdict.add("it is now " + now.full_name, true);
    return verdict;
  }

  bool pair_up(const BoundName& old, std::span<const BoundName> now, bool must_fit) {
    const BoundName* best = nullptr;
    Verdict least;
    for (const BoundName& one : now) {
      const Verdict verdict = judge_name(old, one);
      if (must_fit ? verdict.is_breaking : kept_.contains(&one)) continue;
      if (best != nullptr && std::pair(!may_be_same(old, one), verdict.reasons.size()) >=
                                 std::pair(!may_be_same(old, *best), least.reasons.size()))
        continue;
      best = &one;
      least = verdict;
    }
    if (best == nullptr) return false;
    kept_.insert(best);
    if (least.reasons.empty()) return true;
    add(*best, {.change = "changed",
                .before = old.text,
                .after = best->text,
                .reason = join(least.reasons, "; "),
                .is_breaking = least.is_breaking});
    if (least.reasons.size() == 1 && !may_be_same(old, *best))
      moved_.emplace(changes_.size() - 1, old.full_name);
    return true;
  }

  void add(const BoundName& one, ApiChange change) {
    change.kind = one.kind;
    change.qualified_name = one.qualified_name;
    change.python_module = one.module;
    change.path = one.path;
    change.line = one.line;
    if (change.change != "changed") moved_.emplace(changes_.size(), one.full_name);
    changes_.push_back(std::move(change));
  }

  /// A class or a module that came or went stands for what is in it.
  void fold_members() {
    std::set<std::pair<bool, std::string>> owners;
    for (const auto& [at, name] : moved_) {
      if (is_one_of(changes_[at].kind, {"python class", "python module"}))
        owners.emplace(changes_[at].is_breaking, name);
    }
    for (const auto& [at, name] : moved_) {
      const size_t dot = name.rfind('.');
      changes_[at].follows_owner = dot != std::string::npos &&
                                   owners.contains({changes_[at].is_breaking, name.substr(0, dot)});
    }
  }

  const PythonApi& base_;
  const PythonApi& head_;
  std::vector<ApiChange> changes_;
  std::set<const BoundName*> kept_;
  std::map<size_t, std::string> moved_;  ///< The full name of each change that came, went or moved.
};

}  // namespace

PythonApi::PythonApi(const store::Database& database) {
  for (auto row =
           database.query("SELECT kind, qualified_name, module, full_name, signature, path,"
                          " line, parameters FROM python_api ORDER BY path, line, signature");
       row.step();) {
    Name& one = names[row.text(1)].emplace_back(Name{row.text(0), row.text(1), row.text(2),
                                                     row.text(3), row.text(4), row.text(5),
                                                     static_cast<int>(row.integer(6))});
    if (!row.is_null(7)) one.parameters = parse_parameters(row.text(7));
  }
  if (names.empty()) return;
  for (auto row = database.query(
           "SELECT target, name FROM python_bindings WHERE kind = 'class' AND target NOT NULL");
       row.step();) {
    const auto [known, is_new] = classes.emplace(last_name_part(row.text(0)), row.text(1));
    if (known->second != row.text(1)) known->second.clear();
  }
  for (auto row = database.query("SELECT path FROM files WHERE status <> 'indexed'"); row.step();)
    unread.insert(row.text(0));
}

std::vector<ApiChange> compare_python(const PythonApi& base, const PythonApi& head) {
  return PythonComparison(base, head).run();
}

}  // namespace assay::compare
