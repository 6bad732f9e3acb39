#pragma once

// One function for each part of SyntaxFacts. One that throws Error refuses the file with that
// reason.

#include <string>
#include <string_view>

#include "model/format.h"
#include "model/language.h"
#include "model/syntax.h"

namespace assay::extract {

struct ParsedFile;
struct TokenizedFile;

MacroFacts extract_macro_facts(const TokenizedFile& file, const ParsedFile& parsed);
CodeMarks extract_code_marks(const TokenizedFile& file, const ParsedFile& parsed);
CloneUnits extract_clone_units(const TokenizedFile& file, const ParsedFile& parsed);
CppTests extract_cpp_tests(const TokenizedFile& file, const ParsedFile& parsed);
CommentFacts extract_comment_facts(const TokenizedFile& file, const ParsedFile& parsed);
Provenance extract_cpp_provenance(const TokenizedFile& file, const ParsedFile& parsed);
TextFacts extract_cpp_text(const TokenizedFile& file, const ParsedFile& parsed, Format format);
FileTerms extract_terms(const TokenizedFile& file, const ParsedFile& parsed,
                        Signatures& signatures);
/// Parts of the above, which cost far less.
MacroFacts extract_macro_definitions(const TokenizedFile& file);
Signatures extract_signatures(const TokenizedFile& file, const ParsedFile& parsed);

// The text has no BOM. `problem` is set to the reason if only a part was understood.
CMakeScript extract_cmake(std::string_view text, std::string& problem);
PythonModule extract_python(std::string_view text, std::string& problem);
Document extract_markdown(std::string_view text, std::string& problem);
YamlFacts extract_yaml(std::string_view text, std::string& problem);
YamlFacts extract_tablegen(std::string_view text);
StarlarkFile extract_starlark(std::string_view text, std::string& problem);
TextFacts extract_text(std::string_view text, Language language, Format format);
/// Null but for a licence file or .gitattributes.
std::shared_ptr<Provenance> extract_provenance(std::string_view text, Format format);
/// Null for a file that is none.
std::shared_ptr<Manifest> extract_manifest(std::string_view text, Language language, Format format);

}  // namespace assay::extract
