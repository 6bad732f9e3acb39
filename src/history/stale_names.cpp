#include "history/stale_names.h"

#include <algorithm>

#include "history/stale_symbols.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/docs.h"

namespace assay::history {
namespace {

/// A line with no blame is not committed yet.
CommitNumber commit_of_line(const RecordedHistory& recorded, const analyze::AbsentName& name) {
  const Runs& runs = recorded.blame[name.file].runs;
  const auto run = std::ranges::lower_bound(runs, static_cast<uint32_t>(name.mention->line), {},
                                            &Run::last_line);
  const bool is_blamed = run != runs.end() && run->commit != kNoCommit;
  return is_blamed ? run->commit : recorded.ancestry.front();
}

bool existed_at(const Fate& fate, Moment moment) {
  return fate.added <= moment && moment <= fate.removed;
}

/// The one gone file that ends so and existed when the line was written.
std::optional<Fate> fate_by_tail(const PathHistory& history, std::string_view tail,
                                 Moment written) {
  std::optional<Fate> only;
  for (const std::string_view path : history.gone_ending_with(tail)) {
    std::optional<Fate> fate = history.fate_of(path);
    if (!existed_at(*fate, written)) continue;
    if (only) return std::nullopt;
    only = std::move(fate);
  }
  return only;
}

std::optional<Fate> fate_of_path(const PathHistory& history, const Tree& tree,
                                 const DatedName& dated) {
  const Mention& mention = *dated.name->mention;
  const bool is_link = mention.kind != Mention::Kind::kPath;
  // A bare name such as "main.cc" or "test.py" may be anybody's.
  if (!is_link && !contains(mention.text, "/") && !contains(mention.text, "_")) return std::nullopt;
  for (const std::string& path : dated.name->paths) {
    std::optional<Fate> fate = history.fate_of(path);
    if (!fate) continue;
    // A line written after a whole top folder went is about the project that this one forked from.
    const bool is_still_ours = tree.folders.contains(path.substr(0, path.find('/'))) &&
                               mention.tone == Mention::Tone::kPlain;
    if (is_link || is_still_ours || existed_at(*fate, dated.written)) return fate;
  }
  return is_link ? std::nullopt : fate_by_tail(history, dated.name->paths.front(), dated.written);
}

/// For `pkg.module` or `pkg.module.name`, the fate of the module's file.
std::optional<Fate> fate_of_module(const PathHistory& history, const Tree& tree,
                                   const DatedName& dated) {
  const std::string path = replace_all(dated.name->mention->text, ".", "/");
  for (const std::string_view module : {std::string_view(path), parent_folder(path)}) {
    for (const char* ending : {".py", "/__init__.py"}) {
      const std::string tail = std::string(module) + ending;
      auto fate = fate_by_tail(history, tail, dated.written);
      if (!fate) continue;
      // A package that moved to another folder is imported as before.
      const auto is_it = [&](const File& file) { return path_ends_with(file.path, tail); };
      return std::ranges::any_of(tree.files, is_it) ? std::nullopt : fate;
    }
  }
  return std::nullopt;
}

/// A macro of one unit never was an interface. Other files mean a namesake that it stood in for.
bool was_private_macro(const analyze::AbsentName& name, const NameRemoval& removal,
                       const Tree& tree) {
  return is_macro_case(name.mention->text) &&
         is_one_of(extension(removal.path), {".c", ".cc", ".cpp", ".cxx", ".cu"}) &&
         parent_folder(removal.path) != parent_folder(tree.files[name.file].path);
}

}  // namespace

void trace_stale_names(const git::Repository& repository, const RecordedHistory& recorded,
                       const analyze::Context& context, Rows& rows) {
  if (context.docs->absent.empty()) return;
  const Tree& tree = context.tree;
  const PathHistory history(recorded.log, recorded.ancestry, tree);
  std::vector<DatedName> symbols;
  for (const analyze::AbsentName& name : context.docs->absent) {
    const DatedName dated{&name, history.moment_of(commit_of_line(recorded, name))};
    const bool is_symbol = name.mention->kind == Mention::Kind::kSymbol;
    if (is_symbol && !contains(name.mention->text, ".")) {
      symbols.push_back(dated);
    } else if (const auto fate = is_symbol ? fate_of_module(history, tree, dated)
                                           : fate_of_path(history, tree, dated)) {
      rows.add(table::DocRemoval{.reference = name.reference,
                                 .commit_id = history.commit(fate->removed),
                                 .old_path = fate->old_path,
                                 .new_name = fate->new_path});
    }
  }

  const auto removals = find_removed_symbols(repository, tree, history, symbols);
  for (size_t at = 0; at < symbols.size(); ++at) {
    const std::optional<NameRemoval>& removal = removals[at];
    if (!removal) continue;
    // A name made up for an example may once have been real by chance.
    const bool is_made_up = symbols[at].name->mention->tone == Mention::Tone::kHypothetical &&
                            removal->moment < symbols[at].written;
    // So may one in a part of the repository that is gone altogether.
    const size_t slash = removal->path.find('/');
    const bool is_remote =
        slash != std::string::npos && !tree.folders.contains(removal->path.substr(0, slash));
    const analyze::AbsentName& name = *symbols[at].name;
    const bool is_anothers =
        name.has_namesake && file_name(removal->path) != file_name(tree.files[name.homes[0]].path);
    const bool may_be_generated = name.has_undeclared_kin && is_header(removal->path);
    if (is_made_up || is_remote || is_anothers || may_be_generated ||
        was_private_macro(name, *removal, tree))
      continue;
    rows.add(table::DocRemoval{.reference = name.reference,
                               .commit_id = history.commit(removal->moment),
                               .old_path = removal->path,
                               .new_name = removal->new_name});
  }
}

}  // namespace assay::history
