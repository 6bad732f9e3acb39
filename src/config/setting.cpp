#include "config/setting.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>
#include <toml++/toml.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::config {
namespace {

Setting convert(const toml::node& node, std::string_view key, const std::string& file) {
  Setting setting{
      .key = std::string(key), .file = file, .line = static_cast<int>(node.source().begin.line)};
  if (const auto* table = node.as_table()) {
    setting.type = Setting::Type::kTable;
    for (const auto& [name, value] : *table) {
      setting.items.push_back(convert(value, name.str(), file));
    }
    std::ranges::stable_sort(setting.items, {}, &Setting::line);
  } else if (const auto* array = node.as_array()) {
    setting.type = Setting::Type::kArray;
    for (const auto& value : *array) setting.items.push_back(convert(value, {}, file));
  } else if (const auto* text = node.as_string()) {
    setting.type = Setting::Type::kString;
    setting.text = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    setting.type = Setting::Type::kBoolean;
    setting.number = flag->get() ? 1 : 0;
  } else if (node.is_number()) {
    setting.type = Setting::Type::kNumber;
    setting.number = node.value_or(0.0);
  } else {
    setting.fail("no setting takes a date or a time; put it in quotes");
  }
  return setting;
}

/// toml++ limits the nesting of brackets but not of dotted keys, and overflows the stack on those.
void refuse_deep_keys(std::string_view text, const std::string& file) {
  constexpr int kMaxKeyParts = 16;
  static const RE2 deep_key(
      fmt::format(R"(((?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{}}}))",
                  kMaxKeyParts),
      RE2::Latin1);
  if (re2::StringPiece key; RE2::PartialMatch(text, deep_key, &key)) {
    throw Error(fmt::format("{}:{}: a key has more than {} parts", file,
                            1 + count_newlines({text.data(), key.data()}), kMaxKeyParts));
  }
}

}  // namespace

const Setting& Setting::operator[](std::string_view name) const {
  static const Setting absent;
  const auto found = std::ranges::find(items, name, &Setting::key);
  return found == items.end() ? absent : *found;
}

std::vector<std::string> Setting::strings() const {
  if (type == Type::kString) return {text};
  std::vector<std::string> result;
  for (const Setting& item : items) result.push_back(item.text);
  return result;
}

std::string Setting::to_json() const {
  std::vector<std::string> parts;
  switch (type) {
    case Type::kString:
      return json_string(text);
    case Type::kNumber:
      return fmt::format("{}", number);
    case Type::kBoolean:
      return number != 0 ? "true" : "false";
    case Type::kArray:
      for (const Setting& item : items) parts.push_back(item.to_json());
      return "[" + join(parts, ",") + "]";
    case Type::kTable:
      for (const Setting& item : items)
        parts.push_back(json_string(item.key) + ":" + item.to_json());
      return "{" + join(parts, ",") + "}";
    case Type::kAbsent:
      break;
  }
  return "null";
}

void Setting::fail(std::string_view message) const {
  throw Error(fmt::format("{}:{}: {}", file, line, message));
}

Setting parse_toml(std::string_view text, const std::string& file) {
  refuse_deep_keys(text, file);
  try {
    return convert(toml::parse(text), {}, file);
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
  }
}

}  // namespace assay::config
