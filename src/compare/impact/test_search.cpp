#include "compare/impact/test_search.h"

#include <algorithm>
#include <climits>
#include <tuple>

#include <fmt/format.h>

#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// A use of a name that may be the symbol counts as so many calls.
constexpr int kNamesakeDistance = 2;
constexpr int kIncluderDistance = 4;

/// A test's name says more than any number of uses.
constexpr int64_t kNamedWeight = 1'000'000;
/// For a name that the changed path explains whole: as much as five commits together.
constexpr double kAkinWeight = 5000;

// The list holds less than a fifth of the test files, but may always have three. Tests that are
// not the nearest of any file fill it up to ten.
constexpr size_t kShareOfSuite = 5;
constexpr size_t kLeastBudget = 3;
constexpr size_t kMostFilled = 10;

class TestSearch {
 public:
  TestSearch(const Suite& suite, Users& users) : suite_(suite), users_(users) {}

  /// Walks back from the symbols to test cases. With `stops`, only as far as the nearest.
  void follow_calls(const std::vector<ChangedSymbol>& symbols, bool stops, Selection& found) {
    // A distance, a symbol, and the changed one that it reaches.
    std::set<std::tuple<int, std::string, std::string>> open;
    for (const ChangedSymbol& symbol : symbols)
      open.emplace(0, symbol.qualified_name, symbol.qualified_name);
    StringSet seen;
    int limit = INT_MAX;
    while (!open.empty() && std::get<0>(*open.begin()) < limit) {
      const auto [distance, name, origin] = open.extract(open.begin()).value();
      if (!seen.insert(name).second) continue;
      for (const User& user : users_.of(name)) {
        if (user.how == User::How::kOverride) {
          open.emplace(distance, user.name, origin);
          continue;
        }
        const bool is_sure = user.how == User::How::kUse;
        const int next = distance + (is_sure ? 1 : kNamesakeDistance);
        const Suite::Member& file = suite_.files().at(user.file_id);
        if (file.cases.empty()) {
          // Test support is no step away from the tests that it serves.
          if (!user.name.empty()) open.emplace(file.is_test ? next - 1 : next, user.name, origin);
        } else if (next <= limit) {
          found.add(user.file_id, suite_.cases_at(user.file_id, user.line), next,
                    fmt::format("{} {}{}", is_sure ? "uses" : "may use", name,
                                name == origin ? "" : ", which reaches " + origin));
          if (stops) limit = next;
        }
      }
    }
  }

  /// For a change that no call leads from: the tests that include or import the file.
  void follow_includes(const std::string& path, bool stops, Selection& found) const {
    std::vector<int> layer = with_own_header(path);
    std::set<int> seen(layer.begin(), layer.end());
    for (int distance = 2; !layer.empty() && (!stops || found.size() == 0); ++distance) {
      std::vector<int> next;
      for (const int file : layer) {
        for (const int user : suite_.files()[file].users) {
          if (!seen.insert(user).second) continue;
          found.add(user, {}, distance, "includes or imports " + suite_.files()[file].path);
          next.push_back(user);
        }
      }
      layer = std::move(next);
    }
  }

  /// Those that no call ties to the change, but that include the file or its header themselves.
  void add_includers(const std::string& path, Selection& found) const {
    for (const int file : with_own_header(path)) {
      for (const int user : suite_.files()[file].users) {
        if (!found.has(user))
          found.add(user, {}, kIncluderDistance,
                    "includes or imports " + suite_.files()[file].path);
      }
    }
  }

  void add_edited_tests(const Edit& edit, Selection& found) const {
    const int file = edit.is_deleted ? -1 : suite_.find(edit.path);
    if (file < 0 || suite_.files()[file].cases.empty()) return;
    if (edit.lines.empty()) found.add(file, {}, 0, "is changed");
    for (const int line : edit.lines) found.add(file, suite_.cases_at(file, line), 0, "is changed");
  }

 private:
  std::vector<int> with_own_header(const std::string& path) const {
    std::vector<int> files;
    const std::string base = path_in(parent_folder(path), stem(path));
    for (const std::string& own : {path, base + ".h", base + ".hpp", base + ".hh", base + ".cuh"}) {
      if (suite_.find(own) >= 0) files.push_back(suite_.find(own));
    }
    return files;
  }

  const Suite& suite_;
  Users& users_;
};

/// The tests that declare or name each operator, by the file that registers it.
std::map<std::string, Selection> operator_tests(const store::Database& head, const Suite& suite,
                                                const std::vector<TouchedOperator>& operators) {
  std::map<std::string, Selection> found;
  StringMap<std::set<std::string>> paths;
  std::vector<std::string> names;
  for (const TouchedOperator& one : operators) {
    paths[one.name].insert(one.path);
    names.push_back(one.name);
  }
  if (names.empty()) return found;
  for (auto row = head.query("SELECT target, file_id, line, strength FROM test_links"
                             " WHERE target_kind <> 'symbol' AND strength > 1"
                             " AND target IN (SELECT value FROM json_each(?))",
                             json_array(names));
       row.step();) {
    const auto file = static_cast<int>(row.integer(1));
    const auto cases = suite.cases_at(file, static_cast<int>(row.integer(2)));
    for (const std::string& path : paths[row.text(0)]) {
      found.try_emplace(path, suite)
          .first->second.add(file, cases, row.integer(3) == 2 ? 2 : 1,
                             "tests the operator " + row.text(0));
    }
  }
  return found;
}

/// The few test files that recent small commits most often changed together with this one.
void add_companions(const store::Database& head, const Suite& suite, const Edit& edit,
                    Selection& found) {
  constexpr int kMostCompanions = 3;
  constexpr int64_t kCommitWeight = 1000;
  int taken = 0;
  for (auto row = head.query(
           "WITH own AS MATERIALIZED (SELECT commit_id FROM changes WHERE path = ?"
           " ORDER BY commit_time DESC LIMIT 100) SELECT t.path, count(*) FROM own"
           " CROSS JOIN commits c ON c.id = own.commit_id CROSS JOIN changes t USING (commit_id)"
           " WHERE c.files <= 15 GROUP BY 1 HAVING count(*) > 1 ORDER BY 2 DESC, 1",
           edit.base_path);
       taken < kMostCompanions && row.step();) {
    const int file = suite.find(row.text(0));
    if (file < 0 || suite.files()[file].cases.empty()) continue;
    found.add(file, {}, 1, fmt::format("changed with {} in {} commits", edit.path, row.integer(1)),
              row.integer(1) * kCommitWeight);
    ++taken;
  }
}

void add_namesakes(const Suite& suite, const Edit& edit, Selection& found) {
  const std::vector<int> named = suite.names().named_after(edit.path);
  for (const int file : named) found.add(file, {}, 1, "is named after " + edit.path, kNamedWeight);
  for (const auto& [file, likeness] : suite.names().akin_to(edit.path)) {
    // Beside a test of the file's own name, a like name is more often another file's.
    const int distance = named.empty() ? 1 : 2;
    const auto weight = static_cast<int64_t>(likeness * kAkinWeight);
    if (found.has(file)) {
      found.promote(file, distance, weight);
    } else {
      found.add(file, {}, distance, "is named like " + edit.path, weight);
    }
  }
}

/// The classes of the members among them.
std::vector<ChangedSymbol> owners_of(const std::vector<ChangedSymbol>& symbols) {
  std::vector<ChangedSymbol> owners;
  for (const ChangedSymbol& symbol : symbols) {
    const std::string& name = symbol.qualified_name;
    const size_t own = last_name_part(name).size() + 2;
    if (name.size() > own) owners.push_back({.qualified_name = name.substr(0, name.size() - own)});
  }
  return owners;
}

/// Those of `kept` are listed whatever the budget.
std::vector<TestFile> within_budget(const Selection& nearest, const Selection& all, StringSet kept,
                                    size_t suite_files) {
  const size_t budget =
      std::max(kLeastBudget, (std::max<size_t>(suite_files, 1) - 1) / kShareOfSuite);
  const auto take = [&](const std::vector<TestFile>& tests, size_t most) {
    for (const TestFile& test : tests) {
      if (test.distance == 0 || kept.size() < most) kept.insert(test.path);
    }
  };
  take(nearest.nearest_first(), budget);
  std::vector<TestFile> tests = all.nearest_first();
  take(tests, std::min(budget, kMostFilled));
  std::erase_if(tests, [&](const TestFile& test) { return !kept.contains(test.path); });
  return tests;
}

}  // namespace

void select_tests(const store::Database& head, const Suite& suite, Users& users,
                  const std::vector<Edit>& edits, bool lists_all, Impact& impact) {
  TestSearch search(suite, users);
  const auto by_operator = operator_tests(head, suite, impact.operators);
  Selection nearest(suite);
  Selection all(suite);
  StringSet best_of_each;
  for (const auto& [path, tests] : by_operator) nearest.merge(tests);
  for (const Edit& edit : edits) {
    if (edit.role == "build") impact.untested_files.push_back(edit.path);
    if (!edit.is_code || edit.only_comments || edit.role == "build") continue;
    Selection own(suite);
    search.add_edited_tests(edit, own);
    if (own.size() == 0) {
      search.follow_calls(edit.symbols, true, own);
      // A new member has no caller yet, and its tests will stand beside those of its class.
      if (own.size() == 0) search.follow_calls(owners_of(edit.symbols), true, own);
      add_namesakes(suite, edit, own);
      add_companions(head, suite, edit, own);
    }
    if (own.size() == 0 && !by_operator.contains(edit.path)) {
      search.follow_includes(edit.path, true, own);
      search.follow_includes(edit.path, false, all);
      if (own.size() == 0 && !edit.is_deleted) impact.untested_files.push_back(edit.path);
    }
    if (own.size() > 0) best_of_each.insert(own.nearest_first().front().path);
    nearest.merge(own);
  }
  search.follow_calls(impact.symbols, false, all);
  all.merge(nearest);
  for (const Edit& edit : edits) {
    if (edit.is_code && !edit.only_comments) search.add_includers(edit.path, all);
  }
  for (const Suite::Member& file : suite.files()) {
    impact.suite_files += file.cases.empty() ? 0 : 1;
    impact.suite_cases += static_cast<int>(file.cases.size());
  }
  impact.tests = lists_all ? all.nearest_first()
                           : within_budget(nearest, all, best_of_each, impact.suite_files);
  impact.farther_files = static_cast<int>(all.size() - impact.tests.size());
}

}  // namespace assay::compare
