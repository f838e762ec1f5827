oitc_test_program(bench_ports main.c PROGRAMS oitc)
target_compile_definitions(bench_ports PRIVATE PORTS_FOLDER="${PROJECT_BINARY_DIR}/ports")
