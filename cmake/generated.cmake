# Two sources are written at build time: the embedded data files, and the digests of the code.
set(generated_dir ${PROJECT_BINARY_DIR}/generated)

# Entries are NAME=FILE; reports/assets.cmake adds the browser libraries.
set(ASSAY_RESOURCES)
file(GLOB_RECURSE resource_names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} queries/* reports/*)
foreach(name IN LISTS resource_names)
  list(APPEND ASSAY_RESOURCES "${name}=${PROJECT_SOURCE_DIR}/${name}")
endforeach()
include(${PROJECT_SOURCE_DIR}/reports/assets.cmake)
list(SORT ASSAY_RESOURCES)

# The assembler's .incbin keeps the compile instant whatever the size of the files.
set(resource_files)
set(resource_assembly "")
set(resource_declarations "")
set(resource_entries "")
set(number 0)
foreach(entry IN LISTS ASSAY_RESOURCES)
  string(REGEX MATCH "^([^=]+)=(.+)$" matched "${entry}")
  set(label assay_resource_${number})
  list(APPEND resource_files "${CMAKE_MATCH_2}")
  string(APPEND resource_assembly "${label}: .incbin \"${CMAKE_MATCH_2}\"\n${label}_end:\n")
  string(APPEND resource_declarations "extern \"C\" const char ${label}[], ${label}_end[];\n")
  string(APPEND resource_entries "      {\"${CMAKE_MATCH_1}\", {${label}, ${label}_end}},\n")
  math(EXPR number "${number} + 1")
endforeach()
configure_file(cmake/resources.cpp.in ${generated_dir}/resources.cpp @ONLY)
set_source_files_properties(${generated_dir}/resources.cpp PROPERTIES OBJECT_DEPENDS "${resource_files}")

# Digests of the sources stand in for version numbers that someone would have to remember to raise.
file(GLOB_RECURSE digested_files CONFIGURE_DEPENDS src/*.h src/*.cpp queries/*)
add_custom_command(
  OUTPUT ${generated_dir}/build_info.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${generated_dir}/build_info.cpp -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  DEPENDS ${digested_files} ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  VERBATIM)

set(ASSAY_GENERATED_SOURCES ${generated_dir}/resources.cpp ${generated_dir}/build_info.cpp)
