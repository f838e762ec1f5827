include(${PROJECT_SOURCE_DIR}/techniques/techniques.cmake)

# Everything tests the one file that users get: ${PROJECT_BINARY_DIR}/runtime/oit.c.
oitc_add_techniques(oit ${OITC_TECHNIQUE_FOLDERS})

# The planner alone, for tests that have no GL.
file(GLOB planner_sources CONFIGURE_DEPENDS plan/*.c)
add_library(oit_planner STATIC EXCLUDE_FROM_ALL ${planner_sources})
set_target_properties(oit_planner PROPERTIES C_STANDARD 99)
target_link_libraries(oit_planner PUBLIC oit_techniques)

# The other parts, so that compile_commands.json has them for clang-tidy and editors.
file(GLOB other_sources CONFIGURE_DEPENDS gl/*.c core/*.c)
add_library(oit_runtime_parts OBJECT EXCLUDE_FROM_ALL ${other_sources})
set_target_properties(oit_runtime_parts PROPERTIES C_STANDARD 99)
target_link_libraries(oit_runtime_parts PRIVATE oit_techniques)
target_include_directories(oit_runtime_parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(oit_runtime_parts oit_runtime)

file(GLOB optional_files CONFIGURE_DEPENDS oit_*.c)
foreach(file IN LISTS optional_files)
    cmake_path(GET file STEM name)
    oitc_runtime_library(${name} ${file})
endforeach()
find_library(OITC_MATH_LIBRARY m)
if(OITC_MATH_LIBRARY)
    target_link_libraries(oit_ramp PUBLIC m)
endif()
