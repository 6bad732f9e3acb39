#include "resolve/layout/written_targets.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "model/cmake_script.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

bool opens_function(const CMakeCommand& command) {
  return (command.name == "function" || command.name == "macro") && !command.arguments.empty();
}

bool compiles_nothing(const CMakeCommand& command) {
  return command.arguments.empty() ||
         (command.name == "add_library" &&
          std::ranges::any_of(command.arguments, [](const CMakeArgument& word) {
            return word.is("IMPORTED") || word.is("ALIAS") || word.is("INTERFACE");
          }));
}

StringSet find_library_commands(const Tree& tree) {
  StringMap<std::vector<std::string>> callers;
  for (const File& file : tree.files) {
    if (!file.facts.cmake) continue;
    const std::vector<CMakeCommand>& commands = file.facts.cmake->commands;
    for (size_t at = 0; at < commands.size(); ++at) {
      if (!opens_function(commands[at])) continue;
      const std::string name = to_lower(commands[at].arguments[0].text);
      for (const size_t end = commands[at].end; at + 1 < end;) {
        if (!compiles_nothing(commands[++at])) callers[commands[at].name].push_back(name);
      }
    }
  }
  StringSet found;
  for (std::vector<std::string> next{"add_library", "cuda_add_library"}; !next.empty();) {
    const std::string name = std::move(next.back());
    next.pop_back();
    if (found.insert(name).second) std::ranges::copy(callers[name], std::back_inserter(next));
  }
  return found;
}

/// Reads one CMakeLists.txt from top to bottom, with every branch taken.
class TargetReader {
 public:
  TargetReader(const Tree& tree, const File& script)
      : tree_(tree), folder_(parent_folder(script.path)), commands_(script.facts.cmake->commands) {}

  void read(const StringSet& library_commands, std::vector<WrittenTarget>& targets) {
    const size_t first = targets.size();
    for (size_t at = 0; at < commands_.size(); ++at) {
      const CMakeCommand& command = commands_[at];
      const std::span<const CMakeArgument> words = command.arguments;
      if (opens_function(command)) {
        at = std::max<size_t>(at, command.end);
      } else if (command.name == "set" && !words.empty()) {
        add(words.subspan(1), lists_[words[0].text]);
      } else if (words.size() > 2 &&
                 ((command.name == "list" && words[0].is("APPEND")) ||
                  (command.name == "file" && words[0].text.starts_with("GLOB")))) {
        add(words.subspan(2), lists_[words[1].text]);
      } else if (library_commands.contains(command.name) && !compiles_nothing(command)) {
        Sources sources;
        add(words.subspan(1), sources);
        const bool has_keyword = words.size() > 1 && words[0].is("NAME");
        if (sources.folder || !sources.has_tests)
          targets.push_back({words[has_keyword ? 1 : 0].text,
                             sources.folder.value_or(std::string(folder_)),
                             {sources.files.begin(), sources.files.end()}});
      }
    }
    // The headers beside a folder's one library are its own, wherever below the sources are.
    if (targets.size() == first + 1 && !folder_.empty() && is_under(targets.back().folder, folder_))
      targets.back().folder = folder_;
  }

 private:
  struct Sources {
    std::set<FileId> files;
    std::optional<std::string> folder;
    bool has_tests = false;

    void reach(std::string_view other) {
      if (!folder) folder = other;
      while (!is_under(other, *folder)) folder->resize(parent_folder(*folder).size());
    }
  };

  void add(std::span<const CMakeArgument> words, Sources& sources) {
    for (const CMakeArgument& word : words) {
      const std::string_view text = word.text;
      if (text.starts_with("${") && text.find('}') == text.size() - 1) {
        add_list(text.substr(2, text.size() - 3), sources);
      } else if (contains(text, ".")) {
        add_path(text, sources);
      }
    }
  }

  void add_list(std::string_view name, Sources& sources) {
    const auto list = lists_.find(name);
    if (list == lists_.end() || &list->second == &sources || !list->second.folder) return;
    // A script that copies its lists without end must not cost the square of its size.
    if (list->second.files.size() <= budget_) {
      budget_ -= list->second.files.size();
      sources.files.insert(list->second.files.begin(), list->second.files.end());
    }
    sources.reach(*list->second.folder);
  }

  /// A path that starts with a variable is tried from this folder and from the root.
  void add_path(std::string_view text, Sources& sources) {
    const bool has_prefix = text.starts_with("${") && contains(text, "}/");
    if (has_prefix) text.remove_prefix(text.find("}/") + 2);
    for (const std::string_view base : {folder_, has_prefix ? "" : folder_}) {
      const auto path = resolve_path(base, text);
      if (!path || is_header(*path) || !is_c_family(language_of(*path))) return;
      if (const size_t star = path->find('*'); star != std::string::npos) {
        const std::string_view folder = parent_folder(std::string_view(*path).substr(0, star));
        if (tree_.folders.contains(folder)) return sources.reach(folder);
      } else if (const auto file = tree_.find(*path)) {
        sources.has_tests |= tree_.files[*file].role == Role::kTest;
        if (tree_.files[*file].role != Role::kSource) return;
        sources.files.insert(*file);
        return sources.reach(parent_folder(*path));
      }
    }
  }

  const Tree& tree_;
  std::string_view folder_;
  const std::vector<CMakeCommand>& commands_;
  StringMap<Sources> lists_;
  size_t budget_ = 1'000'000;
};

}  // namespace

std::vector<WrittenTarget> find_written_targets(const Tree& tree) {
  const StringSet library_commands = find_library_commands(tree);
  std::vector<WrittenTarget> targets;
  for (const File& file : tree.files) {
    if (file.facts.cmake && file_name(file.path) == "CMakeLists.txt")
      TargetReader(tree, file).read(library_commands, targets);
  }
  return targets;
}

}  // namespace assay::resolve
