/* glslang works out constant expressions in doubles, before the analysis sees them. A driver may
 * use floats or half floats instead, and has its own answers where GLSL gives none, so to one
 * `0.1 + 0.2 == 0.3` is true and to another false. Such a shader is compiled once more with its
 * constants hidden from glslang, which leaves the arithmetic to the analysis and its bounds. */
#ifndef OITC_FOLDING_H
#define OITC_FOLDING_H

#include "glsl/shader.h"

/* Whether glslang may work out any expression of this valid shader. */
bool folds_constants(const Shader *shader);

/* Rewrites the tokens, and sets `shader->spirv`. False, with nothing reported, if some arithmetic
 * on floats must stay constant, as in the size of an array. */
bool compile_unfolded(Shader *shader);

#endif
