#include "git/line_diff.h"

#include <algorithm>
#include <cstring>

#include "git/text_blobs.h"
#include "support/text.h"

namespace assay::git {
namespace {

/// Equal lines kept on each side of the changes, from which the indent heuristic places a hunk.
constexpr int kMarginLines = 24;
constexpr size_t kDigestBytes = 5;
constexpr size_t kTabColumns = 8;

/// The start of the line that lies kMarginLines before `position`.
size_t line_start_before(std::string_view text, size_t position) {
  for (int line = 0; line <= kMarginLines; ++line) {
    position = position == 0 ? std::string_view::npos : text.rfind('\n', position - 1);
    if (position == std::string_view::npos) return 0;
  }
  return position + 1;
}

size_t line_start_after(std::string_view text, size_t position) {
  for (int line = 0; line <= kMarginLines; ++line) {
    position = text.find('\n', position);
    if (position++ == std::string_view::npos) return text.size();
  }
  return position;
}

/// A diff sees only which lines are equal and how they are indented, so a digest can stand for the
/// rest of a line. Its bytes have the high bit set, which keeps them from being white space.
std::string condense(std::string_view text) {
  std::string result(text.size(), '\0');
  char* out = result.data();
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    size_t indent = 0;
    while (indent < line.size() && is_space(line[indent])) ++indent;
    if (line.size() - indent <= kDigestBytes + 1) {
      out += line.copy(out, line.size());
      continue;
    }
    size_t tabs = 0;
    while (line.substr(tabs * kTabColumns).starts_with("        ")) ++tabs;
    out = std::fill_n(out, tabs, '\t');
    for (size_t at = tabs * kTabColumns; at < indent; ++at) *out++ = line[at];
    const uint64_t digest = hash64(line) | 0x8080'8080'8080'8080;
    std::memcpy(out, &digest, kDigestBytes);
    out += kDigestBytes;
    *out++ = '\n';
  }
  result.resize(static_cast<size_t>(out - result.data()));
  return result;
}

struct Hunks {
  uint32_t skipped_lines;
  std::vector<Hunk> found;
};

int collect_hunk(const git_diff_delta* /*delta*/, const git_diff_hunk* hunk, void* payload) {
  Hunks& hunks = *static_cast<Hunks*>(payload);
  // An empty range is named by the line before it.
  const uint32_t old_begin = hunks.skipped_lines + hunk->old_start - (hunk->old_lines > 0 ? 1 : 0);
  const uint32_t new_begin = hunks.skipped_lines + hunk->new_start - (hunk->new_lines > 0 ? 1 : 0);
  hunks.found.push_back(
      {old_begin, old_begin + hunk->old_lines, new_begin, new_begin + hunk->new_lines});
  return 0;
}

}  // namespace

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after,
                             const LineFilter& matters) {
  // libgit2 hashes every line that it is given, and most edits touch a small part of a file. Where
  // the equal ends overlap, a hunk could lie anywhere in the overlap, so that stays. Cutting at an
  // equal stretch in the middle as well would place hunks otherwise than git does.
  const size_t shorter = std::min(before.size(), after.size());
  const size_t prefix = common_prefix(before, after);
  const size_t suffix = common_suffix(before, after);
  const size_t head = line_start_before(after, std::min(prefix, shorter - suffix));
  const size_t tail =
      after.size() - line_start_after(after, after.size() - std::min(suffix, shorter - prefix));
  const auto first = static_cast<uint32_t>(count_newlines(after.substr(0, head)));
  before = before.substr(head, before.size() - head - tail);
  after = after.substr(head, after.size() - head - tail);
  if (matters) {
    const uint32_t end = first + count_lines(after);
    if (!matters(first, end)) return {{first, first + count_lines(before), first, end}};
  }

  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  options.context_lines = 0;
  thread_local TextBlobs blobs;
  const OwnedBlob old_blob = blobs.blob_of(condense(before));
  const OwnedBlob new_blob = blobs.blob_of(condense(after));
  Hunks hunks{first, {}};
  // With an empty path no attributes are looked up.
  check(git_diff_blobs(old_blob.get(), "", new_blob.get(), "", &options, nullptr, nullptr,
                       collect_hunk, nullptr, &hunks),
        "compare two versions of a file");
  return std::move(hunks.found);
}

}  // namespace assay::git
