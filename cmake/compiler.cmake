# Designated initialisers leave out the fields whose defaults are right, so that warning is off.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside std::string that cannot happen (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Clang 19 takes libstdc++ 12's std::stable_sort for the caller's use of a deprecated function.
  add_compile_options(-Wno-deprecated-declarations)
endif()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(ASSAY_SANITIZERS)
  add_compile_options(-fsanitize=${ASSAY_SANITIZERS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ASSAY_SANITIZERS})
endif()
if(ASSAY_BUILD_FUZZER)
  # Tracing comparisons of numbers takes a quarter of the time, and the inputs are text.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Most of a file's compile time goes to standard templates that its neighbours need too. The price:
# names in unnamed namespaces must differ within a folder.
#
# With UNITS, folders are dealt out to that many units in turn. Those that meet in one are then from
# different stages, and so from different namespaces.
function(assay_compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" UNITS SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ASSAY_UNITY} UNITY_BUILD_MODE GROUP)
  set(folders "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    if(arg_UNITS)
      list(APPEND folders ${group})
      list(REMOVE_DUPLICATES folders)
      list(FIND folders ${group} position)
      math(EXPR group "${position} % ${arg_UNITS} + 1")
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
