# oitc_embed(HEADER [GLSL] [TIGHT_WITH file...] FILES file...)
#
# Makes HEADER at build time. For each file it holds `static const char embedded_NAME[]`, ending in
# a NUL, where NAME is the file's name as a C identifier (keys.glsl gives embedded_keys_glsl).
# GLSL drops comments and indentation, turns the lanes that techniques/values.h names into x, y, z
# and w, and writes string literals, of which C99 promises no more than 4095 bytes. With TIGHT_WITH,
# which lists all the GLSL that is compiled together, the text is made small; see tighten.cmake.
if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(oitc_embed header)
        cmake_parse_arguments(PARSE_ARGV 1 embed "GLSL" "" "FILES;TIGHT_WITH")
        set(values ${PROJECT_SOURCE_DIR}/techniques/values.h)
        set(paths "")
        foreach(file IN LISTS embed_FILES)
            get_filename_component(path "${file}" ABSOLUTE)
            list(APPEND paths "${path}")
        endforeach()
        add_custom_command(
            OUTPUT "${header}"
            COMMAND "${CMAKE_COMMAND}" "-DHEADER=${header}" "-DGLSL=${embed_GLSL}"
                    "-DTIGHT_WITH=${embed_TIGHT_WITH}" "-DVALUES=${values}" "-DFILES=${paths}"
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS ${paths} ${values} ${embed_TIGHT_WITH} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tighten.cmake
                    "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            VERBATIM)
    endfunction()
    return()
endif()

cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/tighten.cmake)

function(resolve_lanes variable)
    set(text "${${variable}}")
    set(letters x y z w)
    file(READ "${VALUES}" values)
    string(REGEX MATCHALL " VALUE\\([^)]*" rows "${values}")
    foreach(row IN LISTS rows)
        string(REGEX MATCHALL "[a-z][A-Za-z0-9_]*" lanes "${row}")
        list(POP_FRONT lanes name)
        foreach(lane letter IN ZIP_LISTS lanes letters)
            string(REGEX REPLACE "(oit_${name}\\.)${lane}([^a-z0-9_])" "\\1${letter}\\2" text "${text}")
        endforeach()
    endforeach()
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(read_glsl path variable)
    file(READ "${path}" text)
    resolve_lanes(text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(STRIP "${text}" text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(all_text "")
foreach(path IN LISTS TIGHT_WITH)
    read_glsl("${path}" text)
    string(APPEND all_text "\n${text}")
endforeach()
if(TIGHT_WITH)
    choose_short_names("${all_text}")
endif()

set(output "")
foreach(path IN LISTS FILES)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "embedded_${name}" name)
    if(GLSL)
        read_glsl("${path}" text)
        if(TIGHT_WITH)
            tighten(text)
        endif()
        string(REPLACE "\n" "\\n\"\n    \"" text "${text}")
        string(APPEND output "static const char ${name}[] =\n    \"${text}\\n\";\n")
    else()
        file(READ "${path}" bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
        # On Windows, CMake itself writes CRLF into the files that it makes.
        string(REPLACE "'\\x0d','\\x0a'," "'\\x0a'," bytes "${bytes}")
        string(APPEND output "static const char ${name}[] = {${bytes}0};\n")
    endif()
endforeach()
file(WRITE "${HEADER}" "${output}")
