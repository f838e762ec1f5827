pkg_check_modules(VIEWER_GL REQUIRED IMPORTED_TARGET GLOBAL egl glesv2)
pkg_check_modules(VIEWER_SCENE REQUIRED IMPORTED_TARGET GLOBAL cglm assimp)
pkg_check_modules(VIEWER_WINDOW REQUIRED IMPORTED_TARGET GLOBAL sdl2)

add_library(oitc_headless STATIC headless.c)
target_include_directories(oitc_headless PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(oitc_headless PUBLIC PkgConfig::VIEWER_GL)

# Scenes and models, with no GL.
file(GLOB scene_sources CONFIGURE_DEPENDS scene/*.c)
add_library(oitc_scene STATIC ${scene_sources})
target_include_directories(oitc_scene PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(oitc_scene PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(oitc_scene PUBLIC oitc_common PkgConfig::VIEWER_SCENE m)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB builtin_files CONFIGURE_DEPENDS builtin/*)
oitc_embed(${CMAKE_CURRENT_BINARY_DIR}/builtin_files.h FILES ${builtin_files})

file(GLOB viewer_sources CONFIGURE_DEPENDS world/*.c draw/*.c output/*.c window/*.c)
add_library(oitc_viewer STATIC complain.c settings.c ${viewer_sources}
            ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.h)
target_include_directories(oitc_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(oitc_viewer PUBLIC
    oitc_scene liboitc oitc_headless oitc_writing oit_runtime oit_ramp PkgConfig::VIEWER_WINDOW)

add_executable(oitc-view main.c)
target_link_libraries(oitc-view PRIVATE oitc_viewer)
