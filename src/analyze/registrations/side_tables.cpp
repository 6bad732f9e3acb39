#include <algorithm>
#include <map>
#include <set>

#include "analyze/registrations/cells.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// A table is small if the largest has this many times its names.
constexpr size_t kSmallTableRatio = 5;

struct KernelTable {
  std::vector<Registration*> rows;
  std::set<std::string> names;
};

/// What the large and the declared tables hold.
class MainTables {
 public:
  explicit MainTables(const Survey& survey) : survey_(survey) {}

  void add(const KernelTable& table) {
    names_.insert(table.names.begin(), table.names.end());
    for (const Registration* row : table.rows) {
      folders_.insert(folder_of(*row));
      backends_.insert(to_lower(row->backend));
    }
  }

  bool go_with(const KernelTable& table) const {
    const size_t shared =
        std::ranges::count_if(table.names, [&](auto& name) { return names_.contains(name); });
    return 4 * shared >= table.names.size() ||
           std::ranges::any_of(table.rows, [&](const Registration* row) {
             return folders_.contains(folder_of(*row)) || is_of_further_backend(*row);
           });
  }

 private:
  std::string_view folder_of(const Registration& row) const {
    return parent_folder(survey_.tree.files[row.file].path);
  }

  bool is_of_further_backend(const Registration& row) const {
    const BackendFolders::Folder* folder = survey_.folders.of(row.file);
    return folder != nullptr && !backends_.contains(to_lower(folder->name)) &&
           survey_.vocabulary.is("backend_parents",
                                 to_lower(file_name(parent_folder(folder->path))));
  }

  const Survey& survey_;
  std::set<std::string> names_;
  std::set<std::string_view> folders_;
  std::set<std::string> backends_;
};

}  // namespace

void set_side_tables_apart(Survey& survey) {
  std::map<std::string_view, KernelTable> tables;
  size_t most = 0;
  for (Registration& row : survey.rows) {
    if (!is_one_of(row.kind, {"kernel", "stub"})) continue;
    KernelTable& table = tables[row.macro];
    table.rows.push_back(&row);
    table.names.insert(to_lower(row.name));
    most = std::max(most, table.names.size());
  }
  MainTables main(survey);
  std::vector<const KernelTable*> small;
  for (const auto& [macro, table] : tables) {
    if (table.rows[0]->is_discovered && kSmallTableRatio * table.names.size() < most) {
      small.push_back(&table);
    } else {
      main.add(table);
    }
  }
  for (const KernelTable* table : small) {
    if (main.go_with(*table)) continue;
    for (Registration* row : table->rows) row->kind = "other";
  }
}

}  // namespace assay::analyze
