cmake_minimum_required(VERSION 3.25)
project(
  assay
  VERSION 0.1.0
  DESCRIPTION "Static engineering audit of large C++ frameworks"
  LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(ASSAY_BUILD_TESTS "Build the test suite" ON)
option(ASSAY_UNITY "Compile each folder's sources as one unit, which is several times faster" ON)
set(ASSAY_UNITS 18 CACHE STRING "Units that the folders are dealt out to; 0 gives each its own")
set(ASSAY_SANITIZERS "" CACHE STRING "For -fsanitize, such as address,undefined or thread")
option(ASSAY_BUILD_FUZZER "Build tests/fuzz with libFuzzer; needs Clang" OFF)

include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/generated.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli/main|api/assay)\\.cpp$")
add_library(assay_core STATIC ${library_sources} ${ASSAY_GENERATED_SOURCES})
target_include_directories(assay_core PUBLIC include src ${generated_dir})
add_dependencies(assay_core assay_tables)
target_link_libraries(assay_core PUBLIC ${ASSAY_LIBRARIES})
assay_compile_by_folder(assay_core UNITS ${ASSAY_UNITS} SOURCES ${library_sources})
target_precompile_headers(assay_core PRIVATE cmake/precompiled.h)

add_executable(assay src/cli/main.cpp)
if(NOT ASSAY_SANITIZERS)
  # A scan makes tens of millions of small allocations. The library leaves this choice to its user.
  target_link_libraries(assay PRIVATE ${MIMALLOC_LIBRARY})
  target_include_directories(assay SYSTEM PRIVATE ${MIMALLOC_INCLUDE_DIR})
  target_compile_definitions(assay PRIVATE ASSAY_HAS_MIMALLOC)
endif()
target_link_libraries(assay PRIVATE assay_core)

# Shared, so that a user needs none of the development packages; only include/assay/ is exported.
add_library(assay_library SHARED src/api/assay.cpp)
target_link_libraries(assay_library PRIVATE assay_core)
target_compile_features(assay_library PUBLIC cxx_std_17)
target_include_directories(assay_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(assay_library PROPERTIES OUTPUT_NAME assay EXPORT_NAME assay
                                               VERSION ${PROJECT_VERSION} SOVERSION 0)

include(cmake/install.cmake)

if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
