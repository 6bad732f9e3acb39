#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/mention.h"

namespace assay {

class Rows;

/// A Doxygen \param above a function.
struct DocumentedParameter {
  enum class Status : uint8_t { kFound, kMissing, kUnknown };

  int line = 0;
  std::string name;
  std::string function;
  Status status = Status::kFound;
  std::string meant;  ///< For a missing one, the parameter that it most likely describes.

  void serialize(auto& archive) { archive(line, name, function, status, meant); }
};

/// A class definition outside other classes and functions, and where it is explained.
struct ClassComment {
  int line = 0;
  int end_line = 0;
  std::string name;
  std::string qualified_name;
  int comment_line = 0;  ///< Zero if nothing explains it.

  void serialize(auto& archive) { archive(line, end_line, name, qualified_name, comment_line); }
};

/// What the comments of a C-family file say about code.
struct CommentFacts {
  std::vector<Mention> mentions;
  std::vector<DocumentedParameter> parameters;
  std::vector<ClassComment> classes;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(mentions, parameters, classes); }
};

}  // namespace assay
