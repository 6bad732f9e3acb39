#pragma once

#include <string>
#include <vector>

#include "store/database.h"
#include "support/string_map.h"

namespace assay::compare {

/// One step backwards from a symbol, to something that may run it.
struct User {
  enum class How : uint8_t {
    kUse,
    kOverride,  ///< `name` is the method that it overrides, and there is no place.
    kNamesake,  ///< An unresolved use of a name that few functions have.
  };

  How how = How::kUse;
  std::string name;  ///< Empty at file scope and in Python.
  int file_id = -1;
  int line = 0;
};

/// The reference graph of the shown revision, read as far as it is asked for.
class Users {
 public:
  explicit Users(const store::Database& database);

  const std::vector<User>& of(const std::string& qualified_name);
  /// How many uses of its name are unresolved.
  int unresolved(const std::string& qualified_name);

 private:
  store::Statement uses_;
  store::Statement open_uses_;
  StringMap<std::vector<User>> unindexed_;  ///< Overrides, and what libclang found.
  StringMap<std::vector<User>> known_;
};

}  // namespace assay::compare
