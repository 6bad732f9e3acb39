#pragma once

#include <string>
#include <vector>

#include "git/repository.h"
#include "history/log.h"
#include "support/progress.h"
#include "support/workers.h"

namespace assay::history {

/// What is stored of a commit but not needed again by a later walk.
struct Description {
  Message message;
  std::string committer;
};

/// Adds `tip` and those of its ancestors that the log lacks. Returns a description of each.
std::vector<Description> extend_log(const git::Repository& repository, const git::ObjectId& tip,
                                    const Workers& workers, Progress& progress, Log& log);

}  // namespace assay::history
