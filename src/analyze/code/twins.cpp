#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_set>

#include "analyze/code/steps.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// A name that more classes have is a convention, such as a `Params` beside each operator.
constexpr size_t kMaxTwinNamesakes = 6;
constexpr size_t kExamples = 3;

using Words = std::vector<std::string>;

Words sorted_set(Words words) {
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

/// Without those that a base class dictates.
Words own_member_names(const Class& type) {
  Words names;
  for (const Symbol* member : type.members) {
    if (member->has(Symbol::kConstructor) || member->has(Symbol::kDestructor)) continue;
    if (member->has(Symbol::kOverride) || member->has(Symbol::kDefaulted)) continue;
    names.push_back(member->name);
  }
  return sorted_set(std::move(names));
}

/// Also true if one derives from the other.
bool share_base(const Class& a, const Class& b) {
  const auto family = [](const Class& type) {
    Words names;
    for (const BaseClass& base : type.symbol->bases) names.emplace_back(last_name_part(base.name));
    return names;
  };
  const Words first = family(a);
  Words second = family(b);
  if (std::ranges::count(second, a.symbol->name) > 0) return true;
  second.push_back(b.symbol->name);
  return std::ranges::find_first_of(first, second) != first.end();
}

class TwinFinder {
 public:
  explicit TwinFinder(const Context& context)
      : tree_(context.tree),
        devices_(context.config, "devices"),
        platforms_(context.config, "platforms"),
        data_types_(context.config, "data_types") {}

  /// Whether the two are one thing for different devices, systems or types, two
  /// implementations of one interface, or one template's cases.
  bool are_alternatives(const Class& a, const Class& b) const {
    if (a.file == b.file || share_base(a, b)) return true;
    const bool are_neighbours =
        parent_folder(tree_.files[a.file].path) == parent_folder(tree_.files[b.file].path);
    if (a.symbol->qualified_name == b.symbol->qualified_name &&
        (are_neighbours || a.symbol->has(Symbol::kTemplate) || guard(a) != guard(b))) {
      return true;
    }
    Words differing;
    std::ranges::set_symmetric_difference(place(a), place(b), std::back_inserter(differing));
    return std::ranges::any_of(differing, [&](const std::string& part) {
      return !devices_.find_in(part).empty() || !platforms_.find_in(part).empty() ||
             !data_types_.find_in(part).empty();
    });
  }

 private:
  const std::string& guard(const Class& type) const {
    return tree_.files[type.file].facts.cpp->guards[type.symbol->guard];
  }

  Words place(const Class& type) const {
    const auto parts = split(tree_.files[type.file].path, '/');
    const auto scopes = split(type.symbol->qualified_name, ':');
    Words words(parts.begin(), parts.end());
    words.insert(words.end(), scopes.begin(), scopes.end());
    return sorted_set(std::move(words));
  }

  const Tree& tree_;
  resolve::CodeVocabulary devices_;
  resolve::CodeVocabulary platforms_;
  resolve::CodeVocabulary data_types_;
};

void add_pair(const std::vector<Class>& classes, size_t first, size_t second, Rows& rows) {
  const Words first_names = own_member_names(classes[first]);
  const Words second_names = own_member_names(classes[second]);
  Words shared;
  std::ranges::set_intersection(first_names, second_names, std::back_inserter(shared));
  const size_t count = shared.size();
  std::ranges::sort(shared, std::greater(), [](const std::string& name) {
    return std::pair(name.size(), std::string_view(name));
  });
  shared.resize(std::min(count, kExamples));
  rows.add(table::ClassTwin{.class_id = second,
                            .twin_id = first,
                            .shared = count,
                            .members = std::max(first_names.size(), second_names.size()),
                            .examples = join(shared, ", ")});
}

}  // namespace

void add_twins(const Context& context, const std::vector<Class>& classes, Rows& rows) {
  std::unordered_set<std::string_view> class_names;
  for (const Class& type : classes) class_names.insert(type.symbol->qualified_name);
  std::map<std::string_view, std::vector<size_t>> by_name;
  for (size_t i = 0; i < classes.size(); ++i) {
    const File& file = context.tree.files[classes[i].file];
    if (file.role != Role::kSource || !is_header(file.path) || classes[i].is_nested) continue;
    if (class_names.contains(resolve::outer_scope(classes[i].symbol->qualified_name))) continue;
    if (file.purpose != Purpose::kExample) {
      by_name[classes[i].symbol->name].push_back(i);
    }
  }
  const TwinFinder finder(context);
  for (auto& [name, namesakes] : by_name) {
    if (namesakes.size() > kMaxTwinNamesakes) continue;
    // By name first, so that a move does not change which of the two is reported.
    std::ranges::sort(namesakes, {}, [&](size_t i) {
      return std::pair(std::string_view(classes[i].symbol->qualified_name), i);
    });
    for (auto second = namesakes.begin(); second != namesakes.end(); ++second) {
      for (auto first = namesakes.begin(); first != second; ++first) {
        if (!finder.are_alternatives(classes[*first], classes[*second])) {
          add_pair(classes, *first, *second, rows);
        }
      }
    }
  }
}

}  // namespace assay::analyze
