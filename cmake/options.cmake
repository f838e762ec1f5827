# The build's switches, and the flags that oitc shares with the libraries that it builds.

find_package(PkgConfig QUIET) # for the viewer and the tests
set(viewer_by_default OFF)
if(PROJECT_IS_TOP_LEVEL)
    if(PKG_CONFIG_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        pkg_check_modules(viewer_libraries QUIET egl glesv2 sdl2 cglm assimp)
    endif()
    if(viewer_libraries_FOUND)
        set(viewer_by_default ON)
    endif()
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

option(OITC_VIEWER "Build oitc-view (needs EGL, GLES, SDL2, cglm and Assimp)" ${viewer_by_default})
option(OITC_TESTS "Build the tests (needs the viewer and Check)" OFF)
option(OITC_BENCHMARKS "Build the benchmarks with the tests" ON)
option(OITC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(OITC_SANITIZE "Build under AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(OITC_FUZZ "Link the fuzz targets to libFuzzer (needs clang; sanitizes too)" OFF)
option(OITC_WERROR "Treat warnings as errors" OFF)

if(OITC_TESTS AND NOT OITC_VIEWER)
    message(FATAL_ERROR "The tests draw with the viewer's libraries: run scripts/test to get them.")
endif()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
    # SPIRV-Cross throws and Lua jumps. By default each would go through JavaScript.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions> -sSUPPORT_LONGJMP=wasm)
    add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
elseif(MINGW)
    add_link_options(-static) # so that no DLL of the compiler's need go with the program
endif()
