#include "compare/api/changes.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "compare/api/lost_headers.h"
#include "compare/api/removal.h"
#include "compare/api/stand_ins.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// Pairing what is left of a name's overloads takes the square of their number.
constexpr size_t kMostOverloadsPaired = 64;
constexpr size_t kMostBytesOfPaths = 300;

std::string explained(Verdict verdict) {
  if (verdict.is_unsure && !verdict.is_breaking)
    verdict.add("whether that breaks is unknown", false);
  return join(verdict.reasons, "; ");
}

/// Whether a parameter kept its name or its type. If none did, it is another overload.
bool shares_parameter(const Declaration& old, const Declaration& now) {
  const auto& were = old.signature.parameters;
  const auto& are = now.signature.parameters;
  const auto is_like = [](const auto& was, const auto& is) {
    return was.type == is.type || was.name == is.name;
  };
  return were.empty() || are.empty() ||
         std::ranges::find_first_of(were, are, is_like) != were.end();
}

class ApiComparison {
 public:
  ApiComparison(const Surface& base, const Surface& head)
      : base_(base), head_(head), lost_(base, head) {}

  std::vector<ApiChange> run() {
    for (const auto& [name, all] : base_.declarations()) compare_overloads(all, head_.named(name));
    for (const auto& [name, all] : head_.declarations()) {
      StringSet keys;
      for (const Declaration& one : all) {
        if (kept_.contains(&one)) keys.insert(overload_key({head_, one}, false));
      }
      for (const Declaration& one : all) {
        if (is_compared(one, head_, base_) && keys.insert(overload_key({head_, one}, false)).second)
          add_new(one);
      }
    }
    lost_.add_to(changes_);
    return std::move(changes_);
  }

 private:
  static bool is_compared(const Declaration& one, const Surface& own, const Surface& other) {
    if (!one.is_listed || other.is_unread(one.path) != own.is_unread(one.path)) return false;
    if (!one.macro.empty() && other.leaves_unexpanded(one.path, one.macro)) return false;
    return is_chosen_by_both(one.path, own, other);
  }

  const Declaration* find_same(const Declaration& old, const std::vector<Declaration>& now) const {
    const Declaration* best = nullptr;
    const auto rank = [&](const Declaration& one) {
      return std::tuple(one.is_listed, one.is_closed(), one.path == old.path,
                        now.size() > 1 && head_.reaches(old.path, one.path),
                        one.kind == "alias" && &one == now.data(), one.text == old.text,
                        one.bases == old.bases);
    };
    for (const bool expands : {false, true}) {
      const std::string key = overload_key({base_, old}, expands);
      for (const Declaration& one : now) {
        if (one.is_record() && !one.has(Symbol::kDefinition)) continue;
        const auto [known, is_new] = keys_.try_emplace({&one, expands});
        if (is_new) known->second = overload_key({head_, one}, expands);
        if (known->second == key && (best == nullptr || rank(one) > rank(*best))) best = &one;
      }
      if (best != nullptr) break;
    }
    return best;
  }

  void compare_overloads(const std::vector<Declaration>& were,
                         const std::vector<Declaration>& now) {
    Declarations lost;
    StringSet keys;
    for (const Declaration& old : were) {
      if (!is_compared(old, base_, head_)) continue;
      if (!keys.insert(overload_key({base_, old}, false)).second) continue;
      const Declaration* same = find_same(old, now);
      if (same == nullptr) {
        lost.push_back(&old);
      } else if (same->is_closed()) {
        const bool is_private = same->access == Access::kPrivate;
        add_removed(old, {.reasons = {is_private ? "it is now private" : "it is deleted"},
                          .is_breaking = true});
      } else {
        add_pair(old, *same);
      }
    }
    // An overload that serves the old calls comes first, so that no other takes its place.
    std::erase_if(lost, [&](const Declaration* old) { return pair_up(*old, now, true); });
    std::erase_if(lost, [&](const Declaration* old) {
      return add_handed_over(*old) || pair_up(*old, now, false);
    });
    for (const Declaration* old : lost) add_removed(*old, judge_removal({base_, *old}, head_));
  }

  bool was_there(const Declaration& now) const {
    return std::ranges::any_of(base_.named(now.qualified_name), [&](const Declaration& old) {
      return old.path == now.path && old.text == now.text;
    });
  }

  /// A leading underscore warns users off. The fields of a C struct with such a tag are still used,
  /// through its typedef.
  void excuse_if_internal(const Declaration& old, Verdict& verdict) const {
    const std::string scope = old.scope();
    const bool is_of_internal =
        last_name_part(scope).starts_with('_') && (old.is_callable() || is_gone_.contains(scope));
    if (!verdict.is_breaking || (!old.name.starts_with('_') && !is_of_internal)) return;
    verdict.is_breaking = false;
    verdict.add("its name marks it as internal", Breaks::kUnknown);
  }

  /// Whether another library has it now. What that declares is unknown, so no break is claimed.
  bool add_handed_over(const Declaration& old) {
    const Declaration* link = link_to_outside(head_, old);
    if (link == nullptr) return false;
    // An alias and a `using` of one name stand in different branches of an #if.
    const bool is_own = old.is_type() && link->qualified_name == old.qualified_name;
    if (!is_own && link_to_outside(base_, old) != nullptr) return false;
    changes_.push_back(
        {.change = "changed",
         .kind = old.kind,
         .qualified_name = old.qualified_name,
         .before = old.text,
         .after = link->text,
         .reason = explained(
             {.reasons = {"it now comes from " + link->signature.type}, .is_unsure = true}),
         .path = link->path,
         .line = link->line,
         .was_deprecated = old.is_deprecated,
         .follows_owner = link->qualified_name != old.qualified_name});
    return true;
  }

  bool pair_up(const Declaration& old, const std::vector<Declaration>& now, bool must_fit) {
    Declarations candidates = must_fit ? stand_ins({base_, old}, head_) : Declarations();
    if (!must_fit && now.empty()) {
      candidates = inherited(head_, old);
      std::erase_if(candidates, [&](auto* one) { return kept_.contains(one) || was_there(*one); });
    }
    const bool is_overloaded = base_.named(old.qualified_name).size() > 2 && now.size() > 2;
    for (const Declaration& one : now) {
      const auto is_free = [&] {
        return !kept_.contains(&one) && !was_there(one) &&
               (!is_overloaded || shares_parameter(old, one));
      };
      if (one.is_listed && (must_fit || is_free())) candidates.push_back(&one);
    }
    candidates.resize(std::min(candidates.size(), kMostOverloadsPaired));
    const Declaration* best = nullptr;
    std::tuple<bool, size_t, size_t, ptrdiff_t> least;
    for (const Declaration* one : candidates) {
      const Verdict verdict = judge({base_, old}, {head_, *one});
      const size_t was = old.signature.parameters.size();
      const size_t is = one->signature.parameters.size();
      const auto unshared = old.text.end() - std::ranges::mismatch(old.text, one->text).in1;
      const std::tuple distance(must_fit && verdict.is_unsure,
                                std::max(was, is) - std::min(was, is), verdict.reasons.size(),
                                unshared);
      if ((must_fit && verdict.is_breaking) || (best != nullptr && distance >= least)) continue;
      best = one;
      least = distance;
    }
    if (best != nullptr) add_pair(old, *best);
    return best != nullptr;
  }

  void judge_place(const Declaration& old, const Declaration& now, Verdict& verdict) const {
    const std::string& spelling = base_.headers().at(old.path);
    const std::string header = head_.successor(old.path, spelling);
    if (header.empty() && old.path == now.path) {
      verdict.add("its header is no longer public", true);
    } else if (header.empty() || !head_.reaches(header, now.path)) {
      verdict.add(
          fmt::format("it moved to {}, which including {} does not give", now.path, spelling),
          true);
    } else if (header != now.path) {
      verdict.add(fmt::format("it moved to {}, and {} still gives it", now.path, spelling), false);
    }
  }

  void add_pair(const Declaration& old, const Declaration& now) {
    kept_.insert(&now);
    Verdict verdict = judge({base_, old}, {head_, now});
    const bool is_alike = verdict.reasons.empty();
    const bool fits = !verdict.is_breaking;
    if (old.qualified_name == now.qualified_name) {
      judge_place(old, now, verdict);
    } else if (!now.scope().empty()) {
      verdict.add("it now comes from " + now.scope(), false);
    }
    excuse_if_internal(old, verdict);
    const bool is_deprecated = now.is_deprecated && !old.is_deprecated;
    if (verdict.reasons.empty() && !is_deprecated) return;
    if (is_deprecated && !verdict.reasons.empty()) verdict.add("it is now deprecated", false);
    if (fits && verdict.is_breaking) lost_.note_move(old.path, changes_.size());
    changes_.push_back(
        {.change = is_deprecated && !verdict.is_breaking ? "deprecated" : "changed",
         .kind = now.kind,
         .qualified_name = old.qualified_name,
         .before = old.text,
         .after = now.text,
         .reason = explained(verdict),
         .path = now.path,
         .line = now.line,
         .is_breaking = verdict.is_breaking,
         .was_deprecated = old.is_deprecated,
         .follows_owner = (is_alike && has_changed_.contains(old.scope())) ||
                          (verdict.indirect_reasons == verdict.reasons.size() && !is_deprecated)});
    if (old.is_type()) has_changed_.insert(old.qualified_name);
  }

  void add_removed(const Declaration& old, Verdict verdict) {
    excuse_if_internal(old, verdict);
    lost_.note_removal(old.path, changes_.size());
    const Declaration* owner = base_.find_type(old.scope(), "");
    changes_.push_back(
        {.change = "removed",
         .kind = old.kind,
         .qualified_name = old.qualified_name,
         .before = old.text,
         .reason = explained(verdict),
         .path = old.path,
         .line = old.line,
         .is_breaking = verdict.is_breaking,
         .was_deprecated = old.is_deprecated || (owner != nullptr && owner->is_deprecated),
         .follows_owner = is_gone_.contains(old.scope())});
    if (!old.is_callable()) is_gone_.insert(old.qualified_name);
  }

  void add_new(const Declaration& one) {
    const Declaration* owner = base_.find_type(one.scope(), "");
    Verdict verdict;
    if (one.has(Symbol::kPure) && !one.has(Symbol::kDestructor) && owner != nullptr &&
        owner->is_listed && inherited(base_, one).empty())
      verdict.add("each derived class must now define it", for_overrides(base_, *owner));
    changes_.push_back({.change = "added",
                        .kind = one.kind,
                        .qualified_name = one.qualified_name,
                        .after = one.text,
                        .reason = explained(verdict),
                        .path = one.path,
                        .line = one.line,
                        .is_breaking = verdict.is_breaking,
                        .follows_owner = is_new_.contains(one.scope())});
    if (!one.is_callable()) is_new_.insert(one.qualified_name);
  }

  const Surface& base_;
  const Surface& head_;
  LostHeaders lost_;
  std::vector<ApiChange> changes_;
  std::set<const Declaration*> kept_;
  mutable std::map<std::pair<const Declaration*, bool>, std::string> keys_;
  StringSet has_changed_;
  StringSet is_gone_;
  StringSet is_new_;
};

std::vector<std::string> half_read_headers(const Surface& base, const Surface& head) {
  std::set<std::string> paths;
  for (const Surface* side : {&base, &head}) {
    for (const auto& [path, spelling] : side->headers()) {
      if (base.is_unread(path) != head.is_unread(path)) paths.insert(path);
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace

ApiDiff compare_api(const Surface& base, const Surface& head) {
  ApiDiff diff{.changes = ApiComparison(base, head).run()};
  std::ranges::move(compare_python(base.python(), head.python()), std::back_inserter(diff.changes));
  const auto order = [](const ApiChange& one) {
    return std::tuple(!one.is_breaking, one.change == "added", one.was_deprecated);
  };
  std::ranges::stable_sort(diff.changes, {}, order);
  if (base.origin().empty()) {
    diff.unknown =
        "no public header is known, since the build is not seen to install one; name them as "
        "api.headers in assay.toml";
    diff.notices.push_back("The API of headers is not compared: " + diff.unknown + ".");
  } else if (!head.origin().empty() && base.origin() != head.origin()) {
    diff.notices.push_back(
        fmt::format("The public headers have the origin '{}' in BASE and '{}' in HEAD, so those "
                    "that only one side counts are not compared.",
                    base.origin(), head.origin()));
  }
  if (const std::vector<std::string> paths = half_read_headers(base, head); !paths.empty()) {
    diff.notices.push_back(
        fmt::format("Public headers that one revision has in a form that is not read whole are not "
                    "compared: {}.",
                    abbreviate(join(paths, ", "), kMostBytesOfPaths)));
  }
  return diff;
}

ApiDiff compare_api(const store::Database& base, const git::Source& base_files,
                    const store::Database& head, const git::Source& head_files) {
  Surface before(base, base_files);
  Surface after(head, head_files);
  if (!before.is_like(after)) {
    HeaderReader reader;
    before.read_headers(base_files, reader);
    after.read_headers(head_files, reader);
    after.align_with(before);
  }
  return compare_api(before, after);
}

std::string describe(const ApiChange& change) {
  std::string text = change.before;
  if (change.after != change.before)
    text += (text.empty() || change.after.empty() ? "" : " → ") + change.after;
  if (!change.reason.empty()) text += ": " + change.reason;
  if (change.change == "removed")
    text += change.was_deprecated ? " (deprecated first)" : " (not deprecated first)";
  return text;
}

}  // namespace assay::compare
