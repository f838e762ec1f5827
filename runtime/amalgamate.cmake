# Joins FILES, headers first, into the one OUTPUT that ships. Run with cmake -P.
set(text "/* The oitc runtime, joined from its source files. Do not edit. MIT licence. */\n")
string(APPEND text "#include \"oit.h\"\n\n#define OIT_INTERNAL static\n#define OIT_INTERNAL_DATA static\n")
# A runtime with few techniques has no use for some of what they all may share.
string(APPEND text "#ifdef __GNUC__\n#pragma GCC diagnostic ignored \"-Wunused-const-variable\"\n#endif\n")
foreach(path IN LISTS FILES)
    file(READ "${path}" part)
    string(REGEX REPLACE "#include \"[^\n]*\n" "" part "${part}")
    string(APPEND text "\n${part}")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
