#include "resolve/build/generated_files.h"

#include <algorithm>

#include "model/manifest.h"
#include "model/text_facts.h"
#include "resolve/cmake/expansion.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/build.h"
#include "tables/switches.h"

namespace assay::resolve {
namespace {

using cmake::word_after;
using cmake::Words;

/// The path of the file of the tree that a word names; empty if it names none.
std::string existing_file(const cmake::State& state, std::string_view word) {
  const auto path = state.tree_path(word);
  return path && state.folders.tree().has_file(*path) ? *path : "";
}

bool is_script(std::string_view path) {
  const Language language = language_of(path);
  return language == Language::kPython || language == Language::kShell ||
         language == Language::kCMake || path.ends_with(".pl");
}

}  // namespace

void GeneratedFiles::add(const cmake::State& state, std::string_view word, Origin origin) {
  const std::string absolute = cmake::absolute_path(state.build_folder, word);
  std::string_view output = absolute;
  if (const auto path = cmake::path_under(cmake::kSourceRoot, output)) {
    if (state.folders.is_folder(*path) || state.folders.gitlink_at(*path) != nullptr) return;
    output = *path;
  } else if (const auto built = cmake::path_under(cmake::kBuildRoot, output)) {
    output = *built;
  }
  if (const size_t last_unknown = output.find_last_of("}>");
      last_unknown != std::string_view::npos) {
    const size_t slash = output.find('/', last_unknown);
    output = slash == std::string_view::npos ? "" : output.substr(slash + 1);
  }
  // A generator writes beside its output, which is then replaced only if it differs.
  if (output.ends_with(".tmp")) output.remove_suffix(extension(output).size());
  if (output.starts_with('/') || extension(output).empty()) return;
  Origin& kept = outputs_[std::string(output)];
  if (kept.how.empty() || (kept.generator.empty() && !origin.generator.empty()))
    kept = std::move(origin);
}

void GeneratedFiles::read_file_command(cmake::State& state, int line, const Words& words) {
  const Site site{state.file, line};
  const std::string& mode = words.front();
  if (is_one_of(mode, {"WRITE", "APPEND", "TOUCH"})) {
    add(state, words[1], {site, "write"});
  } else if (mode == "GENERATE" || mode == "CONFIGURE") {
    add(state, word_after(words, "OUTPUT"),
        {site, "write", existing_file(state, word_after(words, "INPUT"))});
  } else if (mode == "COPY") {
    const std::string folder(word_after(words, "DESTINATION"));
    for (auto word = words.begin() + 1; word != words.end() && *word != "DESTINATION"; ++word) {
      add(state, folder + "/" + std::string(file_name(*word)),
          {site, "copy", existing_file(state, *word)});
    }
  } else if (words.size() > 2) {
    add(state, words[2], {site, "copy", existing_file(state, words[1])});
  }
}

void GeneratedFiles::read_inputs(const cmake::State& state, const std::string& generator,
                                 std::string_view word) {
  if (generator.empty()) return;
  for (const std::string_view part : split(word.substr(word.rfind('=') + 1), ',')) {
    const auto file = state.folders.find(existing_file(state, part));
    if (file && !is_script(part)) inputs_.emplace(generator, *file);
  }
}

/// Besides the declared outputs, a path that a command is given and that the tree lacks is one.
void GeneratedFiles::read_commands(const cmake::State& state, int line, const Words& words) {
  Origin origin{{state.file, line}, "command"};
  const auto script_in = [&](const std::string& word) {
    return is_script(word) ? existing_file(state, word) : "";
  };
  for (auto word = words.begin(); word != words.end() && origin.generator.empty(); ++word)
    origin.generator = script_in(*word);
  std::string_view section;
  for (const std::string& word : words) {
    if (is_macro_case(word)) section = word;
    if (section == "DEPENDS") read_inputs(state, origin.generator, word);
    if (section == "DEPENDS" || section == "COMMENT" || section == "SOURCES") continue;
    if (std::string script = script_in(word); !script.empty()) origin.generator = std::move(script);
    const bool is_declared = is_one_of(section, {"OUTPUT", "BYPRODUCTS", "OUTPUT_FILE"});
    if (!is_declared) read_inputs(state, origin.generator, word);
    for (const std::string_view part :
         split(std::string_view(word).substr(word.rfind('=') + 1), ',')) {
      const bool is_new_path =
          (part.starts_with("/@") || part.starts_with("${")) &&
          (language_of(part) != Language::kUnknown || part.ends_with(".tmp")) &&
          existing_file(state, part).empty();
      if (is_declared || (is_new_path && (part.starts_with('/') || is_c_family(language_of(part)))))
        add(state, part, origin);
    }
  }
}

void GeneratedFiles::read_include_folders(const cmake::State& state, const Words& words) {
  constexpr std::string_view kBuildInterface = "$<BUILD_INTERFACE:";
  for (std::string_view word : words) {
    if (word.starts_with(kBuildInterface)) word.remove_prefix(kBuildInterface.size());
    if (word.ends_with('>')) word.remove_suffix(1);
    const auto path = state.tree_path(word);
    if (path && state.folders.is_folder(*path)) include_folders_.insert(*path);
  }
}

bool GeneratedFiles::see(cmake::State& state, const CMakeCommand& command) {
  const std::string_view name = command.name;
  const std::span<const CMakeArgument> arguments = command.arguments;
  if (arguments.empty()) return false;
  const size_t known = outputs_.size() + include_folders_.size();
  if (name == "include_directories" || name == "target_include_directories") {
    read_include_folders(state,
                         expand_flat(state, arguments.subspan(name.starts_with("target") ? 1 : 0)));
  } else if (is_one_of(name, {"add_custom_command", "add_custom_target", "execute_process"})) {
    read_commands(state, command.line, expand_flat(state, arguments));
  } else if (name == "generate_export_header") {
    const Words words = expand(state, arguments).front().words;
    const std::string_view base = word_after(words, "BASE_NAME");
    std::string header(word_after(words, "EXPORT_FILE_NAME"));
    if (header.empty() && !words.empty())
      header = to_lower(base.empty() ? words.front() : base) + "_export.h";
    add(state, header, {{state.file, command.line}, "write"});
  } else if (name == "configure_file" || name == "configure_package_config_file") {
    for (const cmake::Variant& variant : expand(state, arguments)) {
      const Words& words = variant.words;
      if (words.size() < 2) continue;
      const bool is_folder = extension(words[1]).empty() && cmake::is_known(words[1]);
      add(state, is_folder ? words[1] + "/" + std::string(file_name(words[0])) : words[1],
          {{state.file, command.line},
           cmake::has_word(words, "COPYONLY") ? "copy" : "template",
           existing_file(state, words[0])});
    }
  } else if (name == "file" &&
             is_one_of(arguments[0].text, {"WRITE", "APPEND", "TOUCH", "GENERATE", "CONFIGURE",
                                           "COPY", "COPY_FILE", "RENAME", "DOWNLOAD"})) {
    const bool has_content = arguments[0].is("WRITE") || arguments[0].is("APPEND");
    for (const cmake::Variant& variant :
         expand(state,
                has_content ? arguments.first(std::min<size_t>(arguments.size(), 2)) : arguments)) {
      if (variant.words.size() > 1) read_file_command(state, command.line, variant.words);
    }
    // Helpers write a dummy source for each target, which is not worth following them for.
    if (has_content) return false;
  }
  return outputs_.size() + include_folders_.size() > known;
}

void GeneratedFiles::add_by_convention(const FolderIndex& folders, const File& file) {
  const std::string_view name = file_name(file.path);
  const std::string_view ending = extension(name);
  const std::string base(name.substr(0, name.size() - ending.size()));
  const auto add_output = [&](const std::string& output, std::string_view how, int line = 1) {
    outputs_.try_emplace(output, Origin{{folders.id_of(file), line}, how, file.path});
  };
  if (ending == ".proto") {
    for (const char* suffix : {".pb.h", ".pb.cc", "_pb2.py"}) add_output(base + suffix, "schema");
    if (file.facts.text && contains(" " + file.facts.text->words, " rpc "))
      add_output(base + ".grpc.pb.h", "schema");
  } else if (ending == ".fbs") {
    add_output(base + "_generated.h", "schema");
  } else if (file.language == Language::kTemplate ||
             is_one_of(ending, {".cmake", ".cmakein", ".template"})) {
    if (language_of(base) != Language::kUnknown) add_output(base, "template");
  } else if (file.language == Language::kBazel && file.facts.manifest) {
    for (const Manifest::Output& output : file.facts.manifest->outputs) {
      const auto path = resolve_path(parent_folder(file.path), output.path);
      if (path && language_of(*path) != Language::kUnknown)
        add_output(*path, "command", output.line);
    }
  }
}

void GeneratedFiles::finish(const FolderIndex& folders, BuildFacts& facts, Rows& rows) {
  StringSet used_templates;
  for (const auto& [output, origin] : outputs_) {
    if (origin.how == "template") used_templates.insert(origin.generator);
  }
  for (const File& file : folders.tree().files) {
    if (!used_templates.contains(file.path)) add_by_convention(folders, file);
  }
  for (const auto& [output, origin] : outputs_) {
    rows.add(table::GeneratedFile{.output = output,
                                  .how = origin.how,
                                  .generator = origin.generator,
                                  .line = origin.site.line,
                                  .file = origin.site.file});
    facts.generated_by_name[std::string(file_name(output))].push_back(output);
  }
  for (const auto& [generator, file] : inputs_)
    rows.add(table::GeneratorInput{.generator = generator, .file = file});
  facts.include_folders.assign(include_folders_.begin(), include_folders_.end());
}

}  // namespace assay::resolve
