# The sanitizers see nothing of what runs in a browser.
if(OITC_SANITIZE OR OITC_FUZZ)
    return()
endif()

find_program(EMCC emcc REQUIRED)
find_program(NODE node REQUIRED)
find_file(CHECK_HEADER check.h REQUIRED)
find_file(CHECK_INTEGERS_HEADER check_stdint.h REQUIRED)
find_file(IMAGE_WRITE_HEADER stb_image_write.h PATH_SUFFIXES stb REQUIRED)

set(root ${PROJECT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
# Only these of the system's headers may reach Emscripten.
file(COPY ${CHECK_HEADER} ${CHECK_INTEGERS_HEADER} ${IMAGE_WRITE_HEADER} DESTINATION ${built}/include)
# runtime/ comes before the emitted copies of its headers, which may not yet have been made anew.
set(folders ${built}/include ${root}/runtime ${built}/oitc ${root}/compiler/include ${root}/viewer
    ${root}/tests/support ${root}/tests/render ${root}/tests/hosts ${root}/examples/sdl2)
list(TRANSFORM folders PREPEND -I)

# wasm_object(LIST SOURCE [FLAG...]) compiles a file, and adds the object to a list.
function(wasm_object list source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM name)
    set(object ${built}/${list}_${name}.o)
    add_custom_command(OUTPUT ${object}
        COMMAND ${EMCC} -O1 -D_GNU_SOURCE ${folders} ${ARGN} -MD -MF ${object}.d -c -x c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${object}.d VERBATIM)
    set(${list} ${${list}} ${object} PARENT_SCOPE)
endfunction()

add_custom_command(OUTPUT oitc/oit.c oitc/oit.json oitc/pane.h
    COMMAND oitc --quiet ${root}/examples/sdl2/pane.mat -o ${built}/oitc
    COMMAND ${CMAKE_COMMAND} -E touch oitc/oit.c oitc/oit.json oitc/pane.h
    DEPENDS oitc ${root}/examples/sdl2/pane.mat ${root}/examples/sdl2/pane.vert ${root}/examples/sdl2/pane.frag
    VERBATIM)
wasm_object(runtime ${built}/oitc/oit.c)

# The render tests themselves, with Check, EGL and the compiler replaced.
set(page_sources wasm/remote_compiler.c wasm/runner.c wasm/scene_bridge.c wasm/webgl_headless.c)
foreach(source ${page_sources} wasm/transfer.c ../hosts/plain_gl.c ../render/fixture.c ../render/oracle.c
        ../render/scenes.c ../render/spy.c ../support/files.c ../support/random.c ../support/text.c
        ${root}/runtime/oit_adopt.c ${root}/runtime/oit_wrap.c)
    wasm_object(tests ${source})
endforeach()
wasm_object(tests ${built}/include/stb_image_write.h -DSTB_IMAGE_WRITE_IMPLEMENTATION)
set(exports _malloc,_free,_choose_test,_describe_scene,_scene_rmse)
foreach(suite render/accuracy render/blending render/devices render/distance render/hosts
        render/manners render/materials render/order render/samples render/separator render/tint
        hosts/adopt browser/webgl browser/corpus)
    cmake_path(GET suite FILENAME name)
    wasm_object(tests ../${suite}_test.c -Dadd_tests=suite_${name}
        -DNAME_ROW=page_name_row -include ${CMAKE_CURRENT_SOURCE_DIR}/wasm/page.h)
    string(APPEND exports ,_suite_${name})
endforeach()
set(webgl -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web)
add_custom_command(OUTPUT tests.js tests.wasm
    COMMAND ${EMCC} ${tests} ${runtime} ${webgl} -sMODULARIZE -sEXPORT_ES6 -sEXPORTED_FUNCTIONS=${exports}
            -sEXPORTED_RUNTIME_METHODS=ccall,FS --js-library ${CMAKE_CURRENT_SOURCE_DIR}/wasm/library.js
            --no-entry -o tests.js
    DEPENDS ${tests} ${runtime} wasm/library.js VERBATIM)

set(example ${root}/examples/sdl2)
foreach(source ${example}/after.c ${example}/engine.c ${root}/examples/emscripten/window.c)
    wasm_object(panes ${source})
endforeach()
add_custom_command(OUTPUT ${built}/panes_after.o APPEND DEPENDS ${built}/oitc/pane.h)
add_custom_command(OUTPUT panes.js panes.wasm
    COMMAND ${EMCC} ${panes} ${runtime} ${webgl} -o panes.js
            --embed-file ${example}/pane.vert@pane.vert --embed-file ${example}/pane.frag@pane.frag
    DEPENDS ${panes} ${runtime} VERBATIM)

add_custom_target(browser_pages ALL DEPENDS tests.js panes.js)
oitc_test_program(describe wasm/describe.c wasm/transfer.c LIBRARIES liboitc)
oitc_test_program(corpus corpus_test.c LIBRARIES render_fixture plain_gl oit_adopt oit_wrap)
add_dependencies(browser_pages describe corpus judge_example extra_tables)

# Never built: it gives clang-tidy and editors the flags of the files that only emcc compiles.
add_library(browser_sources OBJECT EXCLUDE_FROM_ALL ${page_sources} webgl_test.c
    ${root}/examples/emscripten/window.c)
target_link_libraries(browser_sources PRIVATE render_fixture)
target_include_directories(browser_sources PRIVATE ${example})
execute_process(COMMAND em-config CACHE OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_options(browser_sources PRIVATE -idirafter${emscripten}/sysroot/include)

file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME browser_${name} COMMAND ${NODE} ${script})
    set_tests_properties(browser_${name} PROPERTIES LABELS external ENVIRONMENT OITC_BUILD=${PROJECT_BINARY_DIR})
endforeach()
add_test(NAME browser_three_oldest COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/three.test.js)
set_tests_properties(browser_three_oldest PROPERTIES LABELS external
    ENVIRONMENT "OITC_BUILD=${PROJECT_BINARY_DIR};OITC_THREE=three-oldest")
