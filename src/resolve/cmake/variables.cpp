#include "resolve/cmake/variables.h"

#include <algorithm>
#include <ranges>

#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

constexpr size_t kMaxGrownAlternatives = 4;
/// Guards that loops feed back into themselves would grow without end.
constexpr uint32_t kMaxExtraConditions = 10;
constexpr size_t kMaxValueBytes = size_t{1} << 20;

bool is_list(const Alternatives& value) {
  return std::ranges::any_of(value, has_items, &Alternative::text);
}

Alternative union_of(const Alternatives& value) {
  const auto longest = std::ranges::max_element(value, {}, [](auto& a) { return a.text.size(); });
  Alternative all{.text = longest->text, .is_open = true, .is_union = true};
  if (!contains(all.text, ";")) return all;
  NameMap<bool> seen;
  for (const std::string_view item : split(longest->text, ';')) seen.insert(item);
  for (const Alternative& alternative : value) {
    if (&alternative == &*longest) continue;
    for (const std::string_view item : split(alternative.text, ';')) {
      if (!item.empty() && seen.insert(item).second) all.text.append(";").append(item);
    }
  }
  return all;
}

}  // namespace

const Binding* Variables::find_from(size_t scope, std::string_view name) const {
  const Stack* stack = stacks_.find(name);
  if (stack == nullptr) return nullptr;
  for (const auto& [owner, binding] : std::views::reverse(*stack)) {
    if (owner <= scope) return &binding;
  }
  return nullptr;
}

std::pair<Binding&, bool> Variables::bind(size_t scope, std::string_view name) {
  Stack& stack = stacks_[name];
  const auto place = std::ranges::lower_bound(stack, scope, {}, &Stack::value_type::first);
  if (place != stack.end() && place->first == scope) return {place->second, false};
  scopes_[scope].stacks.push_back(&stack);
  return {stack.emplace(place, scope, Binding())->second, true};
}

void Variables::close_scope() {
  for (Stack* stack : scopes_.back().stacks) stack->pop_back();
  scopes_.pop_back();
}

const Binding* Variables::find(std::string_view name) const {
  return find_from(scopes_.size() - 1, name);
}

void Variables::store(size_t scope, std::string_view name, Alternatives value) {
  for (Alternative& alternative : value) {
    work_->spend_on_text(alternative.text.size());
    if (alternative.text.size() > kMaxValueBytes) alternative.text = unknown(name);
  }
  if (value.size() == 1) value.front().guard = kAlways;
  bind(scope, name).first = {std::move(value), ++stamps_};
}

void Variables::define(std::string_view name, Alternatives value) {
  merge_equal(value);
  store(scopes_.size() - 1, name, std::move(value));
}

void Variables::merge_equal(Alternatives& value) const {
  for (size_t later = value.size(); later-- > 1;) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      Alternative& kept = value[earlier];
      if (kept.text != value[later].text || kept.is_unset != value[later].is_unset) continue;
      kept.guard = guards_->either(kept.guard, value[later].guard);
      kept.is_open |= value[later].is_open;
      kept.is_union |= value[later].is_union;
      value.erase(value.begin() + static_cast<ptrdiff_t>(later));
      break;
    }
  }
}

void Variables::assign_in(size_t scope, std::string_view name, Alternatives value, Guard path,
                          bool grows) {
  const Guard scope_path = scopes_[scope].path;
  if (path == scope_path && value.size() == 1 && value.front().guard == kAlways) {
    return store(scope, name, std::move(value));
  }
  const auto is_intricate = [&](const Alternative& alternative) {
    return guards_->depth(alternative.guard) > guards_->depth(path) + kMaxExtraConditions;
  };
  if (std::ranges::any_of(value, is_intricate)) {
    const bool has_union = value.size() == 1 || is_list(value);
    value = {has_union ? union_of(value) : Alternative{.text = uncomputed(name)}};
  }
  Guard covered = kNever;
  for (Alternative& alternative : value) {
    alternative.guard = guards_->both(alternative.guard, path);
    covered = guards_->either(covered, alternative.guard);
  }
  const Binding* old = find_from(scope, name);
  const Guard uncovered = guards_->without(scope_path, covered);
  Alternatives merged;
  if (old == nullptr) {
    merged.push_back({uncovered, unknown(name)});
  } else {
    for (const Alternative& alternative : old->alternatives) {
      const Guard kept = guards_->both(alternative.guard, uncovered);
      if (kept != kNever) merged.emplace_back(alternative).guard = kept;
    }
  }
  const size_t old_count = old == nullptr ? 1 : old->alternatives.size();
  const bool is_lost = std::ranges::any_of(merged, is_intricate);
  // The union of single words, such as versions, would be a guess at one of them.
  const bool may_unite = grows && (is_list(merged) || is_list(value));
  if (is_lost && !may_unite) merged = {{uncovered, grows ? uncomputed(name) : unknown(name)}};
  std::ranges::move(value, std::back_inserter(merged));
  std::erase_if(merged, [](const Alternative& alternative) { return alternative.guard == kNever; });
  merge_equal(merged);
  if (may_unite && (is_lost || merged.size() > std::max(old_count, kMaxGrownAlternatives))) {
    merged = {union_of(merged)};
  }
  while (merged.size() > kMaxAlternatives) {
    merged[1] = {guards_->either(merged[0].guard, merged[1].guard),
                 grows ? uncomputed(name) : unknown(name)};
    merged.erase(merged.begin());
  }
  store(scope, name, std::move(merged));
}

void Variables::assign_outside(size_t scope, std::string_view name, Alternatives value,
                               Guard path) {
  // The top folder has no parent; the scope outside it is the cache.
  if (scope == 1) return;
  // A scope starts as a copy of its parent, so it does not see what it sets there.
  if (const auto [own, is_new] = bind(scope, name); is_new) {
    const Binding* seen = find_from(scope - 1, name);
    own = seen != nullptr ? *seen : Binding{always(unknown(name))};
  }
  assign_in(scope - 1, name, std::move(value), path, false);
}

void Variables::assign(std::string_view name, Alternatives value, Guard path, Place place) {
  size_t scope = scopes_.size() - 1;
  if (place == Place::kCache) return assign_in(0, name, std::move(value), path, false);
  if (place == Place::kCurrent || place == Place::kGrown)
    return assign_in(scope, name, std::move(value), path, place == Place::kGrown);
  for (; place == Place::kCaller && scopes_[scope].is_block; --scope)
    assign_outside(scope, name, value, path);
  assign_outside(scope, name, std::move(value), path);
}

void Variables::prefer_default(std::string_view name) {
  const Binding* binding = find(name);
  if (binding == nullptr || binding->alternatives.size() != 2) return;
  const std::string supplied = unknown(name);
  for (size_t at = 0; at < 2; ++at) {
    if (binding->alternatives[at].text != supplied) continue;
    return define(name, {{.text = binding->alternatives[1 - at].text, .is_open = true}});
  }
}

}  // namespace assay::resolve::cmake
