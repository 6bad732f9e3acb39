#include "history/blame.h"

#include <algorithm>

#include "history/reformatting.h"
#include "support/text.h"

namespace assay::history {
namespace {

/// A line that no commit has claimed yet. Both count from 0.
struct Line {
  uint32_t here;   ///< In the version under examination.
  uint32_t final;  ///< In the blamed file.

  auto operator<=>(const Line&) const = default;
};

/// One version of the file, with the lines that it passed on to the blamed one.
struct FileVersion {
  git::ObjectId blob;
  std::optional<std::string> text;  ///< Read when a comparison needs it.
  std::vector<Line> lines;
  const Edit* edit = nullptr;
};

/// Moves the lines that no hunk touches from `after` to `before`.
void pass_unchanged(const std::vector<git::Hunk>& hunks, FileVersion& after, FileVersion& before) {
  auto hunk = hunks.begin();
  int64_t shift = 0;
  before.lines.reserve(before.lines.size() + after.lines.size());
  std::erase_if(after.lines, [&](const Line& line) {
    for (; hunk != hunks.end() && hunk->new_end <= line.here; ++hunk) {
      shift = int64_t{hunk->old_end} - hunk->new_end;
    }
    if (hunk != hunks.end() && hunk->new_begin <= line.here) return false;
    before.lines.push_back({static_cast<uint32_t>(line.here + shift), line.final});
    return true;
  });
}

/// Follows one file's lines back, newest version first, until each has its commit.
class Trace {
 public:
  Trace(const BlameSources& sources, const git::ObjectReader& reader)
      : sources_(sources), reader_(reader) {}

  Runs run(const CommittedFile& file, FileVersion version) {
    owners_.assign(count_lines(*version.text), kNoCommit);
    for (uint32_t line = 0; line < owners_.size(); ++line) version.lines.push_back({line, line});
    if (version.blob == file.blob) {
      hand_to(file, std::move(version));
    } else {
      pass_on(version, file, false);
    }
    while (!pending_.empty()) {
      auto newest = pending_.extract(std::prev(pending_.end()));
      examine(newest.key(), newest.mapped());
    }
    Runs runs;
    for (uint32_t line = 0; line < owners_.size(); ++line) {
      if (runs.empty() || runs.back().commit != owners_[line]) runs.push_back({0, owners_[line]});
      runs.back().last_line = line + 1;
    }
    return runs;
  }

 private:
  void hand_to(const CommittedFile& file, FileVersion version) {
    if (version.lines.empty()) return;
    const auto found = sources_.origins.find(file.commit, file.path, file.blob);
    if (!found) return;
    version.edit = found->edit;
    const auto earlier = pending_.find(found->origin);
    if (earlier == pending_.end()) {
      pending_.emplace(found->origin, std::move(version));
      return;
    }
    std::vector<Line>& lines = earlier->second.lines;
    lines.insert(lines.end(), version.lines.begin(), version.lines.end());
    std::sort(lines.begin(), lines.end());
  }

  void examine(const Origin& origin, FileVersion& version) {
    if (const std::optional<Runs> stored = sources_.stored(origin)) {
      for (const Line& line : version.lines) {
        const auto run = std::ranges::upper_bound(*stored, line.here, {}, &Run::last_line);
        if (run != stored->end()) owners_[line.final] = run->commit;
      }
      return;
    }
    const Commit& commit = sources_.log.commits[origin.commit];
    const auto pass_to_parents = [&](bool guesses) {
      return std::ranges::all_of(version.edit->predecessors, [&](const Predecessor& from) {
        return pass_on(version, {commit.parents[from.parent], from.path, from.blob}, guesses);
      });
    };
    if (!pass_to_parents(false)) return;
    if (std::ranges::binary_search(sources_.ignored_commits, commit.id)) pass_to_parents(true);
    if (commit.lacks_parents || version.edit->is_uncertain) return;
    for (const Line& line : version.lines) owners_[line.final] = origin.commit;
  }

  /// Returns false if a blob is missing, so that the lines which are left cannot be told.
  bool pass_on(FileVersion& after, const CommittedFile& file, bool guesses) {
    if (after.lines.empty()) return true;
    FileVersion before{.blob = file.blob};
    const DiffCache::Key key = {before.blob, after.blob};
    const auto* cached = sources_.diffs && !guesses ? sources_.diffs->find(key) : nullptr;
    if (cached != nullptr) {
      pass_unchanged(*cached, after, before);
    } else {
      if (!after.text) after.text = reader_.blob(after.blob);
      before.text = reader_.blob(before.blob);
      if (!after.text || !before.text) return false;
      const git::LineFilter is_unclaimed = [&](uint32_t begin, uint32_t end) {
        const auto line = std::ranges::lower_bound(after.lines, begin, {}, &Line::here);
        return line != after.lines.end() && line->here < end;
      };
      const std::vector<git::Hunk> hunks = git::diff_lines(
          *before.text, *after.text, sources_.diffs || guesses ? nullptr : is_unclaimed);
      if (sources_.diffs) sources_.diffs->add(key, hunks);
      pass_unchanged(hunks, after, before);
      if (guesses)
        pass_reformatted(hunks, split_lines(*before.text), split_lines(*after.text), after, before);
    }
    hand_to(file, std::move(before));
    return true;
  }

  static void pass_reformatted(const std::vector<git::Hunk>& hunks,
                               const std::vector<std::string_view>& old_lines,
                               const std::vector<std::string_view>& new_lines, FileVersion& after,
                               FileVersion& before) {
    std::vector<std::optional<uint32_t>> old_line_of(new_lines.size());
    for (const git::Hunk& hunk : hunks) {
      std::ranges::copy(guess_old_lines(old_lines, new_lines, hunk),
                        old_line_of.begin() + hunk.new_begin);
    }
    std::erase_if(after.lines, [&](const Line& line) {
      const std::optional<uint32_t> old_line = old_line_of.at(line.here);
      if (old_line) before.lines.push_back({*old_line, line.final});
      return old_line.has_value();
    });
    std::sort(before.lines.begin(), before.lines.end());
  }

  const BlameSources& sources_;
  const git::ObjectReader& reader_;
  std::map<Origin, FileVersion> pending_;
  std::vector<CommitNumber> owners_;  ///< By line of the blamed file.
};

}  // namespace

const std::vector<git::Hunk>* DiffCache::find(const Key& blobs) const {
  const std::scoped_lock lock(mutex_);
  const auto found = hunks_.find(blobs);
  return found == hunks_.end() ? nullptr : &found->second;
}

void DiffCache::add(const Key& blobs, const std::vector<git::Hunk>& hunks) {
  const std::scoped_lock lock(mutex_);
  hunks_.try_emplace(blobs, hunks);
}

Runs blame_file(const BlameSources& sources, const git::ObjectReader& reader,
                const CommittedFile& file, const git::ObjectId& text_id, std::string text) {
  return Trace(sources, reader).run(file, {.blob = text_id, .text = std::move(text)});
}

}  // namespace assay::history
