# Joins FILES, headers first, into the one OUTPUT that ships. Run with cmake -P.
set(text "/* The oitc runtime, joined from its source files. Do not edit. MIT licence. */\n")
string(APPEND text [[
#include "oit.h"

#include <stdint.h>

#ifdef __GNUC__
/* A runtime with few techniques has no use for some of what they all may share. */
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif
#if defined(__clang__) && defined(__cplusplus)
#pragma clang diagnostic ignored "-Wc99-designator"
#pragma clang diagnostic ignored "-Wmissing-braces"
#endif

/* C++ cannot declare static data before it defines it, so there a namespace keeps the rows apart. */
#ifdef __cplusplus
namespace oit_rows {
#else
#define OIT_INTERNAL static
#define OIT_INTERNAL_DATA static
#endif

#define OIT_HAS(row, flag) (OIT_SOME_ROW_HAS_##flag && (row)->flag)
]])
set(flags half_resolution can_hide)
foreach(flag IN LISTS flags)
    string(APPEND text "#define OIT_SOME_ROW_HAS_${flag} 0\n")
endforeach()

foreach(path IN LISTS FILES)
    if(path MATCHES "/plan/passes.h$")
        string(APPEND text "\n#ifdef __cplusplus\n}\nusing namespace oit_rows;\n#undef OIT_INTERNAL\n#define OIT_INTERNAL static\n#endif\n")
    endif()
    file(READ "${path}" part)
    string(REGEX REPLACE "#include \"[^\n]*\n" "" part "${part}")
    string(APPEND text "\n${part}")
    # These lines follow the row, so `oitc --techniques` cuts them out with it.
    foreach(flag IN LISTS flags)
        if(part MATCHES "\\.${flag} = ")
            string(APPEND text "#undef OIT_SOME_ROW_HAS_${flag}\n#define OIT_SOME_ROW_HAS_${flag} 1\n")
        endif()
    endforeach()
endforeach()
file(WRITE "${OUTPUT}" "${text}")
