# The compiler's libraries, as the targets oitc_glslang, oitc_spirv_cross, oitc_cjson, oitc_lua,
# oitc_xxhash, oitc_stb and oitc_uv. Each is the installed one, or else is built from a pinned release.

option(OITC_FETCH "Download and build the libraries that are not installed" ON)
option(OITC_FETCH_ALL "Do so even for those that are" OFF)

include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Sets `source` to the release's folder, which FETCHCONTENT_SOURCE_DIR_<NAME> overrides.
function(oitc_fetch name url sha256)
    if(NOT OITC_FETCH)
        message(FATAL_ERROR "oitc needs ${name}. Install it, or pass -DOITC_FETCH=ON.")
    endif()
    message(STATUS "oitc: building ${name} from source")
    # With no such subfolder the release's own CMakeLists.txt is not read yet.
    FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR} PARENT_SCOPE)
    set_property(GLOBAL APPEND PROPERTY OITC_FETCHED ${name})
endfunction()

# Adds the fetched project, with these options on or off, and without its install rules.
function(oitc_add_project name)
    cmake_parse_arguments(PARSE_ARGV 1 options "" "" "WITH;WITHOUT")
    foreach(option IN LISTS options_WITH)
        set(${option} ON)
    endforeach()
    foreach(option IN LISTS options_WITHOUT ITEMS BUILD_SHARED_LIBS BUILD_TESTING)
        set(${option} OFF)
    endforeach()
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # option() heeds the lines above
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5) # CMake 4 refuses what asks for less
    if(NOT MSVC)
        string(APPEND CMAKE_CXX_FLAGS " -include cstdint") # which new compilers no longer imply
    endif()
    add_subdirectory(${source} ${PROJECT_BINARY_DIR}/libraries/${name} EXCLUDE_FROM_ALL)
endfunction()

# oitc_offer(NAME INCLUDE_FOLDER LIBRARY...) makes the target oitc_NAME.
function(oitc_offer name include_folder)
    add_library(oitc_${name} INTERFACE)
    target_include_directories(oitc_${name} SYSTEM INTERFACE ${include_folder})
    target_link_libraries(oitc_${name} INTERFACE ${ARGN})
endfunction()

# For a library that is plain C files, with no build of its own that we can use.
function(oitc_offer_sources name include_folder)
    add_library(oitc_${name}_objects STATIC EXCLUDE_FROM_ALL ${ARGN})
    target_include_directories(oitc_${name}_objects PRIVATE ${include_folder})
    oitc_offer(${name} ${include_folder} oitc_${name}_objects)
endfunction()

# Makes the target oitc_NAME if the library is installed.
function(oitc_find name)
    cmake_parse_arguments(PARSE_ARGV 1 find "" "HEADER" "FOLDERS;LIBRARIES")
    if(OITC_FETCH_ALL)
        return()
    endif()
    find_path(OITC_${name}_INCLUDE ${find_HEADER} PATH_SUFFIXES ${find_FOLDERS})
    find_library(OITC_${name}_LIBRARY NAMES ${find_LIBRARIES})
    if(OITC_${name}_INCLUDE AND OITC_${name}_LIBRARY)
        oitc_offer(${name} ${OITC_${name}_INCLUDE} ${OITC_${name}_LIBRARY})
    endif()
endfunction()

# For a library that is all in its header, and that many systems install only as one.
function(oitc_offer_header name header url sha256 implementation)
    if(NOT OITC_FETCH_ALL)
        find_path(OITC_${name}_INCLUDE ${header} PATH_SUFFIXES ${name})
        set(source ${OITC_${name}_INCLUDE})
    endif()
    if(OITC_FETCH_ALL OR NOT source)
        oitc_fetch(${name} ${url} ${sha256})
    endif()
    file(CONFIGURE OUTPUT libraries/${name}.c CONTENT "${implementation}")
    oitc_offer_sources(${name} ${source} ${PROJECT_BINARY_DIR}/libraries/${name}.c)
endfunction()

find_package(Threads) # glslang's package uses it without asking
if(NOT OITC_FETCH_ALL)
    find_package(glslang CONFIG QUIET)
endif()
if(TARGET glslang::glslang-default-resource-limits)
    oitc_offer(glslang "" glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
else()
    oitc_fetch(glslang https://github.com/KhronosGroup/glslang/archive/refs/tags/12.0.0.tar.gz
               7cb45842ec1d4b6ea775d624c3d2d8ba9450aa416b0482b0cc7e4fdd399c3d75)
    oitc_add_project(glslang WITH SKIP_GLSLANG_INSTALL
                     WITHOUT BUILD_EXTERNAL ENABLE_CTEST ENABLE_GLSLANG_BINARIES ENABLE_HLSL
                             ENABLE_OPT ENABLE_PCH ENABLE_SPVREMAPPER OVERRIDE_MSVCCRT)
    # glslang builds these only with its programs, which need Python.
    oitc_offer_sources(glslang ${source} ${source}/StandAlone/ResourceLimits.cpp
                       ${source}/StandAlone/resource_limits_c.cpp)
    target_link_libraries(oitc_glslang INTERFACE glslang SPIRV)
endif()

oitc_find(spirv_cross HEADER spirv_cross_c.h FOLDERS spirv_cross LIBRARIES spirv-cross-c-shared)
if(TARGET oitc_spirv_cross)
    target_include_directories(oitc_spirv_cross SYSTEM INTERFACE ${OITC_spirv_cross_INCLUDE}/..)
else()
    oitc_fetch(spirv_cross
               https://github.com/KhronosGroup/SPIRV-Cross/archive/refs/tags/sdk-1.3.239.0.tar.gz
               a1695022880e7ef3c2d407647f79876045dc2a3ed012753adc71ead5cc5178ba)
    set(unused CLI SHARED ENABLE_CPP ENABLE_HLSL ENABLE_MSL ENABLE_REFLECT ENABLE_TESTS ENABLE_UTIL)
    list(TRANSFORM unused PREPEND SPIRV_CROSS_)
    oitc_add_project(spirv_cross WITH SPIRV_CROSS_SKIP_INSTALL WITHOUT ${unused})
    # As they lie when installed.
    set(headers ${PROJECT_BINARY_DIR}/libraries/include)
    file(COPY ${source}/spirv.h ${source}/GLSL.std.450.h DESTINATION ${headers}/spirv_cross)
    oitc_offer(spirv_cross "${source};${headers}" spirv-cross-c)
endif()

oitc_find(cjson HEADER cJSON.h FOLDERS cjson LIBRARIES cjson)
if(NOT TARGET oitc_cjson)
    oitc_fetch(cjson https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.19.tar.gz
               7fa616e3046edfa7a28a32d5f9eacfd23f92900fe1f8ccd988c1662f30454562)
    oitc_offer_sources(cjson ${source} ${source}/cJSON.c)
    target_compile_definitions(oitc_cjson_objects PUBLIC CJSON_HIDE_SYMBOLS)
endif()

# Only names that give the version: a plain "lua" may be any.
oitc_find(lua HEADER lua.h FOLDERS lua5.4 lua54 lua-5.4 LIBRARIES lua5.4 lua54 lua-5.4)
if(NOT TARGET oitc_lua)
    oitc_fetch(lua https://www.lua.org/ftp/lua-5.4.8.tar.gz
               4f18ddae154e793e46eeab727c59ef1c0c0c2b744e7b94219710d76f530629ae)
    file(GLOB files ${source}/src/*.c)
    # Without its programs, and the parts that reach outside the sandbox.
    list(FILTER files EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
    oitc_offer_sources(lua ${source}/src ${files})
endif()

oitc_offer_header(xxhash xxhash.h https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
    3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c [[
#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>
]])

oitc_offer_header(stb stb_image.h
    https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
    c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503 [[
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
]])
if(NOT MSVC)
    target_compile_options(oitc_stb_objects PRIVATE -fwrapv) # on which its decoders rely
endif()

# As WebAssembly, oitc gets from JavaScript what libuv gives elsewhere.
if(NOT EMSCRIPTEN)
    oitc_find(uv HEADER uv.h LIBRARIES uv)
    if(NOT TARGET oitc_uv)
        oitc_fetch(uv https://github.com/libuv/libuv/archive/refs/tags/v1.44.2.tar.gz
                   e6e2ba8b4c349a4182a33370bb9be5e23c51b32efb9b9e209d0e8556b73a48da)
        oitc_add_project(uv)
        oitc_offer(uv ${source}/include uv_a)
    endif()
endif()

# The licences of the libraries that were built from source, which are linked into the program.
function(oitc_install_licences destination)
    get_property(names GLOBAL PROPERTY OITC_FETCHED)
    foreach(name IN LISTS names)
        FetchContent_GetProperties(${name} SOURCE_DIR source)
        # Lua's is at the end of its header.
        file(GLOB files ${source}/LICENSE ${source}/LICENSE.txt ${source}/src/lua.h)
        install(FILES ${files} DESTINATION ${destination}/${name})
    endforeach()
endfunction()
