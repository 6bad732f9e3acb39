#pragma once

#include <string>
#include <vector>

namespace assay {

/// What a file of git's or of a package manager's lists.
struct Manifest {
  struct Package {
    int line = 0;
    std::string name;  ///< For Conan the whole reference, as in "name/1.2@user/channel".
    std::string version;
    bool is_exact = false;  ///< Otherwise the version is the least one accepted.

    void serialize(auto& archive) { archive(line, name, version, is_exact); }
  };
  struct Submodule {
    int line = 1;
    std::string path;
    std::string url;
    std::string branch;

    void serialize(auto& archive) { archive(line, path, url, branch); }
  };
  /// A commit and a version that one JSON object gives side by side.
  struct Release {
    std::string commit;
    std::string version;

    void serialize(auto& archive) { archive(commit, version); }
  };
  struct Output {
    int line = 0;
    std::string path;  ///< From the file's folder.

    void serialize(auto& archive) { archive(line, path); }
  };

  std::vector<Package> packages;
  std::string baseline;  ///< The commit of vcpkg's registry.
  std::vector<Submodule> submodules;
  std::vector<Release> releases;
  /// What a Bazel rule writes, or the single files that git is told to ignore.
  std::vector<Output> outputs;

  void serialize(auto& archive) { archive(packages, baseline, submodules, releases, outputs); }
};

}  // namespace assay
