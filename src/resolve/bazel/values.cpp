#include "resolve/bazel/values.h"

#include <algorithm>

#include "resolve/cmake/values.h"
#include "support/text.h"

namespace assay::resolve::bazel {
namespace {

constexpr size_t kMaxTextBytes = 2048;
constexpr size_t kMaxEntries = 4096;

std::string text_at(const Value& list, size_t position) {
  return list.entries && position < list.entries->size() ? (*list.entries)[position].second.text
                                                         : unknown_value().text;
}

Value brace_format(std::string_view format, const Value& arguments) {
  std::string text;
  size_t next = 0;
  for (size_t open = 0; (open = format.find('{')) != std::string_view::npos;) {
    const size_t close = format.find('}', open);
    if (close == std::string_view::npos || text.size() > kMaxTextBytes) return unknown_value();
    const std::string_view hole = format.substr(open + 1, close - open - 1);
    const auto position = hole.empty() ? std::optional<int64_t>(next++) : cmake::to_integer(hole);
    const Value* named = position ? nullptr : arguments.find(hole);
    text += format.substr(0, open);
    text += position ? text_at(arguments, static_cast<size_t>(*position))
            : named  ? named->text
                     : cmake::unknown(hole);
    format.remove_prefix(close + 1);
  }
  return text_value(text.append(format));
}

Value slice_of(const std::string& text, const Value& bounds) {
  const auto position = [&](size_t at, int64_t omitted) {
    const std::string bound = text_at(bounds, at);
    const auto number = bound.empty() ? omitted : cmake::to_integer(bound);
    const int64_t size = std::ssize(text);
    return number ? std::clamp<int64_t>(*number + (*number < 0 ? size : 0), 0, size) : -1;
  };
  const int64_t first = position(0, 0);
  const int64_t end = position(1, std::ssize(text));
  if (first < 0 || end < first) return unknown_value();
  return {std::string(text.begin() + first, text.begin() + end)};
}

}  // namespace

const Value* Value::find(std::string_view key) const {
  if (!entries) return nullptr;
  const auto found = std::ranges::find(*entries, key, &Entries::value_type::first);
  return found == entries->end() ? nullptr : &found->second;
}

std::vector<std::string> Value::strings() const {
  if (!entries) return {text};
  std::vector<std::string> items;
  for (const auto& [key, item] : *entries) items.push_back(item.text);
  return items;
}

Value unknown_value(std::string_view name) { return {cmake::unknown(name)}; }

Value text_value(std::string text) {
  return text.size() > kMaxTextBytes ? unknown_value() : Value{std::move(text)};
}

Value container(Value::Entries entries) {
  Value value = unknown_value();
  if (entries.size() <= kMaxEntries)
    value.entries = std::make_shared<const Value::Entries>(std::move(entries));
  return value;
}

Value sum_of(const Value& left, const Value& right) {
  if (!left.entries && !right.entries) return text_value(left.text + right.text);
  Value::Entries entries;
  for (const Value* side : {&left, &right}) {
    if (side->entries) entries.insert(entries.end(), side->entries->begin(), side->entries->end());
  }
  return container(std::move(entries));
}

Value percent_format(const Value& format, const Value& values) {
  std::string text;
  size_t next = 0;
  for (size_t at = 0; at < format.text.size() && text.size() <= kMaxTextBytes; ++at) {
    if (format.text[at] != '%' || format.text[++at] == '%') {
      text += format.text[at];
    } else {
      text += values.entries ? text_at(values, next++) : values.text;
    }
  }
  return text_value(std::move(text));
}

Value item_of(const Value& owner, const Value& key) {
  if (const Value* found = owner.find(key.text)) return *found;
  const auto position = cmake::to_integer(key.text);
  if (!position || !owner.entries) return unknown_value();
  const size_t size = owner.entries->size();
  const size_t at = static_cast<size_t>(*position) + (*position < 0 ? size : 0);
  return at < size ? (*owner.entries)[at].second : unknown_value();
}

Value any_choice(const Value& choices, size_t& steps) {
  Value::Entries items;
  if (!choices.entries) return unknown_value();
  for (const auto& [condition, list] : *choices.entries) {
    if (!list.entries || items.size() > kMaxEntries) continue;
    items.insert(items.end(), list.entries->begin(), list.entries->end());
  }
  steps += items.size();
  return items.empty() ? unknown_value() : container(std::move(items));
}

Value call_method(const Value& owner, std::string_view method, const Value& arguments) {
  const std::string first = text_at(arguments, 0);
  if (method == "get" || method == "pop") return item_of(owner, {first});
  if (!cmake::is_known(owner.text)) return unknown_value();
  if (method == "format") return brace_format(owner.text, arguments);
  if (method == ":") return slice_of(owner.text, arguments);
  if (first.empty() || !cmake::is_known(first)) return unknown_value();
  if (method == "removesuffix")
    return {
        owner.text.substr(0, owner.text.size() - (owner.text.ends_with(first) ? first.size() : 0))};
  if (method == "replace" && arguments.entries->size() == 2)
    return text_value(replace_all(owner.text, first, text_at(arguments, 1)));
  if (method != "split" || first.size() != 1 || arguments.entries->size() != 1)
    return unknown_value();
  Value::Entries parts;
  for (const std::string_view part : split(owner.text, first[0]))
    parts.emplace_back("", Value{std::string(part)});
  return container(std::move(parts));
}

}  // namespace assay::resolve::bazel
