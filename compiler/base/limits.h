/* What one material may hold. Each is far above real use, and is refused by name. */
#ifndef OITC_LIMITS_H
#define OITC_LIMITS_H

enum {
    LIMIT_SOURCE_BYTES = 1 << 20,   /* one text file */
    LIMIT_INCLUDED_BYTES = 8 << 20, /* a shader and its includes, each time that they are read */
    LIMIT_FILE_BYTES = 1 << 30,     /* a model or an image */
    LIMIT_INCLUDE_DEPTH = 32,
    LIMIT_NESTING = 128, /* of brackets, #if, and macro calls */
    LIMIT_SHADER_TOKENS = 500000,
    LIMIT_EXPANDED_TOKENS = 1000000,
    LIMIT_MATERIAL_TOKENS = 4000000, /* over all combinations of options */
    LIMIT_EXPRESSION_TOKENS = 4096,
    LIMIT_LITERALS = 16384, /* distinct ones: glslang's time is quadratic in them */
    LIMIT_FUNCTIONS = 2000,
    LIMIT_BRANCHES = 4096,  /* in one function */
    LIMIT_ELEMENTS = 65536, /* of an array, or of a struct with all that is in it written out */
    LIMIT_UNIFORMS = 4096,

    LIMIT_OPTIONS = 8,
    LIMIT_ORDER = 1000000, /* either way from 0 */
    LIMIT_NAME_BYTES = 128,
    LIMIT_STRING_BYTES = 1024, /* also WebGL's longest token */
    LIMIT_DIAGNOSTICS = 100,
};

#endif
