pkg_check_modules(translate_gl REQUIRED IMPORTED_TARGET glesv2)
add_library(translate_fixture STATIC canvas.c languages.c stages.c)
target_link_libraries(translate_fixture
    PUBLIC compiler_fixture oitc_headless oit_wrap PkgConfig::translate_gl)

oitc_add_test(translate_differential differential_test.c random_program.c random_expression.c
    LIBRARIES translate_fixture)
oitc_add_test(translate_meaning meaning_test.c LIBRARIES translate_fixture)
oitc_add_test(translate_interface interface_test.c
    LIBRARIES oit_adopt translate_fixture oit_runtime)
oitc_add_test(translate_piglit piglit_test.c piglit.c LIBRARIES translate_fixture oit_runtime)
oitc_add_test(translate_newer newer_test.c LIBRARIES translate_fixture)
oitc_add_test(translate_effects effects_test.c LIBRARIES translate_fixture oit_runtime)
