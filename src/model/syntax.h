#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace assay {

// Declared only, so that a pass depends on just the kinds of fact that it reads.
struct CloneUnits;
struct CMakeScript;
struct CodeMarks;
struct CommentFacts;
struct CppStructure;
struct CppTests;
struct Details;
struct Document;
struct FileTerms;
struct MacroFacts;
struct Manifest;
struct Provenance;
struct PythonModule;
class Signatures;
struct StarlarkFile;
struct TextFacts;
struct YamlFacts;

enum class FileStatus : uint8_t { kIndexed, kPartial, kSkipped };

/// A comment of the form `assay: ignore RULE -- reason`.
struct IgnoreComment {
  int line = 0;
  std::string rule;
  std::string reason;

  void serialize(auto& archive) { archive(line, rule, reason); }
};

/// All that one blob says by itself. A part is null where the language has no such facts.
///
/// Each part lists its fields in `serialize`, for the blob cache. A part that SQL should see also
/// has `void tabulate(Rows&) const`; those rows are stored once for each blob.
struct SyntaxFacts {
  FileStatus status = FileStatus::kIndexed;
  std::string reason;  ///< Why the file is partial or skipped.
  int lines = 0;
  bool is_text = true;
  int generated_banner_line = 0;  ///< Where the opening comment says that a tool wrote the file.
  std::vector<IgnoreComment> ignores;

  std::shared_ptr<TextFacts> text;
  std::shared_ptr<Manifest> manifest;
  std::shared_ptr<StarlarkFile> starlark;
  std::shared_ptr<Provenance> provenance;
  std::shared_ptr<CppStructure> cpp;
  std::shared_ptr<FileTerms> terms;
  std::shared_ptr<Signatures> signatures;
  std::shared_ptr<MacroFacts> macros;
  std::shared_ptr<CodeMarks> marks;
  std::shared_ptr<CloneUnits> clones;
  std::shared_ptr<CppTests> cpp_tests;
  std::shared_ptr<CommentFacts> comments;
  std::shared_ptr<CMakeScript> cmake;
  std::shared_ptr<PythonModule> python;
  std::shared_ptr<Document> document;
  std::shared_ptr<YamlFacts> yaml;
  std::shared_ptr<Details> details;  ///< Null until a pass asks for some.

  void for_each_part(auto&& visit) {
    visit(text, manifest, starlark);
    visit(provenance);
    visit(cpp, macros, marks, clones, cpp_tests, comments, cmake, python, document, yaml);
    visit(details);
    visit(terms, signatures);
  }
};

}  // namespace assay
