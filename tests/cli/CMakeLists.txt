pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

foreach(name usage depfile batch names ownership incremental faults limits watch)
    oitc_add_test(cli_${name} ${name}.c project.c PROGRAMS oitc)
endforeach()
oitc_add_test(cli_pruning pruning.c project.c PROGRAMS oitc LIBRARIES oitc_internals)
target_link_libraries(cli_incremental PRIVATE PkgConfig::STB)
