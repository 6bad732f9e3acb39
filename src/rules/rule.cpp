#include "rules/rule.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <re2/re2.h>

#include "model/dimension.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::rules {
namespace {

void read_field(const SqlFile& source, const SqlFile::Field& field, Rule& rule) {
  if (field.key == "threshold") {
    static const RE2 assignment(R"((\w+)\s*=\s*([-+.\de]+)(?:\s.*)?)");
    std::string name;
    double value = 0;
    if (!RE2::FullMatch(field.value, assignment, &name, &value))
      source.fail(field.line, "write a threshold as NAME = NUMBER");
    rule.thresholds[name] = value;
  } else if (field.key == "needs") {
    const std::string needs = replace_all(to_lower(field.value), ",", " ");
    for (const std::string_view need : split(needs, ' ')) {
      if (!is_one_of(need, {"", "history", "whole-tree"}))
        source.fail(field.line, "a rule can need history or whole-tree");
      rule.needs_history |= need == "history";
      rule.needs_whole_tree |= need == "whole-tree";
    }
  }
}

void adjust(Rule& rule, const config::Setting& settings) {
  for (const config::Setting& item : settings.items) {
    if (item.key == "severity") {
      rule.severity = item.text;
      rule.has_fixed_severity = true;
    } else if (rule.thresholds.contains(item.key)) {
      rule.thresholds[item.key] = item.number;
    } else if (!is_one_of(item.key, {"enabled", "scored", "weight", "half_rate"})) {
      item.fail(fmt::format("unknown key '{0}'; `assay explain {1}` lists the thresholds of {1}",
                            item.key, rule.id));
    }
  }
  if (rule.status == "hidden" && settings["enabled"].boolean_or(false)) rule.status = "advisory";
  if (settings["scored"].is_set())
    rule.status = settings["scored"].boolean_or(false) ? "scored" : "advisory";
}

}  // namespace

Rule parse_rule(std::string_view text, std::string file) {
  SqlFile source = parse_sql_file(text, std::move(file));
  source.allow_only({"id", "dimension", "severity", "title", "unit", "reason", "remedy", "status",
                     "needs", "about", "threshold"});
  source.required("dimension");
  source.required("severity");
  Rule rule{.id = source.required("id"),
            .dimension = source.one_of("dimension", {kDimensions.begin(), kDimensions.end()}),
            .severity = source.one_of("severity", {"error", "warning", "note", "strength"}),
            .title = source.optional("title"),
            .unit = source.optional("unit"),
            .reason = source.required("reason"),
            .remedy = source.required("remedy"),
            .status = source.one_of("status", {"scored", "advisory", "hidden"}),
            .is_about_history = source.one_of("about", {"code", "history"}) == "history"};
  if (rule.title.empty()) rule.title = rule.id;
  if (rule.unit.empty()) rule.unit = "items";
  for (const SqlFile::Field& field : source.fields) read_field(source, field, rule);
  rule.source = std::move(source);
  return rule;
}

std::vector<Rule> load_rules(const std::vector<RuleText>& user_rules) {
  std::vector<Rule> rules;
  const auto add = [&](Rule rule) {
    const auto twin = std::ranges::find(rules, rule.id, &Rule::id);
    if (twin != rules.end())
      rule.source.fail(1, fmt::format("the id '{}' is taken by {}", rule.id, twin->source.file));
    rules.push_back(std::move(rule));
  };
  for (const Resource& file : resources_under("queries/rules"))
    add(parse_rule(file.content, std::string(file.name)));
  for (const RuleText& file : user_rules) add(parse_rule(file.text, file.file));
  std::ranges::sort(rules, {}, [](const Rule& rule) {
    return std::pair(std::ranges::find(kDimensions, rule.dimension), std::string_view(rule.id));
  });
  return rules;
}

void apply_settings(std::vector<Rule>& rules, const config::Config& config, bool with_hidden) {
  const auto find = [&](const config::Setting& place, const std::string& id) -> Rule& {
    const auto rule = std::ranges::find(rules, id, &Rule::id);
    if (rule == rules.end())
      place.fail(fmt::format("unknown rule '{}'; `assay manual rules` lists them", id));
    return *rule;
  };
  for (const config::Setting& settings : config["rules"].items)
    adjust(find(settings, settings.key), settings);
  for (const config::Setting& suppression : config["suppress"].items) {
    for (const std::string& id : suppression["rule"].strings()) find(suppression["rule"], id);
  }
  std::erase_if(rules, [&](const Rule& rule) {
    return !config["rules"][rule.id]["enabled"].boolean_or(with_hidden || rule.status != "hidden");
  });
}

}  // namespace assay::rules
