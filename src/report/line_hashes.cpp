#include "report/line_hashes.h"

#include <cstdint>
#include <iterator>
#include <unordered_map>

#include <fmt/format.h>
#include <utf8.h>

#include "support/text.h"

namespace assay::report {

std::vector<std::string> github_line_hashes(std::string_view text) {
  constexpr size_t kWindow = 100;
  constexpr uint64_t kRadix = 37;
  constexpr char16_t kEndOfFile = 0xFFFF;
  const std::string valid = replace_all(replace_all(to_valid_utf8(text), "\r\n", "\n"), "\r", "\n");
  std::u16string units;
  utf8::utf8to16(valid.begin(), valid.end(), std::back_inserter(units));
  std::erase_if(units, [](char16_t unit) { return unit == u' ' || unit == u'\t'; });
  units += kEndOfFile;
  const size_t size = units.size();
  units.append(kWindow, u'\0');

  std::vector<std::string> hashes;
  std::unordered_map<uint64_t, int> occurrences;
  for (size_t start = 0; start < size; ++start) {
    if (start != 0 && units[start - 1] != u'\n') continue;
    uint64_t hash = 0;
    for (size_t i = start; i < start + kWindow; ++i) hash = (hash * kRadix) + units[i];
    hashes.push_back(fmt::format("{:x}:{}", hash, ++occurrences[hash]));
  }
  return hashes;
}

}  // namespace assay::report
