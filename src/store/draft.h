#pragma once

#include <string>

#include "store/database.h"
#include "store/reader.h"

namespace assay::store {

/// The shared tables of a revision that is being scanned, in memory. Other connections of this
/// process read them there, while the index goes on showing another revision.
class Draft {
 public:
  Draft(const Database& index, const std::string& index_path, RevisionId revision);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  /// Not within a transaction of the index.
  ~Draft();

  const Database& database() const { return database_; }
  /// Puts its rows in place of those that the index has checked out.
  void check_out();

  /// Hides each shared table of the reader behind the draft's.
  static void show(const Database& reader, const std::string& index_path, RevisionId revision);

 private:
  const Database& index_;
  RevisionId revision_;
  std::string uri_;
  Database database_;
};

}  // namespace assay::store
