#include "compare/movement.h"

#include <algorithm>

#include "git/renames.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

std::vector<std::string> opening_in(const git::Source& source, const std::string& path, int line) {
  constexpr size_t kOpeningLines = 25;
  const git::Entry* entry = source.find(path);
  if (entry == nullptr || line < 1) return {};
  const git::Content content = source.read(*entry);
  const std::vector<std::string_view> lines = split_lines(content.bytes);
  std::vector<std::string> opening;
  for (size_t i = line; i < lines.size() && opening.size() < kOpeningLines; ++i) {
    if (std::ranges::none_of(lines[i], is_word_char)) continue;
    std::erase_if(opening.emplace_back(lines[i]), is_space);
  }
  std::ranges::sort(opening);
  return opening;
}

}  // namespace

Movement::Movement(const git::Source& base, const git::Source& head) : base_(base), head_(head) {
  for (const git::Rename& rename : git::find_renames(base, head)) {
    paths_.emplace(rename.from, rename.to);
    if (file_name(rename.from) == file_name(rename.to)) continue;
    file_names_.emplace(file_name(rename.from), file_name(rename.to));
  }
}

const std::string& Movement::path_in_head(const std::string& base_path) const {
  const auto moved = paths_.find(base_path);
  return moved == paths_.end() ? base_path : moved->second;
}

std::string_view Movement::file_name_in_head(std::string_view name) const {
  const auto renamed = file_names_.find(name);
  return renamed == file_names_.end() ? name : renamed->second;
}

std::vector<std::string> Movement::opening_in_base(const std::string& path, int line) const {
  return opening_in(base_, path, line);
}

std::vector<std::string> Movement::opening_in_head(const std::string& path, int line) const {
  return opening_in(head_, path, line);
}

std::optional<std::vector<git::Hunk>> Movement::compare(const std::string& base_path) const {
  const git::Entry* before = base_.find(base_path);
  const git::Entry* after = head_.find(path_in_head(base_path));
  if (before == nullptr || after == nullptr) return std::nullopt;
  if (before->id == after->id) return std::vector<git::Hunk>();
  const git::Content old_content = base_.read(*before);
  const git::Content new_content = head_.read(*after);
  if (!old_content.problem.empty() || !new_content.problem.empty()) return std::nullopt;
  return git::diff_lines(old_content.bytes, new_content.bytes);
}

Movement::Place Movement::line_in_head(const std::string& base_path, int line) {
  if (!hunks_.contains(base_path)) hunks_.emplace(base_path, compare(base_path));
  const std::optional<std::vector<git::Hunk>>& hunks = hunks_.at(base_path);
  if (!hunks) return {line, false};
  const auto index = static_cast<uint32_t>(line - 1);
  const auto next = std::ranges::upper_bound(*hunks, index, {}, &git::Hunk::old_begin);
  if (next == hunks->begin()) return {line, true};
  const git::Hunk& hunk = *std::prev(next);
  if (index >= hunk.old_end)
    return {static_cast<int>(index - hunk.old_end + hunk.new_end + 1), true};
  const uint64_t offset = uint64_t{index - hunk.old_begin} * (hunk.new_end - hunk.new_begin) /
                          (hunk.old_end - hunk.old_begin);
  return {static_cast<int>(hunk.new_begin + offset + 1), false};
}

}  // namespace assay::compare
