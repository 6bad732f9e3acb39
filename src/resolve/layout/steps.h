#pragma once

// The steps of assign_layout, in their order.

#include <string>
#include <string_view>
#include <vector>

#include "config/config.h"
#include "model/tree.h"
#include "resolve/layout/libraries.h"

namespace assay::resolve {

/// For each file, the files that it includes whatever the include path is: those beside it, and
/// those that alone end with the spelling. Roles come before the build, and so before exact
/// includes.
using SureIncludes = std::vector<std::vector<FileId>>;
SureIncludes find_sure_includes(const Tree& tree);

/// By folder names, known libraries and licence files.
void mark_copied_folders(Tree& tree, const config::Setting& layout, const SureIncludes& includes);
/// By the notices of the files that are not yet known to be copies.
void mark_foreign_notices(Tree& tree, const Libraries& libraries, const SureIncludes& includes);
/// Where the project signs its code: the folders, and others' files, that have nothing to do with
/// it.
void mark_strangers(Tree& tree, const SureIncludes& includes);
/// The nested libraries that the project uses, that are on other terms and know nothing of it.
void mark_sister_projects(Tree& tree, const SureIncludes& includes);
/// The self-contained folders that lie among copies and submodules, as in a contrib/.
void mark_shelved_copies(Tree& tree, const SureIncludes& includes);
/// Source files that are written against a test framework, and that only tests use.
void mark_test_support(Tree& tree, const config::Setting& layout, const SureIncludes& includes);
void assign_purposes(Tree& tree, const config::Config& config, const SureIncludes& includes);
/// The folders with a name that tests share with other things, if CTest runs their programs and the
/// core does not use them. It needs the purposes, and tells whether it has found any.
bool mark_registered_tests(Tree& tree, const config::Setting& layout, const SureIncludes& includes);
void assign_modules(Tree& tree, const config::Config& config, const Libraries& libraries);

/// Folders or single files, each with the evidence that it is a copy. The outermost is the root.
void mark_copies(Tree& tree, const StringMap<std::string>& reasons);
/// A C-family file that is not yet known to be a copy.
bool is_unmarked_code(const File& file);
bool is_root_licence(const Tree& tree, const File& file);
/// Whether the file gives the terms of its whole folder. A NOTICE or a zlib-license.txt may be
/// about a few of the files only.
bool states_folder_licence(const File& file);
/// The name that the top CMakeLists.txt gives the project, in lower case, or "".
std::string project_name(const Tree& tree);
/// How the project names itself, in lower case, so that it is not taken for a copy of itself.
std::string self_description(const Tree& tree);
bool is_docs_folder(std::string_view folder);
/// The path's folders below the scanned one, from the top down.
std::vector<std::string_view> folders_of(const Tree& tree, std::string_view path);

}  // namespace assay::resolve
