# Builds the HTML page, complete but for its data, and adds it to ASSAY_RESOURCES.
find_file(D3_SCRIPT d3.min.js PATHS /usr/share/nodejs/d3/dist REQUIRED)
find_file(DAGRE_SCRIPT dagre.min.js PATHS /usr/share/nodejs/dagre/dist REQUIRED)
find_file(D3_LICENSE copyright PATHS /usr/share/doc/node-d3 NO_DEFAULT_PATH REQUIRED)
find_file(DAGRE_LICENSE copyright PATHS /usr/share/doc/node-dagre-layout NO_DEFAULT_PATH REQUIRED)

set(reports_dir ${PROJECT_SOURCE_DIR}/reports)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${reports_dir}/js/* ${reports_dir}/css/*)
add_custom_command(
  OUTPUT ${generated_dir}/page.html
  COMMAND
    ${CMAKE_COMMAND} -DOUTPUT=${generated_dir}/page.html -DD3_SCRIPT=${D3_SCRIPT}
    -DDAGRE_SCRIPT=${DAGRE_SCRIPT} -DD3_LICENSE=${D3_LICENSE} -DDAGRE_LICENSE=${DAGRE_LICENSE} -P
    ${reports_dir}/bundle.cmake
  DEPENDS ${page_sources} ${reports_dir}/bundle.cmake ${reports_dir}/page.html.in ${D3_SCRIPT}
          ${DAGRE_SCRIPT}
  VERBATIM)

list(FILTER ASSAY_RESOURCES EXCLUDE REGEX "^reports/(js/|css/|[^/]+=)")
list(APPEND ASSAY_RESOURCES "reports/page.html=${generated_dir}/page.html")
