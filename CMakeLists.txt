cmake_minimum_required(VERSION 3.22)

# The runtime ships alone, so its header is where the version is written.
file(STRINGS runtime/oit.h version_line REGEX "^#define OIT_VERSION \"")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/oit.h)

# C++ is enabled only for glslang and SPIRV-Cross.
project(oitc VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Material compiler for order-independent transparency on GLES 3 and WebGL2")

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/libraries.cmake)
include(cmake/warnings.cmake)

add_subdirectory(runtime)
add_subdirectory(compiler)
add_subdirectory(compiler/cli)
if(EMSCRIPTEN)
    add_subdirectory(npm)
    return()
endif()
if(OITC_VIEWER)
    add_subdirectory(viewer)
endif()

include(cmake/exports.cmake)
if(OITC_INSTALL)
    include(cmake/install.cmake)
endif()
if(OITC_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
