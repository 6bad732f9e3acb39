#pragma once

// What an old version of a file says about names.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::history {

struct Declaration {
  std::string name;
  int kind = 0;  ///< Equal for declarations that could be one another's new name.
};

/// Visits the words of the text, but not those of its comments. Much cheaper than a parse.
void for_each_code_word(std::string_view text, const std::function<void(std::string_view)>& visit);
bool uses_name(std::string_view text, std::string_view name);
/// The symbols of a C-family file, or the options of a CMake file.
std::vector<Declaration> declarations_in(std::string_view path, std::string_view text);
/// The declaration that a change added and that is most like the removed one; empty if none is.
std::string new_name_of(std::string_view name, const std::vector<Declaration>& before,
                        const std::vector<Declaration>& after);

}  // namespace assay::history
