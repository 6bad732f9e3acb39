#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compare/api/changes.h"
#include "model/signatures.h"
#include "support/string_map.h"

namespace assay::compare {

/// What the bindings of one revision give to Python.
struct PythonApi {
  /// A row of the view `python_api`.
  struct Name {
    std::string kind;
    std::string qualified_name;
    std::string module;
    std::string full_name;
    std::string text;
    std::string path;
    int line = 0;
    std::optional<std::vector<Signature::Parameter>> parameters;
  };

  explicit PythonApi(const store::Database& database);

  std::map<std::string, std::vector<Name>> names;  ///< By qualified name.
  StringMap<std::string> classes;  ///< The Python name of each bound class, by its own in C++.
  StringSet unread;                ///< The files that were not read whole.
};

std::vector<ApiChange> compare_python(const PythonApi& base, const PythonApi& head);

}  // namespace assay::compare
