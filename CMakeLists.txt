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

include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/generated.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
add_library(assay_core STATIC ${library_sources} ${ASSAY_GENERATED_SOURCES})
target_include_directories(assay_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(assay_core PUBLIC ${ASSAY_LIBRARIES})

add_executable(assay src/cli/main.cpp)
target_link_libraries(assay PRIVATE assay_core)

if(ASSAY_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
