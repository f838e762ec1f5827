add_library(oitc_writing STATIC writing.c)
target_link_libraries(oitc_writing PUBLIC oitc_common)

add_library(oitc_command STATIC
    arguments.c build.c claims.c depfile.c fingerprint.c folder.c job.c leftovers.c marks.c
    name_keys.c neighbours.c options.c pool.c printer.c reading.c record.c request.c sources.c
    stamp.c tasks.c watch.c worker_limits.c)
target_link_libraries(oitc_command PUBLIC oitc_writing oitc_internals)

add_executable(oitc main.c)
target_link_libraries(oitc PRIVATE oitc_command)

# glslang recurses, and the limits on input are made for the stack that Linux and macOS give.
math(EXPR stack_bytes "8 << 20")
set(windows ${PROJECT_SOURCE_DIR}/compiler/system/windows)
if(MSVC)
    target_sources(oitc PRIVATE ${windows}/oitc.manifest)
    target_link_options(oitc PRIVATE /STACK:${stack_bytes} setargv.obj)
elseif(WIN32)
    target_sources(oitc PRIVATE ${windows}/oitc.rc)
    target_link_options(oitc PRIVATE LINKER:--stack,${stack_bytes})
elseif(EMSCRIPTEN)
    target_link_options(oitc PRIVATE -sTOTAL_STACK=${stack_bytes})
endif()
