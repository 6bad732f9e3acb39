# All that the build and the test suite need, from conda-forge and without root.
name: assay
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cereal
  - clangdev
  - cli11
  - cmake
  - cmark-gfm
  - cxx-compiler
  - fmt
  - git
  - gmock
  - gtest
  - libboost-headers
  - libgit2
  - libgumbo
  - libsqlite
  - libzip
  - lz4-c
  - mimalloc
  - ninja
  - nlohmann_json
  - nodejs
  - pkg-config
  - re2
  - simdjson
  - tomlplusplus
  - tsl_robin_map
  - utfcpp
  - xxhash
  - yaml-cpp
  - zlib
