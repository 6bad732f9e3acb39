#include "report/chapters/read_chapters.h"

#include <limits>

#include "report/chapters/wording.h"
#include "report/language.h"
#include "store/sandbox.h"
#include "support/path.h"
#include "support/resources.h"

namespace assay::report {
namespace {

/// A row has a form, a message's id, its arguments and, for an item, perhaps a depth.
void add_block(const store::Statement& row, const Wording& wording, Chapter& chapter) {
  const std::string form = row.text(0);
  Block block{.form = form,
              .depth = row.column_count() > 3 ? static_cast<int>(row.integer(3)) : 0,
              .cells = wording.cells(row.text(1), row.text(2))};
  std::vector<Block>& blocks = chapter.blocks;
  if (block.cells.front().empty()) return;
  if (form == "row" && (blocks.empty() || blocks.back().form != "row"))
    blocks.push_back({.form = "head", .cells = wording.cells(row.text(1) + ".head", "{}")});
  if (form != "more") {
    blocks.push_back(std::move(block));
  } else if (!blocks.empty()) {
    Phrase& last = blocks.back().cells.back();
    last.insert(last.end(), block.cells.front().begin(), block.cells.front().end());
  }
}

bool can_quote(const Material& input) {
  auto row = input.database.query("SELECT path FROM files WHERE lines > 0 LIMIT 1");
  return !row.step() || input.read_source(row.text(0));
}

}  // namespace

std::vector<Chapter> read_chapters(const Material& input) {
  const store::Database& database = input.database;
  const Catalogue catalogue(catalogue_text("chapters"));
  const Wording wording(input, catalogue);
  const store::Sandbox sandbox(database,
                               {.steps = std::numeric_limits<int64_t>::max(), .has_scratch = true});
  database.run("CREATE TABLE scratch.given AS SELECT ? AS standing, ? AS can_quote", input.standing,
               can_quote(input) ? 1 : 0);
  std::vector<Chapter> chapters;
  for (const Resource& script : resources_under("reports/chapters")) {
    // A folder such as 2-map is a chapter, which its first row begins.
    const std::string_view folder = file_name(parent_folder(script.name));
    const std::string id(folder.substr(folder.find('-') + 1));
    std::string_view rest = script.content;
    while (std::optional<store::Statement> statement = database.prepare_next(rest)) {
      while (statement->step()) {
        if (chapters.empty() || chapters.back().id != id)
          chapters.push_back({.id = id, .title = catalogue.pattern(id + ".title")});
        add_block(*statement, wording, chapters.back());
      }
    }
  }
  return chapters;
}

}  // namespace assay::report
