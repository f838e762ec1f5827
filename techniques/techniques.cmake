# oitc_add_techniques(PREFIX FOLDER...)
#
# Makes, from these folders of techniques, in the current binary folder:
#   PREFIX_techniques  their rows, as an object library for the compiler
#   PREFIX_runtime     the runtime with them, built from the one oit.c that users get
#
# A folder NAME holds NAME.c, which defines oit_NAME_technique, and its GLSL, which that file gets
# from embedded_NAME.h. In these names, a `-` is a `_`. A folder comes after those it builds on.
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

set(OITC_TECHNIQUE_FOLDERS sorted weighted weighted-half sliced sliced-half exact CACHE INTERNAL "")
list(TRANSFORM OITC_TECHNIQUE_FOLDERS PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
set(OITC_TECHNIQUE_FOLDERS ${OITC_TECHNIQUE_FOLDERS} CACHE INTERNAL "")

function(oitc_runtime_library name)
    add_library(${name} STATIC ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime>)
endfunction()

function(oitc_add_techniques prefix)
    set(techniques ${PROJECT_SOURCE_DIR}/techniques)
    set(runtime ${PROJECT_SOURCE_DIR}/runtime)
    set(generated ${CMAKE_CURRENT_BINARY_DIR})
    set(row_sources ${techniques}/catalog.c ${generated}/technique_list.c)
    set(parts ${techniques}/values.h ${techniques}/tuning.h ${techniques}/model.h)
    set(declarations "")
    set(entries "")
    set(patterns ${techniques}/common ${ARGN})
    list(TRANSFORM patterns APPEND /*.glsl)
    file(GLOB all_templates CONFIGURE_DEPENDS ${patterns})

    foreach(folder ${techniques}/common ${ARGN})
        cmake_path(GET folder FILENAME name)
        string(MAKE_C_IDENTIFIER ${name} id)
        file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
        file(GLOB templates CONFIGURE_DEPENDS ${folder}/*.glsl)
        # The compiler's shader files are for people to read; the runtime's text is for drivers.
        if(templates)
            oitc_embed(${generated}/embedded_${id}.h GLSL FILES ${templates})
            oitc_embed(${generated}/tight/embedded_${id}.h GLSL FILES ${templates}
                       TIGHT_WITH ${all_templates})
            list(APPEND row_sources ${generated}/embedded_${id}.h)
            list(APPEND headers ${generated}/tight/embedded_${id}.h)
        endif()
        list(APPEND row_sources ${folder}/${id}.c)
        if(name STREQUAL "common")
            list(APPEND parts ${headers} ${folder}/${id}.c)
            continue()
        endif()
        # `oitc --techniques` cuts out what stands between such lines.
        set(opening "/* Only for ${name}: */\n")
        set(closing "/* End of ${name}. */\n")
        file(CONFIGURE OUTPUT ${id}.opening CONTENT "${opening}")
        file(CONFIGURE OUTPUT ${id}.closing CONTENT "${closing}")
        list(APPEND parts ${generated}/${id}.opening ${headers} ${folder}/${id}.c
                          ${generated}/${id}.closing)
        string(APPEND declarations
               "${opening}OIT_INTERNAL_DATA const oit_technique_row oit_${id}_technique;\n${closing}")
        string(APPEND entries "${opening}    &oit_${id}_technique,\n${closing}")
    endforeach()
    file(CONFIGURE OUTPUT technique_list.c CONTENT "#include \"model.h\"\n\n${declarations}
OIT_INTERNAL const oit_technique_row *const oit_techniques[OIT_MOST_TECHNIQUES + 1] = {\n${entries}};\n")

    add_library(${prefix}_techniques OBJECT ${row_sources})
    set_target_properties(${prefix}_techniques PROPERTIES C_STANDARD 99 POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${prefix}_techniques PUBLIC ${techniques} ${runtime} PRIVATE ${generated})

    file(GLOB sources CONFIGURE_DEPENDS ${runtime}/plan/*.c ${runtime}/gl/*.c ${runtime}/core/*.c)
    oitc_embed(${generated}/embedded_probe.h GLSL
               FILES ${runtime}/core/probe_vertex.glsl ${runtime}/core/probe_fragment.glsl)
    list(APPEND parts ${generated}/technique_list.c ${techniques}/catalog.c
         ${runtime}/plan/passes.h ${runtime}/plan/plan.h
         ${runtime}/gl/enums.h ${runtime}/gl/functions.h ${runtime}/gl/gl.h
         ${runtime}/core/internal.h ${generated}/embedded_probe.h ${sources})
    add_custom_command(
        OUTPUT ${generated}/oit.c
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated}/oit.c "-DFILES=${parts}"
                -P ${runtime}/amalgamate.cmake
        DEPENDS ${parts} ${runtime}/amalgamate.cmake
        VERBATIM)
    oitc_runtime_library(${prefix}_runtime ${generated}/oit.c)
endfunction()
