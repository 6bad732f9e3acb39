include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/assay)
install(TARGETS assay)
install(TARGETS assay_library EXPORT assay INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/assay TYPE INCLUDE)
install(EXPORT assay NAMESPACE assay:: FILE assay-config.cmake DESTINATION ${package_dir})
# Every release keeps the interface of those before it.
write_basic_package_version_file(assay-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/assay-config-version.cmake DESTINATION ${package_dir})

install(FILES packaging/assay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/assay.bash RENAME assay
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/assay.zsh RENAME _assay
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES README.md README.zh.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The assay maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Clang's built-in headers, for --compile-commands.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libclang-common-19-dev)
set(CPACK_STRIP_FILES ON)
include(CPack)
