#include <charconv>

#include <fmt/format.h>

#include "assay/error.h"
#include "config/setting.h"
#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxClaimsBytes = size_t{16} << 10;

ClaimsBlock::Entry entry_of(const config::Setting& setting) {
  using From = config::Setting::Type;
  using To = ClaimsBlock::Entry::Type;
  const To type = setting.type == From::kString   ? To::kString
                  : setting.type == From::kNumber ? To::kNumber
                  : setting.type == From::kArray  ? To::kArray
                  : setting.type == From::kTable  ? To::kTable
                                                  : To::kOther;
  return {type, setting.key, setting.text, setting.number, setting.line, {}};
}

}  // namespace

ClaimsBlock read_claims_block(int line, std::string_view label, std::string_view text) {
  ClaimsBlock block{.line = line, .label = std::string(label)};
  if (text.size() > kMaxClaimsBytes) {
    block.problem = fmt::format("it is larger than {} bytes", kMaxClaimsBytes);
    return block;
  }
  block.text = text;
  try {
    for (const config::Setting& setting : config::parse_toml(text, "").items) {
      ClaimsBlock::Entry& entry = block.entries.emplace_back(entry_of(setting));
      for (const config::Setting& item : setting.items) entry.items.push_back(entry_of(item));
    }
  } catch (const Error& error) {
    // The message starts with ":LINE: ".
    const std::string_view message = error.what();
    std::from_chars(message.data() + 1, message.data() + message.size(), block.problem_line);
    block.problem = trim(message.substr(message.find(": ") + 1));
  }
  return block;
}

}  // namespace assay::extract
