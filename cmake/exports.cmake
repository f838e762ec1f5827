# What other projects use, under the same names whether oitc is installed or a subproject.

# Shared, so that neither glslang nor the compiler's own names reach the program that links it.
add_library(oitc_shared SHARED $<TARGET_OBJECTS:liboitc>)
target_link_libraries(oitc_shared PRIVATE liboitc)
file(STRINGS compiler/include/oitc.h declarations REGEX "^[a-z].*[ *]oitc_[a-z_]+\\(")
string(REGEX MATCHALL "oitc_[a-z_]+\\(" functions "${declarations}")
list(TRANSFORM functions REPLACE "\\(" "")
if(WIN32)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT liboitc.def CONTENT "EXPORTS\n${lines}\n")
    target_sources(oitc_shared PRIVATE ${PROJECT_BINARY_DIR}/liboitc.def)
    set_target_properties(oitc_shared PROPERTIES PREFIX lib) # oitc.pdb is the command's
elseif(APPLE)
    list(TRANSFORM functions PREPEND LINKER:-exported_symbol,_)
    target_link_options(oitc_shared PRIVATE ${functions})
else()
    target_link_options(oitc_shared PRIVATE
                        "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/liboitc.map")
endif()
target_include_directories(oitc_shared INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/compiler/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime>)
set_target_properties(oitc_shared PROPERTIES
    OUTPUT_NAME oitc EXPORT_NAME liboitc LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT OITC_INSTALL)
    set_target_properties(oitc_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
set_target_properties(oit_runtime PROPERTIES EXPORT_NAME runtime)

add_executable(oitc::oitc ALIAS oitc)
add_library(oitc::liboitc ALIAS oitc_shared)
add_library(oitc::runtime ALIAS oit_runtime)
include(${CMAKE_CURRENT_LIST_DIR}/oitc-materials.cmake)
