#include <algorithm>
#include <forward_list>

#include <re2/re2.h>

#include "resolve/cmake/operations.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Items = std::vector<std::string_view>;

/// With the empty ones. They point into the list, or into `unescaped`.
Items view_items(std::string_view list, std::forward_list<std::string>& unescaped) {
  Items items;
  const bool has_escapes = contains(list, "\\;");
  const bool ends_empty = list.ends_with(';') && !list.ends_with("\\;");
  while (!list.empty()) {
    const std::string_view item = take_item(list);
    items.push_back(has_escapes ? unescaped.emplace_front(replace_all(item, "\\;", ";")) : item);
  }
  if (ends_empty) items.emplace_back();
  return items;
}

/// A negative index counts from the end.
std::optional<size_t> position(std::string_view index, size_t size) {
  const auto number = to_integer(index);
  if (!number) return std::nullopt;
  const int64_t at = *number < 0 ? *number + static_cast<int64_t>(size) : *number;
  return at >= 0 && at < static_cast<int64_t>(size) ? std::optional<size_t>(at) : std::nullopt;
}

std::optional<std::string> query(const Operation& operation, const Items& items) {
  const std::string& mode = operation.word(0);
  if (mode == "JOIN") return join_list(items, operation.word(2));
  if (!is_known(operation.subject) && (mode != "GET" || operation.word(2) != "0"))
    return std::nullopt;
  if (mode == "LENGTH") return std::to_string(items.size());
  if (mode == "FIND" && is_known(operation.word(2))) {
    const auto found = std::ranges::find(items, operation.word(2));
    return std::to_string(found == items.end() ? -1 : found - items.begin());
  }
  if (mode == "SUBLIST") {
    const auto first = position(operation.word(2), items.size());
    const auto length = to_integer(operation.word(3));
    if (!first || !length) return std::nullopt;
    const auto rest = std::span(items).subspan(*first);
    return join_list(rest.first(std::min(rest.size(), static_cast<size_t>(*length))));
  }
  if (mode != "GET") return std::nullopt;
  Items chosen;
  for (size_t at = 2; at + 1 < operation.words.size(); ++at) {
    const auto index = position(operation.word(at), items.size());
    if (!index) return std::nullopt;
    chosen.push_back(items[*index]);
  }
  return join_list(chosen);
}

void pop(Operation& operation, Items& items, bool from_front) {
  if (from_front) std::ranges::reverse(items);
  const auto outputs = operation.words_from(2);
  for (size_t at = 0; at < std::max<size_t>(outputs.size(), 1); ++at) {
    // The list itself is set last.
    if (at < outputs.size() && outputs[at] != operation.word(1))
      operation.set(outputs[at], std::string(items.empty() ? "" : items.back()));
    if (!items.empty()) items.pop_back();
  }
  if (from_front) std::ranges::reverse(items);
}

std::optional<std::string> transform(const Operation& operation, const Items& items) {
  const std::string& action = operation.word(2);
  const std::string& added = operation.word(3);
  const bool has_selector = operation.words.size() > 4 && operation.word(4) != "OUTPUT_VARIABLE";
  if ((action != "PREPEND" && action != "APPEND") || has_selector) return std::nullopt;
  operation.state.work.spend_on_text(items.size() * added.size());
  if (items.empty()) return "";
  return action == "APPEND" ? join_list(items, added + ";") + added
                            : added + join_list(items, ";" + added);
}

void remove_at(std::span<const std::string> indexes, Items& items) {
  std::vector<bool> is_removed(items.size());
  for (const std::string& index : indexes) {
    if (const auto at = position(index, items.size())) is_removed[*at] = true;
  }
  Items kept;
  for (size_t at = 0; at < items.size(); ++at) {
    if (!is_removed[at]) kept.push_back(items[at]);
  }
  items = std::move(kept);
}

/// False for an order that is not followed.
bool sort_items(const Operation& operation, Items& items) {
  if (!is_one_of(word_after(operation.words, "COMPARE"), {"", "STRING"}) ||
      word_after(operation.words, "CASE") == "INSENSITIVE")
    return false;
  std::ranges::sort(items);
  if (word_after(operation.words, "ORDER") == "DESCENDING") std::ranges::reverse(items);
  return true;
}

/// False if the result is not known.
bool edit(Operation& operation, Items& items) {
  const std::string& mode = operation.word(0);
  const auto rest = operation.words_from(2);
  if (mode == "REMOVE_ITEM") {
    Items removed(rest.begin(), rest.end());
    std::ranges::sort(removed, ShorterFirst());
    std::erase_if(items, [&](std::string_view item) {
      return std::ranges::binary_search(removed, item, ShorterFirst());
    });
  } else if (mode == "REMOVE_DUPLICATES") {
    NameMap<bool> seen;
    std::erase_if(items, [&](std::string_view item) { return !seen.insert(item).second; });
  } else if (mode == "REMOVE_AT") {
    remove_at(rest, items);
  } else if (mode == "INSERT" && !rest.empty()) {
    const size_t at = position(rest.front(), items.size()).value_or(items.size());
    items.insert(items.begin() + static_cast<ptrdiff_t>(at), rest.begin() + 1, rest.end());
  } else if (mode == "FILTER") {
    const RE2* pattern = operation.state.pattern(operation.word(4));
    if (pattern == nullptr || !is_known(operation.word(4))) return true;
    std::erase_if(items, [&](std::string_view item) {
      return is_known(item) &&
             RE2::PartialMatch(item, *pattern) == (operation.word(2) == "EXCLUDE");
    });
  } else if (mode == "REVERSE") {
    std::ranges::reverse(items);
  } else if (mode == "SORT") {
    return sort_items(operation, items);
  } else if (mode.starts_with("POP_")) {
    pop(operation, items, mode == "POP_FRONT");
  }
  return true;
}

}  // namespace

void apply_list(Operation& operation) {
  const std::string& mode = operation.word(0);
  const std::string& name = operation.word(1);
  if (mode == "APPEND" || mode == "PREPEND") {
    const std::string_view old = operation.subject == unknown(name) ? "" : operation.subject;
    const std::string added = join_list(operation.words_from(2));
    std::string list(mode == "APPEND" ? old : added);
    if (!old.empty() && operation.words.size() > 2) list += ';';
    list += mode == "APPEND" ? added : old;
    return operation.set(name, std::move(list));
  }
  std::forward_list<std::string> unescaped;
  Items items = view_items(operation.subject, unescaped);
  operation.state.work.spend(items.size() / 16);
  if (is_one_of(mode, {"LENGTH", "GET", "FIND", "JOIN", "SUBLIST"})) {
    return operation.set_if_known(operation.words.back(), query(operation, items));
  }
  if (mode == "TRANSFORM") {
    const std::string_view output = word_after(operation.words, "OUTPUT_VARIABLE");
    return operation.set_if_known(output.empty() ? name : output, transform(operation, items));
  }
  const std::string lost = uncomputed(name);
  // An unknown part may stand for any number of items, so positions mean nothing.
  const bool is_blind =
      !std::ranges::all_of(operation.words, is_known) || !is_known(operation.subject);
  const bool is_followed = edit(operation, items);
  if (is_blind && mode.starts_with("POP_")) {
    for (auto& [output, text] : operation.results) text = uncomputed(output);
  }
  const bool drops_by_position = mode.starts_with("POP_") || mode == "REMOVE_AT";
  if (!is_followed || (is_blind && drops_by_position)) items.insert(items.begin(), lost);
  operation.set(name, join_list(items));
}

}  // namespace assay::resolve::cmake
