#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/cmake_script.h"

namespace assay {

/// What any text file says, in whatever language.
struct TextFacts {
  /// The whole text, with LF and no BOM, where the text itself is the fact: licences and notices,
  /// and the small files and version headers from which a build reads values.
  std::optional<std::string> content;
  /// The comments in which a C-family file states its terms, or the start of a README.
  std::string legal_text;
  /// Of a template, or of code that has no parser: each distinct word, followed by a space.
  std::string words;
  /// Of Make, Bazel, Meson and shell: each distinct word that may be a path or a wildcard.
  std::vector<std::string> path_words;
  /// Outside C-family files: each distinct "name.h", in lower case.
  std::vector<std::string> named_headers;
  /// Of a file that declares an external project: its commands, with @NAME@ read as ${NAME}.
  std::vector<CMakeCommand> template_commands;
  std::string template_problem;

  void serialize(auto& archive) {
    archive(content, legal_text, words, path_words, named_headers, template_commands,
            template_problem);
  }
};

}  // namespace assay
