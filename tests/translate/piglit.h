/* Reads the programs of piglit, Mesa's test suite, from Debian's package. */
#ifndef TRANSLATE_PIGLIT_H
#define TRANSLATE_PIGLIT_H

#include "stages.h"

#include <glob.h>

typedef struct PiglitProgram {
    const char *path;
    Stages stages;        /* each with a #version line */
    const char *uniforms; /* the commands before its first draw */
    int version;          /* the newest of its stages' */
    bool is_es;
} PiglitProgram;

/* The .shader_test files that a pattern under the package's folder names. */
glob_t piglit_find(const char *pattern);

/* False if it is no program that draws: it has no fragment shader, or two shaders for a stage, or
 * is meant not to link. Desktop shaders that are older than `least_version` are given that. */
bool piglit_read(const char *path, int least_version, PiglitProgram *program);

/* Obeys the `uniform` commands, in the current program. `desc` gives its names, and may be NULL. */
void piglit_set_uniforms(const PiglitProgram *program, const oit_material_desc *desc);

#endif
