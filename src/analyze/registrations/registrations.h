#pragma once

#include <string>
#include <vector>

#include "model/tree.h"

namespace assay::analyze {

/// A row of the `registrations` view; its position is the `registration_id`.
struct Registration {
  FileId file = 0;
  int line = 0;
  std::string macro;
  std::string via;
  std::string kind;
  std::string name;
  std::string backend;
  std::string device;  ///< The backend after the profile's aliases.
  std::string layout;
  std::string implementation;
  std::vector<std::string> dtypes;
  std::string guard;
  std::string family;
  bool is_discovered = false;  ///< No profile names its macro.
  bool takes_every_dtype = false;
  std::string idiom = "macro";
};

/// What tests, examples and copied code register is not the framework's.
inline bool is_frameworks_own(const File& file) {
  return file.role != Role::kTest && file.role != Role::kVendored && file.role != Role::kDoc &&
         file.purpose != Purpose::kExample && file.purpose != Purpose::kBenchmark;
}

struct Registrations {
  std::vector<Registration> all;
  /// Other names of an operator, each with the registered names that it stands for.
  StringMap<std::vector<std::string>> aliases;
};

}  // namespace assay::analyze
