#pragma once

// What differs among the languages that the one lexer and parser read.

#include <string_view>

#include "extract/cpp/parser.h"

namespace assay::extract {

/// For a file whose extension other languages use too.
bool looks_like_c_family(std::string_view text);
/// Sets the file's language, and makes plain names of the C++ keywords that C uses as such.
void adopt_language(TokenizedFile& file, Language language);
/// Gives Symbol::kDevice to what only a device runs.
void mark_device_code(const TokenizedFile& file, ParsedFile& parsed);

}  // namespace assay::extract
