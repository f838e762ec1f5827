# What the command and the viewer share with the compiler: the system, memory, text, diagnostics,
# and the syntax of headers and parameters, which scenes use too. It calls no stage of the compiler.
file(GLOB common_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS base/*.c)
list(APPEND common_sources
    material/header.c material/value.c material/parameters.c material/texture.c glsl/types.c)
add_library(oitc_common STATIC ${common_sources})
target_compile_features(oitc_common PRIVATE c_std_11)
target_include_directories(oitc_common PUBLIC . include ../runtime)
target_link_libraries(oitc_common PUBLIC
    oitc_spirv_cross oitc_cjson oitc_lua oitc_xxhash oitc_stb oit_ramp)
add_subdirectory(system)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "^(cli|system)/")
list(REMOVE_ITEM sources ${common_sources})
add_library(liboitc STATIC ${sources})
set_target_properties(liboitc PROPERTIES OUTPUT_NAME oitc_static LINKER_LANGUAGE CXX)
target_compile_features(liboitc PRIVATE c_std_11)
target_include_directories(liboitc
    PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/../runtime>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(liboitc PRIVATE oitc_common oitc_glslang)
target_link_libraries(liboitc PRIVATE $<BUILD_INTERFACE:oit_techniques>)
target_sources(liboitc PRIVATE $<TARGET_OBJECTS:oit_techniques>)

# The compiler bakes ramps and counts texels with the code that engines get.
set(runtime ${PROJECT_SOURCE_DIR}/runtime)
target_sources(liboitc PRIVATE ${runtime}/oit_ramp.c ${runtime}/oit_census.c)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB optional_files CONFIGURE_DEPENDS ${runtime}/oit_*.[ch])
set(runtime_files ${runtime}/oit.h ${PROJECT_BINARY_DIR}/runtime/oit.c ${optional_files})
oitc_embed(${generated}/embedded_runtime.h FILES ${runtime_files})
oitc_embed(${generated}/embedded_stock.h GLSL FILES glsl/stock.vert)
set(rows "")
foreach(path IN LISTS runtime_files)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER embedded_${name} array)
    string(APPEND rows " {\"${name}\", {${array}, sizeof ${array} - 1}},")
endforeach()
file(CONFIGURE OUTPUT embedded_runtime_rows.h CONTENT "#define RUNTIME_FILE_ROWS${rows}\n")
target_sources(liboitc PRIVATE ${generated}/embedded_runtime.h ${generated}/embedded_stock.h)
target_include_directories(liboitc PRIVATE ${generated})
add_dependencies(liboitc oit_runtime)

# For the command, tests and fuzzers, which include the library's own headers.
add_library(oitc_internals INTERFACE)
target_include_directories(oitc_internals INTERFACE
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/techniques)
target_link_libraries(oitc_internals INTERFACE liboitc oitc_common)

add_subdirectory(gltf)
