find_package(GTest 1.12 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp harness/*.cpp)
add_executable(assay_tests ${test_sources} ${PROJECT_SOURCE_DIR}/src/api/assay.cpp)
if(ASSAY_UNITS)
  assay_compile_by_folder(assay_tests SOURCES ${test_sources})
endif()
target_include_directories(assay_tests PRIVATE .)
target_link_libraries(assay_tests PRIVATE assay_core GTest::gmock GTest::gtest_main)
# The tests spend their time in the library; optimising them only slows the build.
target_compile_options(assay_tests PRIVATE -O0)
target_precompile_headers(assay_tests PRIVATE ../cmake/precompiled.h <gmock/gmock.h>)
set_source_files_properties(
  harness/locations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
  "ASSAY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ASSAY_BINARY=\"$<TARGET_FILE:assay>\"")
add_dependencies(assay_tests assay)

include(GoogleTest)
gtest_discover_tests(assay_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

if(ASSAY_BUILD_FUZZER)
  add_executable(assay_fuzzer fuzz/fuzz_target.cpp)
  target_link_libraries(assay_fuzzer PRIVATE assay_core)
  target_link_options(assay_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
