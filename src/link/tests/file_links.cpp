#include "link/tests/file_links.h"

#include <algorithm>

#include "link/registrations/registrations.h"
#include "model/cpp_structure.h"
#include "model/cpp_tests.h"
#include "model/python_module.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::link::tests {
namespace {

/// A test's name or folder says little of any one of more names than this.
constexpr size_t kMostNamesOfPlace = 6;
constexpr int kMostWordsInName = 8;

void note(std::vector<TargetId>& targets, TargetId target) {
  if (targets.size() <= kMostNamesOfPlace && std::ranges::count(targets, target) == 0) {
    targets.push_back(target);
  }
}

/// A file's folded stem without the words that only say what sort of file it is.
std::string core_of(std::string_view path, const Targets& targets) {
  std::string core;
  for (const std::string& word : name_words(stem(path))) {
    if (!subject_of(word).empty() && !targets.is_filler(word)) core += fold_name(word);
  }
  return core;
}

int count_owners(const SyntaxFacts& facts) {
  if (facts.python) return static_cast<int>(facts.python->symbols.size());
  return static_cast<int>(facts.cpp->symbols.size() + facts.cpp_tests->bodies.size());
}

}  // namespace

void for_each_word(const Linker& linker, FileId file,
                   const std::function<void(std::string_view, int)>& visit) {
  if (const Uses* uses = linker.uses_of(file)) {
    std::vector<bool> is_seen(uses->text_count());
    for (const Use& use : uses->all) {
      const uint32_t text = use.kind == Use::Kind::kString ? use.value : use.name;
      if (use.kind == Use::Kind::kNumber || is_seen[text]) continue;
      is_seen[text] = true;
      const std::string_view name = uses->text(text);
      const size_t last = name.find_last_of(".:") + 1;
      visit(name.substr(last), use.line);
      // A call of a static method names its class too.
      const size_t end = name.substr(0, last).find_last_not_of(".:") + 1;
      const size_t start = name.substr(0, end).find_last_of(".:") + 1;
      if (start < end && is_upper(name[start])) visit(name.substr(start, end - start), use.line);
    }
    if (const auto& module = linker.tree.files[file].facts.python) {
      for (const std::string& name : module->foreign_attributes) visit(name, 1);
    }
    if (!uses->all.empty()) return;
  }
  if (const auto& structure = linker.tree.files[file].facts.cpp) {
    for (const std::string_view word : split(structure->identifiers, ' ')) visit(word, 1);
  }
}

FileLinks::FileLinks(Linker& linker, Anchors& anchors) : linker_(linker), anchors_(anchors) {
  if (!linker.context.registrations) return;
  for (size_t i = 0; const Registration& registration : linker.context.registrations->all) {
    const TargetId target = linker.targets.of_registration(i++);
    const File& file = linker.tree.files[registration.file];
    if (file.role != Role::kSource) continue;
    note(by_subject_[subject_of(file.path)], target);
    note(by_core_[core_of(file.path, linker.targets)], target);
    for (auto folder = parent_folder(file.path); !folder.empty(); folder = parent_folder(folder)) {
      note(by_folder_[std::string(folder)], target);
    }
  }
  by_core_.erase("");
  for (auto* places : {&by_subject_, &by_core_, &by_folder_}) {
    std::erase_if(*places, [](auto& place) { return place.second.size() > kMostNamesOfPlace; });
  }
}

void FileLinks::link_once(TargetId target, LinkKind kind, Witness witness, int line) {
  witness.line = line;
  if (!anchors_.is_linked_from(witness.file, target)) anchors_.add({target, kind}, witness);
}

void FileLinks::add(const Witness& file, bool has_tests) {
  if (linker_.targets.registered_count() == 0) return;
  std::vector<std::pair<LinkKind, TargetId>> links;
  const SyntaxFacts& facts = linker_.tree.files[file.file].facts;
  for (int owner = -1; linker_.uses_of(file.file) && owner < count_owners(facts); ++owner) {
    const auto body = linker_.bodies.find(key_of(file.file, owner));
    // The top level of a file with no tests holds lists of names, not uses of them.
    if (body == linker_.bodies.end() || (owner < 0 && !has_tests)) continue;
    for (const Link& link : body->second.links) {
      if (link.target >= linker_.targets.registered_count()) continue;
      if (link.kind != LinkKind::kMention) links.emplace_back(link.kind, link.target);
    }
  }
  std::ranges::sort(links);
  for (const auto& [kind, target] : links) link_once(target, kind, file, 1);
  link_path(file);
  const Witness passing = has_tests ? file : Witness{file.file};
  for_each_word(linker_, file.file, [&](std::string_view word, int line) {
    for (const Link& link : linker_.targets.spelled_like(fold_name(word))) {
      link_once(link.target, LinkKind::kMention, passing, line);
    }
  });
}

void FileLinks::link_path(const Witness& file) {
  const std::string& path = linker_.tree.files[file.file].path;
  const auto link_place = [&](const auto& places, std::string_view place, LinkKind kind) {
    const auto found = places.find(place);
    if (found == places.end()) return;
    for (const TargetId target : found->second) link_once(target, kind, file, 1);
  };
  link_place(by_subject_, subject_of(path), LinkKind::kPath);
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    if (subject_of(folder).empty()) link_place(by_folder_, parent_folder(folder), LinkKind::kPath);
  }
  const std::vector<std::string> words = name_words(stem(path));
  const auto is_filler = [&](const std::string& word) {
    return subject_of(word).empty() || linker_.targets.is_filler(word);
  };
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string name;
    std::string core;
    for (auto last = first; last != words.end() && last - first < kMostWordsInName; ++last) {
      name += fold_name(*last);
      if (!is_filler(*last)) core += fold_name(*last);
      const bool is_whole = std::all_of(words.begin(), first, is_filler) &&
                            std::all_of(last + 1, words.end(), is_filler);
      for (const Link& link : linker_.targets.spelled_like(name)) {
        link_once(link.target, is_whole ? LinkKind::kPath : LinkKind::kMention, file, 1);
      }
      for (const Link& link : linker_.targets.spelled_like(core)) {
        link_once(link.target, LinkKind::kMention, file, 1);
      }
    }
  }
  link_place(by_core_, core_of(path, linker_.targets), LinkKind::kMention);
}

}  // namespace assay::link::tests
