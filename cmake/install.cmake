# cmake --install, and the .deb or the zip that cpack makes of it. The installed tree may be moved.

install(TARGETS oitc EXPORT oitc-program)
install(TARGETS oitc_shared oit_runtime EXPORT oitc-libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET oitc-view)
    install(TARGETS oitc-view)
endif()
install(FILES compiler/include/oitc.h runtime/oit.h TYPE INCLUDE)
install(DIRECTORY materials examples/rules DESTINATION ${CMAKE_INSTALL_DATADIR}/oitc
        PATTERN "*.c" EXCLUDE)
install(DIRECTORY docs TYPE DOC PATTERN "*.in" EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
oitc_install_licences(${CMAKE_INSTALL_DOCDIR}/licences)

configure_file(docs/oitc.1.in oitc.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/oitc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/oitc)
# A cross build, such as Emscripten's, has another pointer size and still runs this oitc.
write_basic_package_version_file(oitc-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT oitc-program NAMESPACE oitc:: DESTINATION ${package_folder})
install(EXPORT oitc-libraries NAMESPACE oitc:: DESTINATION ${package_folder})
install(FILES cmake/oitc-config.cmake cmake/oitc-materials.cmake
              ${PROJECT_BINARY_DIR}/oitc-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pkgconfig
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_BINDIR})
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
configure_file(cmake/oitc.pc.in oitc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/oitc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        set(CPACK_GENERATOR DEB)
    else()
        set(CPACK_GENERATOR ZIP)
        string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
    endif()
    set(CPACK_PACKAGE_CONTACT "The oitc contributors")
    set(CPACK_PACKAGE_DESCRIPTION "oitc classifies a material, wraps its GLSL for each pass, and emits
shaders with a small C runtime. oitc-view draws materials and scenes.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    if(TARGET oitc-view)
        # Loaded at run time, so no scan finds it; without it a machine with no GPU draws nothing.
        set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1-mesa-dri)
    endif()
    include(CPack)
endif()
