add_library(oitc_writing STATIC writing.c)
target_compile_definitions(oitc_writing PRIVATE _GNU_SOURCE)
target_link_libraries(oitc_writing PUBLIC oitc_common)

add_executable(oitc
    build.c claims.c depfile.c fingerprint.c folder.c job.c leftovers.c main.c marks.c name_keys.c
    neighbours.c options.c paths.c pool.c printer.c reading.c record.c sources.c stamp.c tasks.c
    watch.c worker_limits.c)
target_compile_definitions(oitc PRIVATE _GNU_SOURCE)
target_link_libraries(oitc PRIVATE oitc_writing oitc_internals)
