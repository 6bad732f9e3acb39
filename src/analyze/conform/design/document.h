#pragma once

#include <string>

#include "analyze/conform/evidence.h"
#include "model/document_body.h"

namespace assay::analyze::conform {

using Cell = DocumentBody::Cell;
using DesignTable = DocumentBody::Table;
using Passage = DocumentBody::Passage;

struct DesignDocument : DocumentBody {
  std::string path;
};

}  // namespace assay::analyze::conform
