# Run with -P. Writes the constants that src/support/build_info.h declares.
function(digest result)
  list(TRANSFORM ARGN PREPEND "${ROOT}/" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files ${patterns})
  set(hashes "")
  foreach(file IN LISTS files)
    file(MD5 "${file}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(MD5 hash "${hashes}")
  string(SUBSTRING ${hash} 0 16 hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()

digest(extractor src/support/* src/model/* src/config/setting.* src/extract/* src/store/archives.h
       src/store/packing.* src/store/syntax_codec.*)
digest(engine src/* queries/*)
file(
  WRITE "${OUTPUT}"
  "#include \"support/build_info.h\"\n"
  "const char* const assay::kVersion = \"${VERSION}\";\n"
  "const char* const assay::kExtractorDigest = \"${extractor}\";\n"
  "const char* const assay::kEngineDigest = \"${engine}\";\n")
