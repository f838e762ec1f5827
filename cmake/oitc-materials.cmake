# oitc_add_materials(TARGET FILE...
#     [OUTPUT_DIRECTORY dir] [TARGETS es300 gl330...] [TECHNIQUES name...] [RULES file...]
#     [INCLUDE_DIRECTORIES dir...] [DEFINES NAME[=VALUE]...] [PARTS adopt census ramp] [WERROR])
#
# Compiles the materials before TARGET, puts their headers on its include path, and compiles the
# runtime into it.

# Keeps in the list `variable` the files that no step has declared yet: only one may.
function(_oitc_keep_undeclared variable)
    get_property(declared GLOBAL PROPERTY OITC_BYPRODUCTS)
    set(files ${${variable}})
    if(declared)
        list(REMOVE_ITEM files ${declared})
    endif()
    set_property(GLOBAL APPEND PROPERTY OITC_BYPRODUCTS ${files})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Ninja must know each header that may change under it, but a material chooses its own name. So
# `list_file` is a copy of the stamp, which lists them, and a change to it configures again.
function(_oitc_list_headers variable target list_file stamp folder)
    # An installed oitc can tell them now, which spares the next build that second configuration.
    get_target_property(is_installed oitc::oitc IMPORTED)
    if(is_installed AND NOT ARGN MATCHES "\\$<")
        get_target_property(program oitc::oitc LOCATION)
        execute_process(COMMAND "${program}" ${ARGN} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET
                        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
        if(status EQUAL 0)
            # Without its stamp the step runs once more, and prints the warnings.
            file(RENAME "${stamp}" "${list_file}")
        endif()
    endif()
    if(NOT EXISTS "${list_file}")
        file(WRITE "${list_file}" "")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
    file(STRINGS "${list_file}" headers REGEX "^[^][;#]*\\.h$" ENCODING UTF-8)
    list(TRANSFORM headers PREPEND "${folder}/")
    set(${variable} ${headers} PARENT_SCOPE)

    # CMake cannot declare a file such as "Material #2.h", so then any source may be out of date.
    file(STRINGS "${list_file}" undeclarable REGEX "[][;#]" ENCODING UTF-8)
    if(undeclarable)
        get_target_property(sources ${target} SOURCES)
        set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS "${stamp}")
    endif()
endfunction()

# Adds the target `step`, which runs oitc with the remaining arguments.
function(_oitc_add_step target step folder runtime_files)
    set(state "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/oitc/${step}")
    set(arguments --quiet "--output=${folder}" "--stamp=${state}.stamp" ${ARGN})
    set(byproducts ${runtime_files})
    set(copy_list)
    if(CMAKE_GENERATOR MATCHES Ninja)
        _oitc_list_headers(headers ${target} "${state}.headers" "${state}.stamp" "${folder}"
                           ${arguments})
        list(APPEND byproducts ${headers})
        set(copy_list COMMAND "${CMAKE_COMMAND}" -E copy_if_different
                      "${state}.stamp" "${state}.headers")
    endif()
    _oitc_keep_undeclared(byproducts)
    set(options ${copy_list} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM
                BYPRODUCTS ${byproducts})

    # Ninja prints a line for each command, so it runs oitc only when the depfile says to. Other
    # tools run it every time, and it is silent when nothing is stale.
    if(CMAKE_GENERATOR MATCHES Ninja AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.20
       AND NOT "${state}${folder}" MATCHES "[|=]")
        add_custom_command(OUTPUT "${state}.stamp"
            COMMAND oitc::oitc "--depfile=${state}.d" ${arguments} ${options}
            DEPENDS oitc::oitc DEPFILE "${state}.d" COMMENT "Compiling ${step}")
        add_custom_target(${step} DEPENDS "${state}.stamp")
    else()
        add_custom_target(${step} COMMAND oitc::oitc ${arguments} ${options} "${state}.stamp")
    endif()
endfunction()

function(oitc_add_materials target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "WERROR" "OUTPUT_DIRECTORY"
                          "FILES;TARGETS;TECHNIQUES;RULES;INCLUDE_DIRECTORIES;DEFINES;PARTS")
    set(files ${arg_UNPARSED_ARGUMENTS} ${arg_FILES})
    if(NOT files)
        message(FATAL_ERROR "oitc_add_materials(${target}) names no material.")
    endif()

    # A target's calls share an include path, so they share a folder too: there oitc sees a clash.
    if(NOT arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY oitc/${target}_materials)
    endif()
    get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE
                           BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

    # A target has one runtime, so its first call chooses the techniques.
    get_property(earlier_steps TARGET ${target} PROPERTY OITC_STEPS)
    if(NOT earlier_steps)
        set_property(TARGET ${target} PROPERTY OITC_TECHNIQUES "${arg_TECHNIQUES}")
    endif()
    get_property(techniques TARGET ${target} PROPERTY OITC_TECHNIQUES)
    if(arg_TECHNIQUES AND NOT "${arg_TECHNIQUES}" STREQUAL "${techniques}")
        message(FATAL_ERROR "oitc_add_materials(${target}): give TECHNIQUES in the first call.")
    endif()

    list(TRANSFORM techniques PREPEND --techniques=)
    list(TRANSFORM arg_TARGETS PREPEND --target=)
    list(TRANSFORM arg_RULES PREPEND --rules=)
    list(TRANSFORM arg_INCLUDE_DIRECTORIES PREPEND --include=)
    list(TRANSFORM arg_DEFINES PREPEND --define=)
    set(flags ${techniques} ${arg_TARGETS} ${arg_RULES} ${arg_INCLUDE_DIRECTORIES} ${arg_DEFINES})
    if(arg_WERROR)
        list(APPEND flags --werror)
    endif()

    get_property(compiled TARGET ${target} PROPERTY OITC_RUNTIME_FILES)
    if("adopt" IN_LIST arg_PARTS)
        list(APPEND arg_PARTS wrap)
    endif()
    list(TRANSFORM arg_PARTS PREPEND oit_)
    set(runtime_files)
    foreach(part oit ${arg_PARTS})
        if(NOT part IN_LIST compiled)
            list(APPEND runtime_files "${folder}/${part}.c" "${folder}/${part}.h")
            set_property(TARGET ${target} APPEND PROPERTY OITC_RUNTIME_FILES ${part})
        endif()
    endforeach()

    list(LENGTH earlier_steps count)
    set(step ${target}_materials)
    if(count GREATER 0)
        string(APPEND step _${count})
    endif()
    set_property(TARGET ${target} APPEND PROPERTY OITC_STEPS ${step})
    _oitc_add_step(${target} ${step} "${folder}" "${runtime_files}" ${flags} -- ${files})
    # In order, so that the same model keeps a shared name in every build.
    if(earlier_steps)
        add_dependencies(${step} ${earlier_steps})
    endif()

    add_dependencies(${target} ${step})
    set_source_files_properties(${runtime_files} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE ${runtime_files})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    if(UNIX AND NOT APPLE AND "oit_ramp" IN_LIST arg_PARTS)
        set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES m)
    endif()
endfunction()
