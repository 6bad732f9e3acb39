#include "report/language.h"

#include "report/chapters/catalogue.h"
#include "report/recogniser.h"
#include "support/resources.h"

namespace assay::report {
namespace {

struct Translation {
  explicit Translation(std::string_view language)
      : folder(fmt::format("reports/messages/{}/", language)),
        literals(resource(folder + "reports.po")),
        stored(folder + "stored") {}

  std::string folder;
  Catalogue literals;
  Recogniser stored;
};

/// Nothing for English.
std::optional<Translation>& translation() {
  static std::optional<Translation> chosen;
  return chosen;
}

}  // namespace

void set_language(std::string_view code) {
  translation().reset();
  if (code != "en") translation().emplace(code);
}

bool is_english() { return !translation(); }

std::string_view catalogue_text(std::string_view name) {
  const std::optional<Translation>& chosen = translation();
  return resource(chosen ? fmt::format("{}{}.po", chosen->folder, name) : "reports/messages/en.po");
}

std::string format_translated(fmt::string_view english, fmt::format_args arguments) {
  const std::optional<Translation>& chosen = translation();
  const std::string_view id(english.data(), english.size());
  if (!chosen || !chosen->literals.has(id)) return fmt::vformat(english, arguments);
  return fmt::vformat(chosen->literals.pattern(id), arguments);
}

std::string translated(std::string_view english) { return translated("", english); }

std::string translated(std::string_view owner, std::string_view english) {
  const std::optional<Translation>& chosen = translation();
  return (chosen ? chosen->stored.translate(owner, english) : std::nullopt)
      .value_or(std::string(english));
}

std::string translated_unit(std::string_view owner, std::string_view unit) {
  const std::optional<Translation>& chosen = translation();
  return chosen && chosen->stored.knows(owner) ? translated("unit", unit) : std::string(unit);
}

}  // namespace assay::report
