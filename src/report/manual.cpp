#include "report/manual.h"

#include <map>

#include <fmt/format.h>
#include <re2/re2.h>

#include "assay/error.h"
#include "config/declarations.h"
#include "rules/measure.h"
#include "rules/named_query.h"
#include "rules/rule.h"
#include "store/schema.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// These are the project's own words, so their Markdown is kept; only a table needs care.
std::string cell(std::string_view text) { return replace_all(text, "|", "\\|"); }

std::string rules_page() {
  std::string text =
      "# Rules\n\nAn advisory rule is shown but not scored. A hidden one runs only with "
      "`--all-rules`, or when\n"
      "`assay.toml` enables it. [scoring.md](scoring.md) gives the arithmetic, and\n"
      "[evaluation.md](evaluation.md#findings) the measured precision.\n";
  std::string dimension;
  for (const rules::Rule& rule : rules::load_rules()) {
    if (rule.dimension != dimension) text += fmt::format("\n## {}\n", dimension = rule.dimension);
    std::vector<std::string> traits = {rule.severity};
    if (rule.severity != "strength") traits.push_back(rule.status + ", as a share of " + rule.unit);
    if (rule.needs_history) traits.emplace_back("needs the history");
    if (rule.needs_whole_tree) traits.emplace_back("needs the whole tree");
    if (rule.is_about_history) traits.emplace_back("never gates");
    for (const auto& [name, value] : rule.thresholds)
      traits.push_back(fmt::format("`{} = {}`", name, value));
    text += fmt::format("\n### {}\n\n{} ({}).\n\n{}\n\nRemedy: {}\n", rule.id, rule.title,
                        join(traits, "; "), rule.reason, rule.remedy);
  }
  return text;
}

std::string measures_page() {
  std::string text =
      "# Measures\n\nA dimension's score is the weighted mean of its measures' scores. "
      "[scoring.md](scoring.md) gives the\narithmetic, and `assay explain MEASURE` the scale.\n";
  std::string dimension;
  for (const rules::Measure& measure : rules::shipped_measures()) {
    if (measure.dimension != dimension)
      text += fmt::format("\n## {}\n", dimension = measure.dimension);
    text += fmt::format("\n### {}\n\n{}, as a share of {} (weight {:g}{}).\n\n{}\n\nRemedy: {}\n",
                        measure.id, measure.title, measure.unit, measure.weight,
                        measure.needs_whole_tree ? "; needs the whole tree" : "", measure.reason,
                        measure.remedy);
    const std::string evidence = join(measure.rules, ", ");
    if (!evidence.empty())
      text +=
          "\nEvidence: " + replace_all(evidence, "*", "the dimension's other scored rules") + ".\n";
  }
  return text;
}

/// The names come from SQLite and the words from the comments, which must match them one to one.
std::string view_section(const store::Database& database,
                         const std::vector<std::string_view>& lines, size_t start) {
  std::string_view name = lines[start].substr(std::string_view("CREATE VIEW ").size());
  name = name.substr(0, name.find_first_of(" ("));
  std::string about;
  for (size_t i = start; i > 0 && lines[i - 1].starts_with("--"); --i)
    about.insert(0, std::string(trim(lines[i - 1].substr(2))) + '\n');
  // A view that only selects rows of another says so in its own comment.
  if (!about.empty() && contains(lines[start], "SELECT * FROM"))
    return fmt::format("\n## {}\n\n{}", name, about);
  std::vector<std::string_view> comments;
  for (size_t i = start; i < lines.size(); ++i) {
    const size_t dashes = std::min(lines[i].find("-- "), lines[i].size());
    const std::string_view code = trim(lines[i].substr(0, dashes));
    if (!code.empty() && dashes < lines[i].size()) comments.push_back(lines[i].substr(dashes + 3));
    if (code.ends_with(';')) break;
  }
  const store::Statement columns = database.prepare(fmt::format("SELECT * FROM {}", name));
  if (about.empty() || std::ssize(comments) != columns.column_count()) {
    throw Error(
        fmt::format("the view {} needs a comment above it and one after each column", name));
  }
  std::string text = fmt::format("\n## {}\n\n{}\n| Column | Meaning |\n|---|---|\n", name, about);
  for (int column = 0; column < columns.column_count(); ++column) {
    text += fmt::format("| `{}` | {} |\n", columns.column_name(column), cell(comments[column]));
  }
  return text;
}

constexpr std::string_view kViewsOpening =
    "# Views\n\nThe views show the revision given with `--rev`, else that of the last `scan` or "
    "`conform`; plain\n"
    "`sqlite3` shows that one too. Paths start at the repository's root, lines count from 1, and "
    "what is\n"
    "not known is NULL. The tables behind the views are not a contract.\n";

/// A file of queries/schema/.
struct ViewTopic {
  std::string name;
  std::vector<std::string> views;
  std::string sections;
};

std::vector<ViewTopic> view_topics() {
  static const RE2 declaration(R"((?m)^(?:CREATE|FACTS .*?) VIEW (\w+))");
  const store::Database database(":memory:", store::Database::Mode::kWrite);
  store::apply_schema(database);
  const std::vector<std::string_view> lines = split_lines(store::declared_schema().sql);
  std::map<std::string, std::string> sections;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (std::string view; RE2::PartialMatch(lines[i], declaration, &view))
      sections[view] = view_section(database, lines, i);
  }
  std::vector<ViewTopic> topics;
  for (const Resource& file : resources_under("queries/schema")) {
    const std::string_view numbered = stem(file.name);
    ViewTopic topic{.name = std::string(numbered.substr(numbered.find('_') + 1))};
    re2::StringPiece rest(file.content.data(), file.content.size());
    for (std::string view; RE2::FindAndConsume(&rest, declaration, &view);) {
      topic.views.push_back(view);
      topic.sections += sections.at(view);
    }
    if (!topic.views.empty()) topics.push_back(std::move(topic));
  }
  return topics;
}

std::string views_page() {
  std::string text(kViewsOpening);
  for (const ViewTopic& topic : view_topics()) text += topic.sections;
  return text;
}

std::string views_topic_page(std::string_view name) {
  std::string contents = fmt::format(
      "{}\n`assay manual views` prints them all, and `assay manual views TOPIC` one page.\n\n"
      "| Topic | Views |\n|---|---|\n",
      kViewsOpening);
  std::vector<std::string> names;
  for (const ViewTopic& topic : view_topics()) {
    if (topic.name == name) {
      return fmt::format("# Views: {}\n\n[All views](../views.md)\n{}", replace_all(name, "_", " "),
                         topic.sections);
    }
    names.push_back(topic.name);
    contents +=
        fmt::format("| [{0}](views/{0}.md) | `{1}` |\n", topic.name, join(topic.views, "`, `"));
  }
  if (name == "contents") return contents;
  throw Error(
      fmt::format("the views have no topic '{}'; there are contents, {}", name, join(names, ", ")));
}

std::string settings_page() {
  std::string text =
      "# Settings\n\nThe keys of `assay.toml` and of the profiles; "
      "[configuration.md](configuration.md) shows their use.\n"
      "`[]` marks a list of tables, and `*` any name.\n\n| Key | Type | Meaning |\n|---|---|---|\n";
  for (const config::Setting& key : config::declarations()) {
    const std::vector<std::string> choices = key["choices"].strings();
    text += fmt::format(
        "| `{}` | {}{} | {} |\n", key.key, choices.empty() ? key["type"].text : join(choices, ", "),
        key["required"].boolean_or(false) ? ", required" : "", cell(key["doc"].text));
  }
  return text;
}

std::string queries_page() {
  std::string text =
      "# Named queries\n\nRun one with `assay query --name NAME`, and give its parameters in "
      "order, as `NAME=VALUE`, or with\n"
      "`--param NAME=VALUE`.\n\n| Name | Gives | Parameters |\n|---|---|---|\n";
  for (const rules::NamedQuery& query : rules::named_queries()) {
    std::vector<std::string> parameters;
    for (const auto& parameter : query.parameters) {
      parameters.push_back(fmt::format("`{}{}`: {}", parameter.name,
                                       parameter.fallback ? "=" + *parameter.fallback : "",
                                       parameter.description));
    }
    text += fmt::format("| `{}` | {} | {} |\n", query.name, cell(query.title),
                        cell(join(parameters, "<br>")));
  }
  return text;
}

}  // namespace

std::string render_manual(std::string_view page, std::string_view topic) {
  static const std::map<std::string_view, std::string (*)()> pages = {{"rules", rules_page},
                                                                      {"measures", measures_page},
                                                                      {"views", views_page},
                                                                      {"settings", settings_page},
                                                                      {"queries", queries_page}};
  if (!topic.empty() && page != "views") throw Error("only the views have topics");
  return fmt::format(
      "<!-- Generated by `assay manual {}{}{}` from queries/. Do not edit. -->\n\n{}", page,
      topic.empty() ? "" : " ", topic, topic.empty() ? pages.at(page)() : views_topic_page(topic));
}

}  // namespace assay::report
