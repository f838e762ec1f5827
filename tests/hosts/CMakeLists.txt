add_library(plain_gl STATIC plain_gl.c)
target_include_directories(plain_gl PUBLIC .)
target_link_libraries(plain_gl PUBLIC render_fixture)
foreach(name adopt effects further newer own_program)
    oitc_add_test(hosts_${name} ${name}_test.c LIBRARIES plain_gl oit_adopt oit_wrap)
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/sdl2 sdl2)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/gl45 gl45)
set_target_properties(before after gl45_before gl45_after
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(ALLEGRO REQUIRED IMPORTED_TARGET allegro-5 allegro_primitives-5 gl)
add_executable(allegro_panes ${PROJECT_SOURCE_DIR}/examples/allegro/panes.c)
set_target_properties(allegro_panes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(allegro_panes PRIVATE PkgConfig::ALLEGRO oit_adopt oit_wrap oit_runtime)

add_library(example_picture STATIC example_picture.c)
target_link_libraries(example_picture PUBLIC render_fixture)
oitc_add_test(hosts_examples examples_test.c LIBRARIES example_picture
              PROGRAMS before after allegro_panes gl45_before gl45_after)
oitc_test_program(judge_example judge_example.c LIBRARIES example_picture)
