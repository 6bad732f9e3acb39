#include "support/text.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "report/changes/api_section.h"
#include "report/changes/translation.h"
#include "report/escape.h"
#include "report/impact/formats.h"
#include "report/language.h"

namespace assay::report {
namespace {

constexpr size_t kImpactItemsShown = 20;
constexpr size_t kTagWidth = 11;
constexpr size_t kNamesShown = 4;
constexpr size_t kLongestImpactText = 300;

std::string count_in_words(size_t count, std::string_view noun) {
  return translated("impact", counted(count, noun));
}

std::string first_few(const std::vector<std::string>& names) {
  if (names.size() <= kNamesShown) return join(names, ", ");
  return tr("{} and {} more", join({names.begin(), names.begin() + kNamesShown}, ", "),
            names.size() - kNamesShown);
}

DiffSection callers_section(const std::vector<compare::Caller>& callers) {
  std::map<std::string, std::vector<std::string>> by_module;
  for (const compare::Caller& caller : callers) {
    std::vector<std::string>& names = by_module[caller.module];
    const std::string& name = caller.name.empty() ? caller.path : caller.name;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  DiffSection section{tr("Callers by module")};
  for (const auto& [module, names] : by_module)
    section.items.push_back({count_in_words(names.size(), "caller"), "", module, first_few(names)});
  return section;
}

std::vector<DiffSection> outline_impact(const compare::Impact& impact) {
  const auto place = [](const auto& one) { return fmt::format("{}:{}", one.path, one.line); };
  DiffSection symbols{tr("Changed symbols")};
  for (const auto& one : impact.symbols)
    symbols.items.push_back({translated(one.change), place(one), one.qualified_name, ""});
  DiffSection operators{tr("Operators")};
  for (const auto& one : impact.operators)
    operators.items.push_back({one.kind, place(one), one.name, one.device});
  DiffSection owners{tr("Owners")};
  for (const auto& one : impact.owners) {
    const std::string files = count_in_words(one.files, "file");
    owners.items.push_back(
        {one.source, "", one.name,
         one.lines == 0 ? files : tr("{} in {}", count_in_words(one.lines, "line"), files)});
  }
  DiffSection tests{tr("Tests to run, nearest first")};
  for (const auto& one : impact.tests)
    tests.items.push_back(
        {count_in_words(one.cases.size(), "test"), "", one.path, translated("impact", one.reason)});
  std::vector<DiffSection> sections = {symbols,
                                       callers_section(impact.callers),
                                       api_section(in_language(impact.api)),
                                       operators,
                                       owners,
                                       tests};
  std::erase_if(sections, [](const DiffSection& section) { return section.items.empty(); });
  return sections;
}

std::string impact_summary(const compare::Impact& impact) {
  size_t cases = 0;
  for (const compare::TestFile& file : impact.tests) cases += file.cases.size();
  return tr("{} and {} changed. Run {} of {}, in {} of {}.",
            count_in_words(impact.files.size(), "file"),
            count_in_words(impact.symbols.size(), "symbol"), cases,
            count_in_words(impact.suite_cases, "test"), impact.tests.size(),
            count_in_words(impact.suite_files, "file"));
}

std::string impact_sections(const compare::Impact& impact, auto heading, auto line) {
  std::string text;
  for (const DiffSection& section : outline_impact(impact)) {
    const size_t count = section.items.size();
    text += heading(fmt::format("{} ({})", section.title, count));
    for (size_t at = 0; at < std::min(count, kImpactItemsShown); ++at)
      text += line(section.items[at]) + '\n';
    if (count > kImpactItemsShown)
      text += tr("  … and {} more; --format json lists all\n", count - kImpactItemsShown);
  }
  return text;
}

}  // namespace

std::vector<std::string> impact_caveats(const compare::Impact& impact) {
  std::vector<std::string> sentences;
  if (impact.farther_files > 0) {
    sentences.push_back(tr("Left out, though they reach the change too: {}; see --all-tests.",
                           count_in_words(impact.farther_files, "test file")));
  }
  if (impact.unresolved_uses > 0) {
    sentences.push_back(
        tr("Unresolved, so callers and tests may be missing: {} of the "
           "changed functions' names.",
           count_in_words(impact.unresolved_uses, "use")));
  }
  if (!impact.untested_files.empty()) {
    sentences.push_back(tr("No test was traced to {}; any may depend on that change.",
                           first_few(impact.untested_files)));
  }
  return sentences;
}

std::string render_impact_text(const compare::Impact& impact, const TextStyle& style) {
  std::string text = for_terminal(
      fmt::format("{}: {} → {}", impact.name, impact.base, translated("label", impact.head)));
  text += '\n' + impact_summary(impact) + '\n';
  text += impact_sections(
      impact,
      [&](const std::string& title) { return '\n' + style.paint(TextStyle::kBold, title) + '\n'; },
      [](const DiffItem& item) {
        return for_terminal(fmt::format("  {} {}{}{}{}{}", pad_to_width(item.tag, kTagWidth),
                                        item.place, item.place.empty() ? "" : " ", item.name,
                                        item.text.empty() ? "" : ": ",
                                        abbreviate(item.text, kLongestImpactText)));
      });
  for (const auto& sentences : {impact_caveats(impact), impact.notices}) {
    if (!sentences.empty()) text += '\n';
    for (const std::string& sentence : sentences) text += for_terminal(translated(sentence)) + '\n';
  }
  return text;
}

std::string render_impact_markdown(const compare::Impact& impact) {
  std::string text =
      fmt::format("### assay impact: {} → {}\n\n{}\n", for_markdown(impact.base),
                  for_markdown(translated("label", impact.head)), impact_summary(impact));
  text += impact_sections(
      impact, [](const std::string& title) { return "\n#### " + title + "\n\n"; },
      [](const DiffItem& item) {
        return fmt::format("- **{}** {}{}{}{}", for_markdown(item.tag),
                           item.place.empty() ? "" : as_markdown_code(item.place) + ' ',
                           as_markdown_code(abbreviate(item.name, kLongestImpactText)),
                           item.text.empty() ? "" : ": ",
                           for_markdown(abbreviate(item.text, kLongestImpactText)));
      });
  for (const auto& sentences : {impact_caveats(impact), impact.notices}) {
    for (const std::string& sentence : sentences)
      text += "\n> " + for_markdown(translated(sentence)) + '\n';
  }
  return text;
}

}  // namespace assay::report
