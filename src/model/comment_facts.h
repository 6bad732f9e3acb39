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
  bool is_described = false;

  void serialize(auto& archive) {
    archive(line, end_line, name, qualified_name, comment_line, is_described);
  }
};

/// How much of a file is explained. Its declarations are the classes and functions that other files
/// can use, each name once, without overrides, constructors, destructors and operators.
struct CommentCoverage {
  int declarations = 0;
  int explained = 0;    ///< Those with a comment of their own.
  int prose_lines = 0;  ///< Of comments anywhere, without licences, reminders and code.
  int bare_line = 0;    ///< Of the first declaration with no comment.
  std::string bare_name;
  std::vector<int> bare;  ///< Those with no comment; into CppStructure::symbols, as is the next.
  std::vector<int> commented_bodies;  ///< The function definitions that have a comment.
  /// What comments explain from afar, with \class, \struct, \union or \fn, as they spell it.
  std::vector<std::string> subjects;

  void serialize(auto& archive) {
    archive(declarations, explained, prose_lines, bare_line, bare_name, bare, commented_bodies,
            subjects);
  }
};

/// What the comments of a C-family file say about code.
struct CommentFacts {
  std::vector<Mention> mentions;
  std::vector<DocumentedParameter> parameters;
  std::vector<ClassComment> classes;
  CommentCoverage coverage;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(mentions, parameters, classes, coverage); }
};

}  // namespace assay
