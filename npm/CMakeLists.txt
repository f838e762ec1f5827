# The npm package. `cmake --install` lays it out, ready for `npm pack`.
target_sources(oitc PRIVATE compile.c)
set_target_properties(oitc PROPERTIES SUFFIX .mjs)

set(exports main compile_one explain_death add_folder_entry arena_reserve errno_named fflush free
            malloc text_append_bytes)
list(TRANSFORM exports PREPEND _)
list(JOIN exports , exports)
target_link_options(oitc PRIVATE
    -sEXPORTED_FUNCTIONS=${exports} -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0
    -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sSTACK_OVERFLOW_CHECK=2
    # instance.js brings what is undefined, by names that optimising further would shorten.
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -O2)

configure_file(package.json.in package.json @ONLY)
install(DIRECTORY ./ DESTINATION . USE_SOURCE_PERMISSIONS
        FILES_MATCHING PATTERN "*.js" PATTERN index.d.ts)
install(FILES $<TARGET_FILE:oitc> $<TARGET_FILE_DIR:oitc>/oitc.wasm
              ${CMAKE_CURRENT_BINARY_DIR}/package.json ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/docs/npm.md DESTINATION . RENAME README.md)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/materials ${PROJECT_SOURCE_DIR}/examples/rules DESTINATION .
        PATTERN "*.c" EXCLUDE)
oitc_install_licences(licences)
