#pragma once

#include <vector>

#include "extract/cpp/parser.h"
#include "model/dispatch_facts.h"

namespace assay::extract {

/// The entries of variables that are named as tables of operators: `table = {key, ...}`,
/// `table = {{key, value}, ...}` and `table[key] = value`. Each has the tokens `table [ key ]`,
/// followed by the start of its value if it has one.
void add_table_entries(const TokenizedFile& file, std::vector<KeyedCall>& calls);

}  // namespace assay::extract
