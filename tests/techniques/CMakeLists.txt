# The runtime and oit.json, with one more technique.
oitc_add_techniques(extra ${OITC_TECHNIQUE_FOLDERS} ${CMAKE_CURRENT_SOURCE_DIR}/veil)

# This runtime comes first, so the fixture's calls go to it.
oitc_add_test(techniques_extra extra_test.c ${CMAKE_CURRENT_BINARY_DIR}/oit.c LIBRARIES render_fixture)
add_dependencies(techniques_extra extra_runtime)

add_executable(print_tables print_tables.c)
target_link_libraries(print_tables PRIVATE extra_techniques oitc_internals)
add_custom_command(OUTPUT oit.json COMMAND print_tables oit.json DEPENDS print_tables VERBATIM)
add_custom_target(extra_tables ALL DEPENDS oit.json)

# The same, with the runtime compiled as C++.
file(CONFIGURE OUTPUT oit.cpp CONTENT "#include \"oit.c\"\n")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/oit.cpp PROPERTIES
                            COMPILE_OPTIONS "-Wno-pedantic;-Wno-extra" OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/oit.c)
oitc_add_test(techniques_as_cpp extra_test.c ${CMAKE_CURRENT_BINARY_DIR}/oit.cpp LIBRARIES render_fixture)
add_dependencies(techniques_as_cpp extra_runtime)
