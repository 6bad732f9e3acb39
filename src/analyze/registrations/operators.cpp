#include "analyze/registrations/operators.h"

#include <algorithm>

#include "model/macro_facts.h"
#include "model/yaml_facts.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/registrations.h"

namespace assay::analyze {
namespace {

using Entry = std::vector<YamlField>;

/// As in `add (plus)` and `add {dense, dense -> dense}`.
struct NotedName {
  std::string_view name;
  std::string_view note;
};

std::vector<NotedName> noted_names(std::string_view text) {
  std::vector<NotedName> names;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    while (at < text.size() && (is_word_char(text[at]) || text[at] == '.' || text[at] == ':')) ++at;
    if (at > start) {
      names.push_back({text.substr(start, at - start), {}});
    } else if (const char c = text[at++]; (c == '(' || c == '{') && !names.empty()) {
      at = std::min(text.find(c == '(' ? ')' : '}', at), text.size());
      names.back().note = trim(text.substr(start + 1, at - start - 1));
    }
  }
  return names;
}

const YamlField* find_field(const Entry& entry, const config::Setting& keys) {
  for (const std::string& key : keys.strings()) {
    const auto found = std::ranges::find(entry, key, &YamlField::key);
    if (found != entry.end()) return &*found;
  }
  return nullptr;
}

std::string_view first_name(const YamlField* field) {
  if (field == nullptr) return {};
  const std::vector<NotedName> names = noted_names(field->value);
  return names.empty() ? std::string_view() : names[0].name;
}

class OperatorReader {
 public:
  OperatorReader(Registrations& registrations, Rows& rows)
      : registrations_(registrations), rows_(rows) {}

  void add_alias(FileId file, int line, std::string_view alias, std::string_view name) {
    if (alias.empty() || alias == name) return;
    rows_.add(table::OperatorAlias{
        .line = line, .alias = alias, .name = name, .relation = "alias", .file = file});
    std::vector<std::string>& names = registrations_.aliases[std::string(alias)];
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  }

  void read_aliases(FileId file, const Entry& entry, const std::vector<std::string>& keys) {
    for (const YamlField& field : entry) {
      if (std::ranges::count(keys, field.key) == 0) continue;
      for (const NotedName& noted : noted_names(field.value)) {
        add_alias(file, field.line, noted.note, noted.name);
      }
    }
  }

  void read_spec(FileId file, const Entry& entry, const config::Setting& format) {
    const YamlField* head = find_field(entry, format["name"]);
    const std::string_view name = first_name(head);
    if (name.empty()) return;
    const YamlField* listed = find_field(entry, format["kernels"]);
    std::vector<std::string> kernels;
    if (listed != nullptr) {
      for (const NotedName& noted : noted_names(listed->value)) kernels.emplace_back(noted.name);
    }
    rows_.add(table::OperatorSpec{.line = head->line,
                                  .name = name,
                                  .kernels = json_array(kernels),
                                  .kernels_line = listed != nullptr ? Value(listed->line) : Value(),
                                  .backward = first_name(find_field(entry, format["backward"])),
                                  .forward = first_name(find_field(entry, format["forward"])),
                                  .file = file});
    if (format["backends"].is_set()) read_backends(file, entry, name, format);
  }

  /// An entry that delegates runs wherever its delegate does. The file's rows start at `first`.
  void read_delegates(const YamlFacts& yaml, size_t first, const config::Setting& format) {
    std::vector<Registration>& all = registrations_.all;
    StringMap<std::vector<size_t>> by_name;
    for (size_t i = first; i < all.size(); ++i) by_name[all[i].name].push_back(i);
    for (const Entry& entry : yaml.entries) {
      const YamlField* delegate = find_field(entry, format["delegate"]);
      const std::string name(first_name(find_field(entry, format["name"])));
      if (delegate == nullptr || name.empty()) continue;
      for (const size_t source : by_name[std::string(first_name(delegate))]) {
        Registration row = all[source];
        const auto own = by_name.find(name);
        const auto overrides = [&](size_t i) { return all[i].backend == row.backend; };
        if (own != by_name.end() && std::ranges::any_of(own->second, overrides)) continue;
        row.name = name;
        row.line = delegate->line;
        row.via = delegate->key;
        all.push_back(std::move(row));
      }
    }
  }

 private:
  /// A mapping such as `CPU, GPU: function` registers a kernel for each backend.
  void read_backends(FileId file, const Entry& entry, std::string_view name,
                     const config::Setting& format) {
    const std::string& key = format["backends"].text;
    for (const YamlField& field : entry) {
      if (!field.key.starts_with(key + ".")) continue;
      for (const NotedName& backend :
           noted_names(std::string_view(field.key).substr(key.size() + 1))) {
        Registration& registration = registrations_.all.emplace_back();
        registration.file = file;
        registration.line = field.line;
        registration.macro = key;
        registration.kind = "kernel";
        registration.idiom = "yaml";
        registration.name = name;
        registration.backend = backend.name;
        registration.implementation = field.value;
        registration.family = format["family"].text;
      }
    }
  }

  Registrations& registrations_;
  Rows& rows_;
};

void add_deprecated(FileId file, const MacroFacts& macros, const std::vector<std::string>& lists,
                    Rows& rows) {
  for (const StringConstant& constant : macros.constants) {
    if (std::ranges::count(lists, constant.name) == 0) continue;
    for (const std::string& name : constant.values) {
      if (!name.empty())
        rows.add(table::OperatorAlias{.line = constant.line,
                                      .alias = name,
                                      .name = std::nullopt,
                                      .relation = "deprecated",
                                      .file = file});
    }
  }
}

}  // namespace

void link_operators(const Context& context, Registrations& registrations, Rows& rows) {
  OperatorReader reader(registrations, rows);
  const auto is_alias = [](const Registration& registration) {
    return registration.kind == "alias";
  };
  for (const Registration& alias : registrations.all) {
    if (is_alias(alias)) reader.add_alias(alias.file, alias.line, alias.name, alias.implementation);
  }
  std::erase_if(registrations.all, is_alias);

  const std::vector<std::string> lists = context.config["deprecated_name_lists"].strings();
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const File& file = context.tree.files[id];
    if (file.facts.macros) add_deprecated(id, *file.facts.macros, lists, rows);
    if (!file.facts.yaml) continue;
    for (const config::Setting& format : context.config["operator_yaml"].items) {
      const auto matches = [&](const std::string& glob) { return matches_glob(file.path, glob); };
      if (std::ranges::none_of(format["paths"].strings(), matches)) continue;
      const std::vector<std::string> alias_keys = format["aliases"].strings();
      const size_t first = registrations.all.size();
      for (const Entry& entry : file.facts.yaml->entries) {
        reader.read_aliases(id, entry, alias_keys);
        reader.read_spec(id, entry, format);
      }
      reader.read_delegates(*file.facts.yaml, first, format);
    }
  }
}

}  // namespace assay::analyze
