cmake_minimum_required(VERSION 3.21)
project(gl45_panes C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(DESKTOP REQUIRED IMPORTED_TARGET sdl2 gl)
if(NOT TARGET oitc::oitc)
    find_package(oitc REQUIRED)
endif()

foreach(version before after)
    add_executable(gl45_${version} ${version}.c renderer.c)
    target_link_libraries(gl45_${version} PRIVATE PkgConfig::DESKTOP)
endforeach()
oitc_add_materials(gl45_after glass.mat TARGETS gl450)
