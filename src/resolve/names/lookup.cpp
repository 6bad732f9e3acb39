#include "resolve/names/lookup.h"

#include <bitset>

#include "resolve/includes/include_graph.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr size_t kSketchSize = 1U << 16U;

/// Cheaper than a hash, and rules out nearly every name that is not wanted.
size_t sketch(std::string_view name) {
  const auto at = [&](size_t i) { return size_t{static_cast<unsigned char>(name[i])}; };
  return (name.size() * 7919 + at(0) * 631 + at(name.size() / 2) * 61 + at(name.size() - 1)) %
         kSketchSize;
}

}  // namespace

Reach::Reach(const IncludeGraph& graph, bool is_forwards)
    : graph_(graph), is_forwards_(is_forwards), is_seen_(graph.includes.size()) {}

bool Reach::reaches(FileId from, FileId target) {
  if (queue_.empty() || queue_.front() != from) {
    for (const FileId file : queue_) is_seen_[file] = false;
    queue_.clear();
    expanded_ = 0;
    visit(from);
  }
  while (!is_seen_[target] && expanded_ < queue_.size()) {
    const FileId file = queue_[expanded_++];
    if (is_forwards_) {
      for (const IncludeEdge& edge : graph_.includes[file]) visit(edge.target);
    } else {
      for (const FileId includer : graph_.included_by[file]) visit(includer);
    }
  }
  return is_seen_[target];
}

void Reach::visit(FileId file) {
  if (is_seen_[file]) return;
  is_seen_[file] = true;
  queue_.push_back(file);
}

void find_mentions(const Tree& tree, Mentions& mentions) {
  std::bitset<kSketchSize> wanted;
  for (const auto& [name, files] : mentions) {
    if (!name.empty()) wanted.set(sketch(name));
  }
  for (const FileId id : parsed_files(tree)) {
    for (const std::string_view name : split(tree.files[id].facts.cpp->identifiers, ' ')) {
      if (name.empty() || !wanted[sketch(name)]) continue;
      if (const auto entry = mentions.find(name); entry != mentions.end()) {
        entry->second.push_back(id);
      }
    }
  }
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
