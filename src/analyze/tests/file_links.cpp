#include "analyze/tests/file_links.h"

#include <algorithm>

#include "analyze/registrations/registrations.h"
#include "model/cpp_structure.h"
#include "model/python_module.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {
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
    if (!is_test_word(word) && !targets.is_filler(word)) core += word;
  }
  return core;
}

/// Takes the last part off a name whose parts are joined by dots or colons.
std::string_view take_last_part(std::string_view& name) {
  const auto is_joint = [](char c) { return c == '.' || c == ':'; };
  const auto joint = std::find_if(name.rbegin(), name.rend(), is_joint);
  const std::string_view part(joint.base(), name.end());
  name = {name.begin(), std::find_if_not(joint, name.rend(), is_joint).base()};
  return part;
}

}  // namespace

std::vector<Word> words_of(const Linker& linker, FileId file) {
  const SyntaxFacts& facts = linker.tree.files[file].facts;
  std::vector<Word> words;
  if (const Uses* uses = linker.uses_of(file)) {
    std::vector<bool> is_seen(uses->text_count());
    for (const Use& use : uses->all) {
      const uint32_t text = use.kind == Use::Kind::kString ? use.value : use.name;
      if (use.kind == Use::Kind::kNumber || text == 0 || is_seen[text]) continue;
      is_seen[text] = true;
      std::string_view name = uses->text(text);
      words.push_back({take_last_part(name), use.line});
      // A call of a static method names its class too.
      const std::string_view owner = take_last_part(name);
      if (!owner.empty() && is_upper(owner[0])) words.push_back({owner, use.line});
    }
  }
  if (facts.python) {
    for (const std::string& name : facts.python->foreign_attributes) words.push_back({name, 1});
  } else if (facts.cpp && (!facts.cpp_tests || facts.cpp_tests->uses.all.empty())) {
    for (const std::string_view word : split(facts.cpp->identifiers, ' '))
      words.push_back({word, 1});
  }
  return words;
}

FileLinks::FileLinks(Linker& linker, Anchors& anchors) : linker_(linker), anchors_(anchors) {
  for (size_t i = 0; const Registration& registration : linker.context.registrations->all) {
    const TargetId target = linker.targets.of_registration(i++);
    const File& file = linker.tree.files[registration.file];
    if (file.role != Role::kSource) continue;
    note(by_subject_[linker.subjects[registration.file]], target);
    if (const std::string core = core_of(file.path, linker.targets); !core.empty()) {
      note(by_core_[core], target);
    }
    for (auto folder = parent_folder(file.path); !folder.empty(); folder = parent_folder(folder)) {
      note(by_folder_[folder], target);
    }
  }
}

void FileLinks::link_once(TargetId target, LinkKind kind, Witness witness, int line) {
  witness.line = line;
  if (!anchors_.is_linked_from(witness.file, target)) anchors_.add({target, kind}, witness);
}

void FileLinks::add(const Witness& file, bool has_tests, std::span<const Word> words) {
  if (linker_.targets.registered_count() == 0) return;
  std::vector<std::pair<LinkKind, TargetId>> links;
  for (const Body& body : linker_.bodies_of(file.file)) {
    // The top level of a file with no tests holds lists of names, not uses of them.
    if (body.owner < 0 && !has_tests) continue;
    for (const Link& link : body.links) {
      if (link.target >= linker_.targets.registered_count()) continue;
      if (link.kind != LinkKind::kMention) links.emplace_back(link.kind, link.target);
    }
  }
  std::ranges::sort(links);
  for (const auto& [kind, target] : links) link_once(target, kind, file, 1);
  link_path(file);
  const Witness passing = has_tests ? file : Witness{file.file};
  for (const Word& word : words) {
    for (const Link& link : linker_.targets.spelled_like(fold_name(word.text))) {
      link_once(link.target, LinkKind::kMention, passing, word.line);
    }
  }
}

void FileLinks::link_path(const Witness& file) {
  const std::string& path = linker_.tree.files[file.file].path;
  const auto link_place = [&](const auto& places, std::string_view place, LinkKind kind) {
    const std::vector<TargetId>* found = places.find(place);
    if (found == nullptr || found->size() > kMostNamesOfPlace) return;
    for (const TargetId target : *found) link_once(target, kind, file, 1);
  };
  link_place(by_subject_, linker_.subjects[file.file], LinkKind::kPath);
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    if (subject_of(folder).empty()) link_place(by_folder_, parent_folder(folder), LinkKind::kPath);
  }
  const std::vector<std::string> words = name_words(stem(path));
  const auto is_telling = [&](const std::string& word) {
    return !is_test_word(word) && !linker_.targets.is_filler(word);
  };
  const auto first_telling = std::ranges::find_if(words, is_telling);
  const auto telling_end = std::find_if(words.rbegin(), words.rend(), is_telling).base();
  for (auto first = words.begin(); first != words.end(); ++first) {
    std::string name;
    std::string core;
    for (auto last = first; last != words.end() && last - first < kMostWordsInName; ++last) {
      name += *last;
      if (is_telling(*last)) core += *last;
      const bool is_whole = first <= first_telling && last + 1 >= telling_end;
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

}  // namespace assay::analyze::tests
