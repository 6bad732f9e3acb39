#pragma once

#include <span>
#include <vector>

#include "resolve/symbols/entities.h"

namespace assay::resolve::symbols {

/// The files that one file includes, directly or not, and the namespaces that they nominate.
class Sight {
 public:
  Sight(const Context& context, const Entities& entities, FileId file);

  FileId file() const { return file_; }
  bool sees(FileId other) const { return is_seen_[other]; }
  /// Adds the namespaces whose members `scope` gains, if they are not yet in the list.
  void add_nominated(EntityId scope, std::vector<EntityId>& nominated) const;
  /// How many leading bytes the other file's path shares with this one's.
  size_t nearness(FileId other) const;

 private:
  const Tree& tree_;
  FileId file_;
  std::vector<bool> is_seen_;
  std::vector<Nomination> nominations_;  ///< By scope.
};

}  // namespace assay::resolve::symbols
