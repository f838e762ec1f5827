/* Compiles text through liboitc. Results live until the test ends. */
#ifndef COMPILER_FIXTURE_H
#define COMPILER_FIXTURE_H

#include "oitc.h"
#include "support.h"

#include <cJSON.h>

enum { ALL_TARGETS = (1 << OIT_TARGET_COUNT) - 1 };

/* A fragment block for tests of the header alone. */
#define TINT_SHADER "\nfragment { uniform vec4 tint; out vec4 c; void main() { c = tint; } }\n"

const oitc_result *compile(oitc_desc desc);

/* Writes the text to test.mat. */
const oitc_result *compile_text(const char *text);

/* Every diagnostic, as it is printed. */
const char *diagnostics_of(const oitc_result *result);

/* These fail the test if the result is the other one. */
const oitc_material *expect_material(const oitc_result *result);
const char *expect_failure(const oitc_result *result);

const char *file_text(const oitc_material *material, const char *name);
const cJSON *manifest_of(const oitc_material *material);

/* What the emitted text calls a uniform, an attribute or a block. */
const char *glsl_name(const oit_material_desc *desc, const char *name);

/* Follows a path such as "uniforms/tint/value/0", where a word in a list is an item's "name".
 * Gives the JSON there with no spaces, or "absent". */
const char *json_at(const cJSON *json, const char *path);

#endif
