#pragma once

// The commands whose only effect is to set variables.

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "resolve/cmake/state.h"

namespace assay::resolve::cmake {

/// One command with one choice of values.
struct Operation {
  State& state;
  std::span<const std::string> words;
  std::string_view subject;  ///< The value of the variable that it works on, if it has one.
  std::vector<std::pair<std::string, std::string>> results;

  /// Empty past the end.
  const std::string& word(size_t at) const;
  std::span<const std::string> words_from(size_t at) const {
    return words.subspan(std::min(at, words.size()));
  }
  void set(std::string_view name, std::string text) { results.emplace_back(name, std::move(text)); }
  /// Sets the text if there is one, and else an unknown value.
  void set_if_known(std::string_view name, const std::optional<std::string>& text) {
    set(name, text ? *text : uncomputed(name));
  }
};

void apply_list(Operation& operation);
void apply_string(Operation& operation);
void apply_math(Operation& operation);
void apply_file(Operation& operation);
void apply_filename_component(Operation& operation);

/// Runs the command if it is of this kind.
bool run_assignment(State& state, const CMakeCommand& command);

}  // namespace assay::resolve::cmake
