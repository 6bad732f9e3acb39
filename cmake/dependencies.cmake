# Every library comes from the system; scripts/packages.txt names the Debian packages, and
# environment.yml those of conda-forge.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(cereal 1.3 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(tsl-robin-map 1.0 REQUIRED)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2>=1.5)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.40)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm>=0.29)
pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo>=0.10)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp>=0.7)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(lz4 REQUIRED IMPORTED_TARGET liblz4>=1.9)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib>=1.2)
find_library(CMARK_EXTENSIONS_LIBRARY cmark-gfm-extensions REQUIRED)
find_library(SIMDJSON_LIBRARY simdjson REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
find_path(MIMALLOC_INCLUDE_DIR mimalloc.h REQUIRED)
# Part of glibc; but where GNU libiconv is installed beside the others, its header comes first.
find_library(ICONV_LIBRARY iconv)

# Some releases of cmark-gfm include a config.h, only for C's bool, that they do not install.
file(STRINGS ${cmark_INCLUDEDIR}/cmark-gfm-core-extensions.h lacks_config REGEX "include \"config\\.h")
if(lacks_config)
  file(CONFIGURE OUTPUT cmark/config.h CONTENT "")
  target_include_directories(PkgConfig::cmark INTERFACE ${PROJECT_BINARY_DIR}/cmark)
endif()

find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS /usr/lib/llvm-19/include REQUIRED)
find_library(LIBCLANG_LIBRARY NAMES clang-19 clang NAMES_PER_DIR HINTS /usr/lib/llvm-19/lib REQUIRED)
add_library(libclang UNKNOWN IMPORTED)
set_target_properties(libclang PROPERTIES IMPORTED_LOCATION ${LIBCLANG_LIBRARY}
                                          INTERFACE_INCLUDE_DIRECTORIES ${LIBCLANG_INCLUDE_DIR})

set(ASSAY_LIBRARIES
    Threads::Threads
    Boost::headers
    CLI11::CLI11
    cereal::cereal
    fmt::fmt
    nlohmann_json::nlohmann_json
    PkgConfig::sqlite
    tomlplusplus::tomlplusplus
    tsl::robin_map
    PkgConfig::yaml
    PkgConfig::git2
    PkgConfig::re2
    ${CMARK_EXTENSIONS_LIBRARY}
    PkgConfig::cmark
    PkgConfig::gumbo
    PkgConfig::xxhash
    PkgConfig::lz4
    PkgConfig::zlib
    ${SIMDJSON_LIBRARY}
    ${ZIP_LIBRARY}
    $<$<BOOL:${ICONV_LIBRARY}>:${ICONV_LIBRARY}>
    libclang)

# Part of the stored format: cereal writes each length in four bytes and not eight.
add_compile_definitions(CEREAL_SIZE_TYPE=uint32_t)
