add_library(compiler_fixture STATIC fixture.c)
target_include_directories(compiler_fixture PUBLIC .)
target_link_libraries(compiler_fixture PUBLIC test_support oitc_internals)

foreach(name header preprocessor diagnostics limits output library newer_alpha foreign)
    oitc_add_test(compiler_${name} ${name}_test.c LIBRARIES compiler_fixture)
endforeach()

pkg_check_modules(compiler_test_gl REQUIRED IMPORTED_TARGET glesv2)
oitc_add_test(compiler_drivers drivers_test.c
    LIBRARIES compiler_fixture oitc_headless PkgConfig::compiler_test_gl)
