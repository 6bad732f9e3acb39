#include "cli/language_choice.h"

#include <cstdlib>

#include <fmt/format.h>

#include "assay/error.h"
#include "cli/console.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::cli {

void choose_language(const Arguments& arguments, std::string_view command) {
  if (!is_one_of(arguments.format, {"text", "table", "markdown", "html"})) return;
  std::string code = arguments.language;
  if (const char* variable = std::getenv("ASSAY_LANG"); code.empty() && variable != nullptr) {
    // A locale's name, such as zh_CN.UTF-8, is what people are used to writing there.
    const std::string name = to_lower(trim(variable));
    code = name.substr(0, name.find_first_of("_-."));
    if (!name.empty() && !is_one_of(code, {"en", "zh"}))
      throw Error(fmt::format("ASSAY_LANG is '{}'; the languages are en and zh", variable));
  }
  if (code != "zh") return;
  if (command != "manual") {
    report::set_language(code);
  } else {
    print_message(fmt::format("{0} has only English output（{0} 仅有英文输出）", command));
  }
}

}  // namespace assay::cli
