// Where modules are: the part of PythonIndex that works on paths.

#include "resolve/python/python_index.h"

#include <algorithm>
#include <tuple>

#include "model/python_module.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// A name that more files than this have is too common to guess at.
constexpr size_t kMostCandidates = 64;

bool is_package_file(std::string_view path) { return stem(path) == "__init__"; }

std::string_view module_path(std::string_view path) {
  return is_package_file(path) ? parent_folder(path)
                               : path.substr(0, path.size() - extension(path).size());
}

/// The candidate that shares the longest start with `path`; source comes before tests in a tie.
std::optional<FileId> nearest(const Tree& tree, const std::vector<FileId>& candidates,
                              std::string_view path) {
  if (candidates.size() > kMostCandidates) return std::nullopt;
  return *std::ranges::max_element(candidates, {}, [&](FileId id) {
    const File& file = tree.files[id];
    return std::pair(shared_folders(path, file.path), file.role == Role::kSource);
  });
}

}  // namespace

PythonIndex::PythonIndex(const Tree& tree)
    : tree_(tree), bindings_(tree.files.size()), imported_(tree.files.size()) {
  std::vector<FileId> python;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (tree.files[id].facts.python) python.push_back(id);
  }
  for (const FileId id : python) add_file(id);
  for (const File& file : tree.files) {
    const std::string_view folder = parent_folder(file.path);
    if (!file.facts.python && modules_.contains(folder)) {
      unseen_modules_.insert(path_in(folder, stem(file.path)));
    }
  }
  for (const FileId id : python) {
    const File& file = tree.files[id];
    const std::string_view path = module_path(file.path);
    const bool is_top = !is_package(parent_folder(path));
    if (is_package_file(file.path) && is_top) {
      packages_[file_name(path)].push_back(id);
    } else if (is_top || file.role == Role::kTest) {
      loose_modules_[file_name(path)].push_back(id);
    }
  }
  for (const FileId id : python) locate_imports(id);
}

void PythonIndex::add_file(FileId file) {
  const std::string_view path = tree_.files[file].path;
  const PythonModule& module = *tree_.files[file].facts.python;
  PythonTarget& entry = modules_[std::string(module_path(path))];
  entry.exists = Existence::kYes;
  // A stub sorts after the module that it describes, and a package after a module of its name.
  if (!entry.file || path.ends_with("__init__.py")) entry.file = file;
  names_.insert(file_name(module_path(path)));
  for (auto folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    PythonTarget& package = modules_[std::string(folder)];
    if (!package.folder.empty()) break;
    package.exists = Existence::kYes;
    package.folder = folder;
  }

  std::vector<Binding>& bindings = bindings_[file];
  for (int i = 0; const PythonSymbol& symbol : module.symbols) {
    bindings.push_back({symbol.name, symbol.parent, i++, false});
    names_.insert(symbol.name);
    for (const std::string& parameter : symbol.parameters) names_.insert(parameter);
  }
  for (int i = 0; const PythonImport& import : module.imports) {
    bindings.push_back({import.bound_name(), import.scope, i++, true});
    names_.insert(import.bound_name());
  }
  // Among equals, the last definition comes first.
  std::ranges::sort(bindings, [](const Binding& a, const Binding& b) {
    if (a.scope != b.scope || a.name != b.name) return a < b;
    return std::tie(a.is_import, b.position) < std::tie(b.is_import, a.position);
  });
  for (const std::string& name : module.exports) names_.insert(name);
  for (const std::string& name : module.own_attributes) names_.insert(name);
  for (const std::string& name : module.foreign_attributes) {
    names_.insert(name);
    if (tree_.files[file].role != Role::kTest) patched_names_.insert(name);
  }
}

void PythonIndex::locate_imports(FileId file) {
  for (const PythonImport& import : tree_.files[file].facts.python->imports) {
    const PythonTarget module = locate(file, import.module);
    const bool binds_top = import.name.empty() && import.alias.empty();
    imported_[file].push_back(binds_top ? top_module(file, first_name(import.module)) : module);
  }
}

PythonTarget PythonIndex::module_in(std::string_view folder, std::string_view name) const {
  const auto found = modules_.find(path_in(folder, name));
  return found == modules_.end() ? PythonTarget{} : found->second;
}

/// An empty __init__.py in the folder that packages are installed from is a stray one.
bool PythonIndex::is_package(std::string_view folder) const {
  const std::optional<FileId> file = module_in({}, folder).file;
  if (!file || !bindings_[*file].empty()) return file.has_value();
  const auto holds = [&](std::string_view name) { return tree_.has_file(path_in(folder, name)); };
  return !is_one_of(file_name(folder), {"", "python", "src"}) && !holds("setup.py") &&
         !holds("setup.py.in") && !holds("pyproject.toml");
}

PythonTarget PythonIndex::top_module(FileId importer, std::string_view name) const {
  const File& file = tree_.files[importer];
  const std::string_view folder = parent_folder(file.path);
  // Scripts and tests run with their own folder on the path; the modules of a package do not.
  const bool is_script = file.role == Role::kTest || !is_package(folder);
  if (const PythonTarget sibling = module_in(folder, name);
      is_script && sibling.file && sibling.file != importer) {
    return sibling;
  }
  for (const auto* places : {&packages_, &loose_modules_}) {
    const auto found = places->find(name);
    if (found == places->end() || (places == &loose_modules_ && !is_script)) continue;
    const auto best = nearest(tree_, found->second, file.path);
    // A loose module is reached through sys.path, which only its own kind of file extends.
    if (best && best != importer &&
        (places == &packages_ || tree_.files[*best].role == file.role)) {
      return module_in({}, module_path(tree_.files[*best].path));
    }
  }
  return module_in({}, name);
}

PythonTarget PythonIndex::locate(FileId importer, std::string_view module) {
  const size_t dots = std::min(module.find_first_not_of('.'), module.size());
  const std::vector<std::string_view> parts = split(module.substr(dots), '.');
  PythonTarget found;
  if (dots == 0) {
    found = top_module(importer, parts[0]);
  } else {
    std::string_view folder = tree_.files[importer].path;
    for (size_t i = 0; i < dots; ++i) folder = parent_folder(folder);
    found = parts[0].empty() ? module_in({}, folder) : module_in(folder, parts[0]);
    if (found.exists != Existence::kYes) unseen_modules_.insert(path_in(folder, parts[0]));
  }
  for (size_t i = 1; i < parts.size(); ++i) {
    const std::string_view folder = found.folder;
    if (folder.empty()) return {};
    found = module_in(folder, parts[i]);
    if (found.exists != Existence::kYes && tree_.files[importer].role == Role::kSource) {
      unseen_modules_.insert(path_in(folder, parts[i]));
    }
  }
  return found;
}

std::optional<FileId> PythonIndex::imported_file(FileId file, const PythonImport& import) const {
  PythonTarget found = imported_[file][&import - tree_.files[file].facts.python->imports.data()];
  std::string_view rest = import.name;
  if (import.name.empty() && import.alias.empty()) {
    rest = std::string_view(import.module).substr(first_name(import.module).size());
  }
  for (const std::string_view part : split(rest, '.')) {
    if (part.empty()) continue;
    const PythonTarget inner =
        found.folder.empty() ? PythonTarget{} : module_in(found.folder, part);
    if (inner.exists == Existence::kYes || import.name.empty()) found = inner;
  }
  return found.file;
}

}  // namespace assay::resolve
