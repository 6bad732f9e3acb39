#include "resolve/names/lookup.h"

#include "resolve/includes/include_graph.h"
#include "support/text.h"

namespace assay::resolve {

IncludeReach::IncludeReach(const IncludeGraph& graph)
    : graph_(graph), is_seen_(graph.includes.size()) {}

bool IncludeReach::reaches(FileId from, FileId target) {
  if (queue_.empty() || queue_.front() != from) {
    for (const FileId file : queue_) is_seen_[file] = false;
    queue_.clear();
    expanded_ = 0;
    visit(from);
  }
  while (!is_seen_[target] && expanded_ < queue_.size()) {
    for (const IncludeEdge& edge : graph_.includes[queue_[expanded_++]]) visit(edge.target);
  }
  return is_seen_[target];
}

void IncludeReach::visit(FileId file) {
  if (is_seen_[file]) return;
  is_seen_[file] = true;
  queue_.push_back(file);
}

std::vector<FileId> parsed_files(const Tree& tree) {
  std::vector<FileId> files;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (tree.files[id].facts.cpp && tree.files[id].facts.marks) files.push_back(id);
  }
  return files;
}

std::string_view outer_scope(std::string_view qualified_name) {
  const size_t end = qualified_name.rfind("::");
  return qualified_name.substr(0, end == std::string_view::npos ? 0 : end);
}

CodeVocabulary::CodeVocabulary(const config::Config& config, std::string_view key) {
  for (const std::string& word : config["code"][key].strings()) words_.insert(to_lower(word));
}

std::string CodeVocabulary::find_in(std::string_view text) const {
  const std::vector<std::string> words = name_words(text);
  for (size_t i = 0; i < words.size(); ++i) {
    // "OpenCL" is cut in two.
    if (i + 1 < words.size() && words_.contains(words[i] + words[i + 1])) {
      return words[i] + words[i + 1];
    }
    if (words_.contains(words[i])) return words[i];
  }
  return {};
}

}  // namespace assay::resolve
