/* GLSL leaves open the order in which most operands are evaluated. In `g * f()`, where `f` changes
 * `g`, glslang reads `g` first and Mesa last, and the SPIR-V shows only glslang's choice. So the
 * tokens are searched for an expression that changes a variable and uses it somewhere else too. */
#ifndef OITC_ORDER_H
#define OITC_ORDER_H

#include "glsl/shader.h"

/* The names of the variables of a valid shader whose values may depend on that order. */
Table find_unordered_variables(const Shader *shader);

#endif
