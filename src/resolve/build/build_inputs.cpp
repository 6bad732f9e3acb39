#include "resolve/build/build_inputs.h"

#include <algorithm>
#include <array>

#include "model/text_facts.h"
#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/build.h"

namespace assay::resolve {
namespace {

constexpr size_t kMaxPathLength = 1024;
constexpr size_t kMaxPatternsInScript = 200;

bool is_code(std::string_view path) {
  const Language language = language_of(path);
  return is_c_family(language) || language == Language::kPython;
}

/// A build may give it without its extension.
bool is_named_by_stem(std::string_view path) {
  return is_code(path) && !is_header(path) && is_identifier(replace_all(stem(path), "-", "_"));
}

bool takes_no_files(std::string_view command) {
  return command.starts_with("set") || command.starts_with("get_") || command.starts_with("end") ||
         (command.starts_with("target_") && command != "target_sources") ||
         is_one_of(command, {"list", "string", "message", "unset", "math", "cmake_parse_arguments",
                             "add_dependencies", "add_definitions", "include_directories",
                             "add_subdirectory", "include"});
}

/// The words of Starlark, of which a macro may join two to a file's name, as in `name +
/// "_test.cc"`.
StringSet starlark_affixes(const std::vector<File>& files) {
  StringSet affixes;
  for (const File& script : files) {
    if (script.language != Language::kBazel || !script.facts.text) continue;
    for (std::string_view word : script.facts.text->path_words) {
      word = file_name(word.substr(word.find_last_of('}') + 1));
      if (word.starts_with("s_")) word.remove_prefix(1);  // What is left of "%s_test.cc".
      if (word.starts_with('_') || word.ends_with('_')) affixes.emplace(word);
    }
  }
  return affixes;
}

/// What is left of a file's stem without one of the affixes.
std::vector<std::string_view> cores_of(std::string_view path, const StringSet& affixes) {
  std::vector<std::string_view> cores;
  if (affixes.empty() || !is_named_by_stem(path)) return cores;
  const std::string_view name = file_name(path);
  for (size_t at = name.find('_'); at != std::string_view::npos; at = name.find('_', at + 1)) {
    if (affixes.contains(name.substr(at))) cores.push_back(name.substr(0, at));
    if (affixes.contains(name.substr(0, at + 1))) cores.push_back(stem(name.substr(at + 1)));
  }
  return cores;
}

}  // namespace

void BuildInputs::mark(FileId file, BuildMention mention) {
  if (mentions_[file] == BuildMention::kNone) ++marked_;
  mentions_[file] = std::max(mentions_[file], mention);
}

size_t BuildInputs::mark_matches(const std::string& pattern, bool recurses, BuildMention mention) {
  size_t tried = 0;
  const std::string key =
      pattern + (recurses ? " below" : "") + (mention == BuildMention::kUnknown ? "?" : "");
  if (!tried_patterns_.insert(key).second) return tried;
  for (const std::string_view path : folders_.glob(pattern, recurses, tried)) {
    if (const auto file = folders_.find(path)) mark(*file, mention);
  }
  return tried;
}

size_t BuildInputs::mark_nearest(std::string_view folder, const std::string& name) {
  size_t tried = 0;
  if (!tried_patterns_.insert(path_in(folder, name) + " nearest").second) return tried;
  while (!folder.empty() && folders_.glob(path_in(folder, name), true, tried).empty())
    folder = parent_folder(folder);
  return tried + mark_matches(path_in(folder, name), true, BuildMention::kUnknown);
}

void BuildInputs::read_computed(cmake::State& state, const std::string& word, bool is_glob,
                                bool recurses) {
  if (word.size() > kMaxPathLength || (!is_glob && !contains(file_name(word), "."))) return;
  size_t tried = 0;
  if (cmake::is_known(word)) {
    const auto path = state.tree_path(word);
    if (!path) return;
    if (is_glob) tried = mark_matches(*path, recurses, BuildMention::kGlobbed);
    const auto file = folders_.find(*path);
    if (file && mentions_[*file] < BuildMention::kGlobbed) mark(*file, BuildMention::kNamed);
  } else if ((is_code(word) || (is_glob && word.ends_with('*'))) &&
             (state.reach != Reach::kNo || state.calls.empty())) {
    const std::string_view known = std::string_view(word).substr(0, word.find("${"));
    const auto folder = state.tree_path(parent_folder(known));
    const bool is_below = recurses || contains(word.substr(known.size()), "/");
    const std::string name = cmake::as_pattern(file_name(word));
    // A folder that is not known may be anywhere, so only a part of the name tells the files.
    if (folder && known.empty() && is_below && stem(name) != "*") {
      tried = mark_nearest(*folder, name);
    } else if (folder) {
      tried = mark_matches(*folder + "/" + name, is_below, BuildMention::kUnknown);
    }
  }
  state.work.spend_on_names(tried);
}

bool BuildInputs::see(cmake::State& state, const CMakeCommand& command) {
  const std::span<const CMakeArgument> arguments = command.arguments;
  if (arguments.empty() || takes_no_files(command.name)) return false;
  const size_t known = marked_;
  if (command.name == "aux_source_directory") {
    for (const std::string& folder : expand_flat(state, arguments.first(1))) {
      for (const char* name : {"/*.c", "/*.cc", "/*.cpp", "/*.cxx", "/*.cu", "/*.mm"})
        read_computed(state, folder + name, true, false);
    }
  } else if (command.name != "file" || arguments[0].text.starts_with("GLOB")) {
    const bool is_glob = command.name == "file";
    for (const std::string& word : expand_flat(state, arguments, is_glob ? "" : ".")) {
      read_computed(state, word, is_glob && contains(word, "*"), arguments[0].is("GLOB_RECURSE"));
    }
  }
  return marked_ > known;
}

void BuildInputs::read_written(const File& script, std::string_view word) {
  if (word.empty() || word.size() > kMaxPathLength) return;
  if (const std::string_view name = file_name(word); !contains(name, ".")) {
    if (auto* folders = stems_.find(name)) folders->insert(parent_folder(script.path));
    return;
  }
  const auto path = resolve_path(parent_folder(script.path), word);
  if (const auto file = path ? folders_.find(*path) : std::nullopt)
    return mark(*file, BuildMention::kNamed);
  word = word.substr(word.find_last_of("}:") + 1);
  if (word.ends_with('>')) word.remove_suffix(1);
  endings_.insert(path_ending(word));
}

/// The wildcards of a shell script are as likely a linter's as a build's, so they do not count.
void BuildInputs::read_other_script(const File& script) {
  const std::string folder(parent_folder(script.path));
  size_t patterns = 0;
  for (const std::string& word : script.facts.text->path_words) {
    if (!contains(word, "*")) {
      read_written(script, word);
    } else if (script.language != Language::kShell && is_code(word) &&
               ++patterns <= kMaxPatternsInScript) {
      if (script.language == Language::kBazel) {
        mark_matches(folder + "/" + replace_all(word, "**/", ""), contains(word, "**"),
                     BuildMention::kGlobbed);
      } else {
        mark_matches(folder + "/" + std::string(file_name(word)), true, BuildMention::kUnknown);
      }
    }
  }
}

BuildMention BuildInputs::by_written_words(const File& file) const {
  const std::string_view name = file_name(file.path);
  for (std::string_view rest = file.path; rest.size() > name.size();
       rest.remove_prefix(rest.find('/') + 1)) {
    if (endings_.find(rest)) return BuildMention::kNamed;
  }
  if (const auto* folders = stems_.find(stem(name));
      folders && !folders->empty() && is_named_by_stem(name)) {
    const std::string_view own_folder = parent_folder(file.path);
    for (std::string_view folder = own_folder;; folder = parent_folder(folder)) {
      if (folders->contains(folder)) {
        return folder == own_folder && mentions_[folders_.id_of(file)] != BuildMention::kGlobbed
                   ? BuildMention::kNamed
                   : BuildMention::kUnknown;
      }
      if (folder.empty()) break;
    }
  }
  return endings_.find(name) ? BuildMention::kUnknown : BuildMention::kNone;
}

void BuildInputs::finish(const BuildTargets& targets, BuildFacts& facts, Rows& rows) {
  const std::vector<File>& files = folders_.tree().files;
  const StringSet affixes = starlark_affixes(files);
  for (const File& file : files) {
    stems_.insert(stem(file.path));
    for (const std::string_view core : cores_of(file.path, affixes)) stems_.insert(core);
  }
  for (const File& script : files) {
    if (folders_.is_foreign(script)) continue;
    if (script.facts.cmake) {
      for (const CMakeCommand& command : script.facts.cmake->commands) {
        for (const CMakeArgument& argument : command.arguments) {
          for (std::string_view list = argument.text; !list.empty();)
            read_written(script, cmake::take_item(list));
        }
      }
    } else if (script.facts.text) {
      read_other_script(script);
    }
  }
  for (const auto& [name, target] : targets) {
    for (const FileId source : target.sources) {
      if (mentions_[source] < BuildMention::kGlobbed) mark(source, BuildMention::kNamed);
    }
  }
  constexpr std::array kNames = {"", "unknown", "globbed", "named"};
  for (FileId id = 0; id < files.size(); ++id) {
    if (mentions_[id] != BuildMention::kNamed) mark(id, by_written_words(files[id]));
    for (const std::string_view core : cores_of(files[id].path, affixes)) {
      if (stems_.find(core)->contains(parent_folder(files[id].path)))
        mark(id, BuildMention::kUnknown);
    }
    if (mentions_[id] != BuildMention::kNone)
      rows.add(table::BuildInput{.how = kNames.at(static_cast<size_t>(mentions_[id])), .file = id});
  }
  facts.mentions = std::move(mentions_);
}

}  // namespace assay::resolve
