#include "scan/stored_source.h"

#include <memory>

#include "assay/error.h"
#include "git/repository.h"
#include "scan/load_tree.h"

namespace assay::scan {
namespace {

class StoredFiles {
 public:
  explicit StoredFiles(const store::Database& database)
      : select_id_(database.prepare(
            "SELECT b.git_id FROM files f JOIN blob b ON b.id = f.blob_id WHERE f.path = ?")) {
    auto row = database.query("SELECT kind, root, revision FROM revisions WHERE is_shown");
    if (!row.step()) return;
    try {
      if (row.text(0) == "folder") {
        source_ = git::open_folder(row.text(1));
      } else if (const auto repository = git::Repository::discover(row.text(1))) {
        source_ = row.text(0) == "commit" ? repository->open_commit(row.text(2))
                                          : repository->open_work_tree();
      }
    } catch (const Error&) {
      return;  // An index may outlive its repository, or be copied away from it.
    }
    if (source_) tree_ = list_tree(*source_, "");
  }

  std::optional<std::string> read(std::string_view path) {
    const auto file = tree_.find(path);
    const bool is_same =
        file && select_id_.with(path).step() && select_id_.text(0) == tree_.files[*file].blob;
    select_id_.reset();
    return is_same ? reader_of(*source_)(path) : std::nullopt;
  }

 private:
  store::Statement select_id_;
  std::unique_ptr<git::Source> source_;
  Tree tree_;
};

}  // namespace

SourceReader stored_source(const store::Database& database) {
  // Opened at the first use, since most reports quote no source.
  return [&database, files = std::shared_ptr<StoredFiles>()](std::string_view path) mutable {
    if (!files) files = std::make_shared<StoredFiles>(database);
    return files->read(path);
  };
}

}  // namespace assay::scan
