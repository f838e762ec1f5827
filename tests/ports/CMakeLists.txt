# scripts/ports makes the other builds and then runs these tests, which no plain `ctest` does.
set(ports ${PROJECT_BINARY_DIR}/ports)

# The code that macOS runs in place of Linux's own, linked on Linux.
add_executable(oitc_off_linux EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/compiler/cli/main.c)
target_link_libraries(oitc_off_linux PRIVATE oitc_system_off_linux oitc_command)

function(write_wrapper path command)
    file(CONFIGURE OUTPUT ${path} CONTENT "#!/bin/sh\nexec ${command} \"$@\"\n")
    file(CHMOD ${path} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

set(program_off_linux $<TARGET_FILE:oitc_off_linux>)
set(program_windows ${ports}/oitc-under-wine)
write_wrapper(${program_windows} "wine '${ports}/unpacked/windows/bin/oitc.exe'")
# Optimising the WebAssembly would be most of the CPU time of these short runs.
set(program_wasm ${ports}/oitc-under-node)
write_wrapper(${program_wasm} "node --liftoff-only '${ports}/unpacked/package/node/command.js'")

add_custom_target(ports_tests DEPENDS oitc_off_linux)
foreach(name same_bytes windows)
    oitc_test_program(ports_${name} ${name}.c ../cli/project.c PROGRAMS oitc)
    target_include_directories(ports_${name} PRIVATE ../cli)
    target_compile_definitions(ports_${name} PRIVATE PORTS_FOLDER="${ports}")
    set_target_properties(ports_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()

# Runs each test program with the port's command in place of Linux's.
function(add_port_tests port)
    foreach(program IN LISTS ARGN)
        add_test(NAME ${port}:${program} CONFIGURATIONS ports COMMAND ${program})
        set_tests_properties(${port}:${program} PROPERTIES LABELS ports
                             ENVIRONMENT "OITC_PORT=${port};OITC_PORT_PROGRAM=${program_${port}}")
        add_dependencies(ports_tests ${program})
    endforeach()
endfunction()

set(for_all cli_batch cli_faults cli_limits cli_watch)
add_port_tests(windows ${for_all} cli_incremental ports_same_bytes ports_windows)
add_port_tests(wasm ${for_all} cli_incremental ports_same_bytes)
add_port_tests(off_linux ${for_all})

add_test(NAME wasm:package CONFIGURATIONS ports
         COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/package.test.js)
set_tests_properties(wasm:package PROPERTIES LABELS ports
                     ENVIRONMENT OITC_BUILD=${PROJECT_BINARY_DIR})

# Never built: it gives clang-tidy and editors the flags of a file that only emcc compiles.
add_library(npm_sources OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/npm/compile.c)
target_link_libraries(npm_sources PRIVATE oitc_internals)
