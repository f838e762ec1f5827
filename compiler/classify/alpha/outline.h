/* Most of a shader adds up light, in functions that a trace never enters. Whatever a driver makes
 * of their constants, the trace holds, so they need not be searched or compiled again. */
#ifndef OITC_OUTLINE_H
#define OITC_OUTLINE_H

#include "glsl/shader.h"

/* A copy in which each function that `kept` does not name has a body that does nothing. */
Shader *shader_outline(const Shader *shader, const Table *kept);

#endif
