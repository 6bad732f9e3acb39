#pragma once

// assay as a library. Everything that it knows is in the views of the index, so the interface is
// two functions: one that fills an index and one that asks it. Both throw assay::Error.

#include <optional>
#include <string>
#include <vector>

#include "assay/error.h"

namespace assay {

struct AuditOptions {
  std::string path =
      ".";               ///< A work tree, a subfolder of one, a bare repository or a plain folder.
  std::string revision;  ///< HEAD if empty.
  std::string database;  ///< The index; if empty, a file in the user's data folder.
  std::string config;    ///< A file to use in place of the tree's assay.toml.
  unsigned jobs = 0;     ///< Zero for one thread a core.
  bool history = true;
};

struct Scorecard {
  struct Dimension {
    std::string id;
    double weight = 0;
    std::optional<double> score;  ///< From 0 to 10; nothing if it could not be measured.
  };

  std::string revision;
  std::string database;  ///< Where the index is.
  std::optional<double> score;
  std::vector<Dimension> dimensions;
};

struct QueryResult {
  using Row = std::vector<std::optional<std::string>>;  ///< Nothing stands for NULL.

  std::vector<std::string> columns;
  std::vector<Row> rows;
};

/// What `assay scan` does, without printing.
[[gnu::visibility("default")]] Scorecard audit(const AuditOptions& options);

/// Runs one read-only SQL statement over the views, which show the revision scanned last.
[[gnu::visibility("default")]] QueryResult query(const std::string& database,
                                                 const std::string& sql);

}  // namespace assay
