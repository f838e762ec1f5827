# A user's project. The tests copy it far from the checkout.
cmake_minimum_required(VERSION 3.16)
project(game C)

if(OITC_URL)
    include(FetchContent)
    FetchContent_Declare(oitc GIT_REPOSITORY ${OITC_URL} GIT_TAG main)
    FetchContent_MakeAvailable(oitc)
else()
    find_package(oitc REQUIRED)
endif()

add_executable(game game.c)
oitc_add_materials(game art/window.mat INCLUDE_DIRECTORIES shaders DEFINES SCALE=1.0
                   PARTS adopt census ramp TECHNIQUES weighted)
oitc_add_materials(game more TARGETS es300 gl330)

add_executable(editor editor.c)
target_link_libraries(editor PRIVATE oitc::liboitc oitc::runtime)
