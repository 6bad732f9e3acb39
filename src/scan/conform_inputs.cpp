#include "scan/conform_inputs.h"

#include <filesystem>

#include <fmt/format.h>

#include "analyze/conform/operators.h"
#include "assay/error.h"
#include "extract/details/extract_details.h"
#include "git/source.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::scan {
namespace {

/// A file that is in no tree has the details that are asked for, and no other facts.
File outside_file(const std::string& path, Language language, std::string_view bytes,
                  Details::Kind kind) {
  File file{.path = path, .blob = hex_digest(bytes), .language = language};
  file.facts.details = std::make_shared<Details>(
      std::move(extract::extract_details({{language, bytes, kind}}).front()));
  return file;
}

}  // namespace

analyze::conform::Inputs read_inputs(const ConformInputs& named) {
  analyze::conform::Inputs inputs;
  if (!named.design_file.empty())
    inputs.design = outside_file(named.design_file, Language::kMarkdown,
                                 read_file(named.design_file), Details::kBody);
  if (named.template_folder.empty()) return inputs;
  if (std::error_code error; !std::filesystem::is_directory(named.template_folder, error)) {
    throw Error(fmt::format("the template {} is not a folder", named.template_folder));
  }
  const auto source = git::open_folder(named.template_folder);
  for (const git::Entry& entry : source->entries()) {
    if (entry.kind != git::Entry::Kind::kFile) continue;
    git::Content content = source->read(entry);
    if (!content.problem.empty()) {
      throw Error(fmt::format("cannot read {} of the template: {}", entry.path, content.problem));
    }
    inputs.template_files.push_back(
        outside_file(entry.path, Language::kUnknown, content.bytes, Details::kLineDigests));
  }
  if (inputs.template_files.empty()) {
    throw Error(fmt::format("the template {} has no files", named.template_folder));
  }
  return inputs;
}

std::string digest_of(const ConformInputs& inputs) {
  const analyze::conform::Inputs read = read_inputs(inputs);
  std::string digests = read.design ? hex_digest(read.design->path) + read.design->blob : "-";
  for (const File& file : read.template_files) digests += hex_digest(file.path) + file.blob;
  return hex_digest(digests);
}

}  // namespace assay::scan
