/* The text that glslang is given, but for its #version. Each token has a line of its own, so that a
 * line in its errors and in its SPIR-V stands for a file, line and column of the user's. */
#ifndef OITC_CHECKED_TEXT_H
#define OITC_CHECKED_TEXT_H

#include "glsl/shader.h"

typedef struct CheckedText {
    const char *text;
    int first_line; /* of token 0 */
} CheckedText;

CheckedText checked_text(const Shader *shader);

/* glslang's log as failures: the first on each of the user's lines. */
Failures read_glslang_log(const Shader *shader, int first_line, const char *log);

#endif
