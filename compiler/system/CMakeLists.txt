# All that differs between systems. The headers here are the interface, and each folder is for some:
#   uv       every system that has libuv
#   posix    Linux and macOS; its threads.c also serves WebAssembly
#   linux    quicker ways than uv/ has, in files of the same names
#   windows
#   wasm     which leaves most of the work to the JavaScript in npm/
set(with_libuv uv/files.c uv/process.c uv/watch.c uv/workers.c)
set(replaced_on_linux launch.c limits.c program.c status.c)
list(TRANSFORM replaced_on_linux PREPEND uv/ OUTPUT_VARIABLE off_linux)
list(TRANSFORM replaced_on_linux PREPEND linux/ OUTPUT_VARIABLE on_linux)

if(EMSCRIPTEN)
    set(sources wasm/host.c posix/threads.c)
elseif(WIN32)
    set(sources ${with_libuv} ${off_linux} windows/process.c windows/threads.c)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(sources ${with_libuv} ${on_linux} posix/process.c posix/threads.c)
else()
    set(sources ${with_libuv} ${off_linux} posix/process.c posix/threads.c)
endif()

add_library(oitc_system OBJECT common.c ${sources})
target_include_directories(oitc_system PUBLIC ..)
if(NOT WIN32)
    target_compile_definitions(oitc_system PUBLIC _GNU_SOURCE _DARWIN_C_SOURCE)
endif()
if(NOT EMSCRIPTEN)
    target_link_libraries(oitc_system PUBLIC oitc_uv Threads::Threads)
    target_link_libraries(oitc_common PRIVATE oitc_uv Threads::Threads)
endif()
target_sources(oitc_common PRIVATE $<TARGET_OBJECTS:oitc_system>)

if(OITC_TESTS)
    # What macOS runs, for the tests to link in place of Linux's own.
    add_library(oitc_system_off_linux OBJECT EXCLUDE_FROM_ALL ${off_linux})
    # Never built: these give clang-tidy and editors the flags of the other systems' files.
    add_library(oitc_system_wasm OBJECT EXCLUDE_FROM_ALL wasm/host.c)
    add_library(oitc_system_windows OBJECT EXCLUDE_FROM_ALL windows/process.c windows/threads.c)
    target_compile_options(oitc_system_windows PRIVATE --target=x86_64-w64-mingw32)
    target_include_directories(oitc_system_windows PRIVATE ..)
    target_link_libraries(oitc_system_off_linux PRIVATE oitc_system)
    target_link_libraries(oitc_system_wasm PRIVATE oitc_system)
endif()
