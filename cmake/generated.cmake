# Written at build time: the embedded data files, the digests of the code, and the tables' rows.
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
# Link-time optimisation, which some distributions turn on, would part the labels from their uses.
set_source_files_properties(${generated_dir}/resources.cpp PROPERTIES
                            OBJECT_DEPENDS "${resource_files}" COMPILE_OPTIONS -fno-lto)

# Digests of the sources stand in for version numbers that someone would have to remember to raise.
file(GLOB_RECURSE digested_files CONFIGURE_DEPENDS src/*.h src/*.cpp queries/*)
add_custom_command(
  OUTPUT ${generated_dir}/build_info.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${generated_dir}/build_info.cpp -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  DEPENDS ${digested_files} ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake
  VERBATIM)

set(ASSAY_GENERATED_SOURCES ${generated_dir}/resources.cpp ${generated_dir}/build_info.cpp)

# A struct for each table's rows, as tables/TOPIC.h.
add_executable(derive_rows tools/derive_rows.cpp src/store/table_spec.cpp src/support/text.cpp)
target_include_directories(derive_rows PRIVATE include src)
target_link_libraries(derive_rows PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::re2 PkgConfig::xxhash)
target_compile_options(derive_rows PRIVATE -O0)
file(GLOB schema_files CONFIGURE_DEPENDS queries/schema/*.sql)
list(TRANSFORM schema_files REPLACE ".*/[0-9]+_(.*)\\.sql" "${generated_dir}/tables/\\1.h" OUTPUT_VARIABLE row_headers)
file(MAKE_DIRECTORY ${generated_dir}/tables)
add_custom_command(
  OUTPUT ${generated_dir}/tables/stamp
  BYPRODUCTS ${row_headers}
  COMMAND derive_rows ${generated_dir}/tables ${schema_files}
  COMMAND ${CMAKE_COMMAND} -E touch ${generated_dir}/tables/stamp
  DEPENDS derive_rows ${schema_files}
  VERBATIM)
add_custom_target(assay_tables DEPENDS ${generated_dir}/tables/stamp)
