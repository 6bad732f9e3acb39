#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "store/database.h"

namespace assay::scan {

using SourceReader = std::function<std::optional<std::string>(std::string_view path)>;

/// Reads the files of the revision that the views show, from where it was scanned. It gives
/// nothing for a file that is gone or has changed since. The database must outlive it.
SourceReader stored_source(const store::Database& database);

}  // namespace assay::scan
