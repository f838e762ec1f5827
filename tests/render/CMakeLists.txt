pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

add_library(render_fixture STATIC fixture.c oracle.c scenes.c spy.c stacks.c)
target_include_directories(render_fixture PUBLIC .)
target_link_libraries(render_fixture PUBLIC test_support oitc_headless liboitc oit_runtime PkgConfig::STB m)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    oitc_add_test(render_${name} ${source} LIBRARIES render_fixture)
endforeach()
target_compile_definitions(render_shipping_test PRIVATE RUNTIME_FILE="${PROJECT_BINARY_DIR}/runtime/oit.c")
set_tests_properties(render_shipping_test PROPERTIES LABELS external)
