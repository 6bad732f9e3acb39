#pragma once

#include <set>
#include <string>

#include "store/database.h"

namespace assay::compare {

/// The kernels of one revision, each on its device.
struct OperatorCells {
  std::set<std::string> names;
  std::set<std::pair<std::string, std::string>> cells;  ///< A name and a device.
  std::set<std::string> unread_devices;

  /// The cells that `other` is known to lack.
  size_t cells_beyond(const OperatorCells& other) const;
  size_t names_beyond(const OperatorCells& other) const;
};

OperatorCells read_operator_cells(const store::Database& database);

}  // namespace assay::compare
