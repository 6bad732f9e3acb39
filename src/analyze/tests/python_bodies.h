#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analyze/tests/bodies.h"
#include "model/python_module.h"
#include "resolve/python/python_index.h"

namespace assay::analyze::tests {

/// Resolves the uses of Python bodies, and the methods of their classes.
class PythonBodies {
 public:
  explicit PythonBodies(Linker& linker)
      : linker_(linker), modules_(linker.tree.files.size()), has_members_(modules_.size()) {}

  void read(Body& body);
  void read_file(FileId file);
  const Lineage& lineage(Body& type);
  /// The method of the first of the classes that has one of this name, or null.
  Body* find_method(std::span<Body* const> classes, std::string_view name);
  /// The functions and classes directly in a symbol: the last of each name.
  std::span<const Body::Member> members(const Body& owner);
  const PythonModule& module_of(FileId file) const {
    return *linker_.tree.files[file].facts.python;
  }

 private:
  struct Name {
    const Meaning* meaning = nullptr;
    Body* target = nullptr;
    bool is_resolved = false;
  };
  /// What is needed while a file's bodies are read.
  struct Module {
    std::vector<Name> names;  ///< By text.
    NameMap<resolve::PythonTarget> heads;
    std::vector<std::string_view> inner;  ///< The names that depend on the scope, sorted.
    std::vector<Body::Member> methods;    ///< Of all its classes, sorted by name.
  };

  void read(Body& body, std::span<const Use> uses);
  void link_members(FileId file);
  Module& prepare(FileId file);
  Body* resolve(const Body& body, const Use& use, Module& module);
  Body* look_up(FileId file, int scope, std::string_view name);
  void read_name(Body& body, const Use& use, Module& module);
  void link_operator_call(Body& body, std::string_view name);
  void follow_by_name(Body& body, std::string_view name, Devices needed, Module& module);

  Linker& linker_;
  std::vector<std::unique_ptr<Module>> modules_;  ///< By file.
  std::vector<bool> has_members_;                 ///< By file.
  std::deque<Lineage> lineages_;
  /// What ".a.b" leads to from a module: most files ask the same of the same few.
  std::unordered_map<FileId, NameMap<Body*>> exports_;
  int depth_ = 0;
};

}  // namespace assay::analyze::tests
