#include "resolve/precise/precise_tier.h"

#include <atomic>
#include <map>
#include <mutex>

#include "resolve/precise/merge.h"
#include "resolve/precise/unit_reader.h"
#include "tables/precise.h"

namespace assay::resolve::precise {
namespace {

struct Unit {
  FileId file;
  CompileCommand command;
  std::string failure;
};

/// In path order. A file listed twice is read with its first flags.
std::vector<Unit> units_in_tree(const std::string& compile_commands, const DiskTree& disk) {
  std::map<FileId, CompileCommand> commands;
  for (CompileCommand& command : read_compile_commands(compile_commands)) {
    if (const std::optional<FileId> file = disk.find(command.file)) {
      commands.try_emplace(*file, std::move(command));
    }
  }
  std::vector<Unit> units;
  units.reserve(commands.size());
  for (auto& [file, command] : commands) units.push_back({file, std::move(command)});
  return units;
}

/// Keeps for each file what the first unit to include it saw, whichever thread finishes first.
class FirstFacts {
 public:
  bool wants(FileId file, size_t unit) {
    const std::lock_guard lock(mutex_);
    return is_earlier(file, unit);
  }

  void offer(std::map<FileId, AstFacts> files, size_t unit) {
    const std::lock_guard lock(mutex_);
    for (auto& [file, facts] : files) {
      if (is_earlier(file, unit)) kept_[file] = {unit, std::move(facts)};
    }
  }

  const std::map<FileId, std::pair<size_t, AstFacts>>& kept() const { return kept_; }

 private:
  bool is_earlier(FileId file, size_t unit) const {
    const auto entry = kept_.find(file);
    return entry == kept_.end() || unit < entry->second.first;
  }

  std::mutex mutex_;
  std::map<FileId, std::pair<size_t, AstFacts>> kept_;
};

Value line_of(const Target& target) { return target.file ? Value(target.line) : Value(); }

void add_relations(FileId file, const AstFacts& facts, const CppStructure& as_written, Rows& rows) {
  for (const Override& entry : facts.overrides) {
    rows.add(table::Override{.line = entry.line,
                             .method = entry.method,
                             .overridden = entry.overridden.qualified_name,
                             .overridden_line = line_of(entry.overridden),
                             .file = file,
                             .overridden_file = entry.overridden.file});
  }
  const Symbol* user = nullptr;
  int user_line = 0;
  for (const auto& [line, target] : facts.references) {
    if (line != user_line) user = as_written.symbol_at(line);
    user_line = line;
    rows.add(table::SymbolReference{.line = line,
                                    .user = user == nullptr ? Value() : Value(user->qualified_name),
                                    .target = target.qualified_name,
                                    .kind = name_of(target.kind),
                                    .target_line = line_of(target),
                                    .file = file,
                                    .target_file = target.file});
  }
}

void warn_of_fallbacks(const std::vector<Unit>& units, const std::string& compile_commands,
                       Progress& progress) {
  size_t failed = 0;
  for (const Unit& unit : units) failed += unit.failure.empty() ? 0U : 1U;
  if (units.empty()) {
    progress.warn(compile_commands + " lists no file of the scanned tree.");
  } else if (failed > 0) {
    progress.warn(std::to_string(failed) + " of " + std::to_string(units.size()) +
                  " units did not parse and fell back to tokens; the view compilation_units says "
                  "why.");
  }
}

}  // namespace

std::vector<RefinedFile> refine(const Tree& tree, const FileReader& read, const std::string& root,
                                const std::string& compile_commands, const Workers& workers,
                                Progress& progress, Rows& rows) {
  const Stage stage(progress, "precise tier");
  const DiskTree disk(tree, read, root, workers);
  std::vector<Unit> units = units_in_tree(compile_commands, disk);
  FirstFacts first;
  std::atomic<size_t> done = 0;
  workers.for_each(units.size(), [&](size_t index) {
    UnitFacts facts = read_unit(units[index].command, disk,
                                [&](FileId file) { return first.wants(file, index); });
    units[index].failure = std::move(facts.failure);
    first.offer(std::move(facts.files), index);
    stage.advance(++done, units.size());
  });
  for (const Unit& unit : units)
    rows.add(table::CompilationUnit{.reason = unit.failure, .file = unit.file});
  warn_of_fallbacks(units, compile_commands, progress);

  std::vector<RefinedFile> refined;
  for (const auto& [file, entry] : first.kept()) {
    const CppStructure& tokens = *tree.files[file].facts.cpp;
    auto structure = std::make_shared<CppStructure>(tokens);
    merge_symbols(entry.second.symbols, *structure);
    // A use belongs to the function as it is written, not to what a macro adds on the same line.
    CppStructure as_written = {.symbols = structure->symbols};
    std::erase_if(as_written.symbols, [](const Symbol& s) { return s.has(Symbol::kExpanded); });
    add_relations(file, entry.second, as_written, rows);
    refined.push_back({file, std::move(structure)});
  }
  return refined;
}

}  // namespace assay::resolve::precise
