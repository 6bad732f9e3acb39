#include "extract/tests/use_recorder.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tuple>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kLongestName = 100;

auto key_of(const Use& use) {
  return std::tie(use.owner, use.kind, use.name, use.value, use.callee, use.requirement,
                  use.is_conditional, use.is_ruled_out, use.is_dropped);
}

}  // namespace

uint32_t& UseRecorder::slot_of(std::string_view text) {
  const size_t mask = slots_.size() - 1;
  size_t at = hash64(text) & mask;
  while (slots_[at] != 0 && uses_.text(slots_[at]) != text) at = (at + 1) & mask;
  return slots_[at];
}

uint32_t UseRecorder::intern(std::string_view text) {
  if (text.empty()) return 0;
  text = text.substr(0, kLongestText);
  if (uses_.text_count() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, 0);
    for (uint32_t i = 1; i < uses_.text_count(); ++i) slot_of(uses_.text(i)) = i;
  }
  uint32_t& slot = slot_of(text);
  if (slot == 0) {
    slot = static_cast<uint32_t>(uses_.text_count());
    uses_.characters += text;
    uses_.starts.push_back(static_cast<uint32_t>(uses_.characters.size()));
    latest_.push_back(0);
  }
  return slot;
}

uint32_t UseRecorder::require(std::string_view predicate, uint32_t outer) {
  uses_.requirements.push_back({intern(predicate), outer});
  return static_cast<uint32_t>(uses_.requirements.size() - 1);
}

void UseRecorder::add(const Use& use) {
  if (use.kind != Use::Kind::kNumber) {
    uint32_t& latest = latest_[use.kind == Use::Kind::kString ? use.value : use.name];
    if (latest != 0 && key_of(uses_.all[latest - 1]) == key_of(use)) {
      uint16_t& count = uses_.all[latest - 1].count;
      if (count < std::numeric_limits<uint16_t>::max()) ++count;
      return;
    }
    latest = static_cast<uint32_t>(uses_.all.size() + 1);
  }
  uses_.all.push_back(use);
}

Uses UseRecorder::finish() {
  // A counting sort: `next[owner + 1]` is where that owner's next use goes.
  std::vector<size_t> next;
  for (const Use& use : uses_.all) {
    const size_t after = use.owner + 2;
    if (next.size() <= after) next.resize(after + 1);
    ++next[after];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Use> sorted(uses_.all.size());
  for (const Use& use : uses_.all) sorted[next[use.owner + 1]++] = use;
  uses_.all = std::move(sorted);
  return std::move(uses_);
}

bool is_name_like(std::string_view literal) {
  return literal.size() > 1 && literal.size() <= kLongestName && !is_digit(literal[0]) &&
         std::ranges::all_of(literal,
                             [](char c) { return is_word_char(c) || c == '.' || c == ':'; });
}

bool says_running_is_enough(std::string_view source) {
  static const RE2 phrases(
      R"((?i) (crash|segfault|segv|compiles|compilation|compile[ .\r\n]|hangs?[ .\r\n]|deadlock|)"
      R"(leak|smoke|[amt]san[ .,\r\n]|sanitizer|valgrind)|)"
      R"((\bno|\bnot|n't|without)( \w+){0,2} (error|throw|raise|exception|warning|fail)|)"
      R"((check|test|ensure|verify)s? that [^.]* is (ok|okay|safe|allowed|harmless)\b|)"
      "崩溃|不报错|编译通过",
      RE2::Latin1);
  return RE2::PartialMatch({source.data(), source.size()}, phrases);
}

}  // namespace assay::extract
