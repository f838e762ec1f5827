/* What reflection and lowering share: a module opened in SPIRV-Cross, and a walk over its words. */
#ifndef OITC_CROSS_H
#define OITC_CROSS_H

#include "glsl/shader.h"

#include <spirv_cross_c.h>

typedef struct Cross {
    spvc_context context;
    spvc_compiler compiler;
} Cross;

/* Close it whether or not it opened. */
bool cross_open(Cross *cross, const Spirv *spirv, spvc_backend backend);
void cross_close(Cross *cross);

/* The instruction after `previous`, the first after NULL, and NULL after the last. */
const uint32_t *next_instruction(const Spirv *spirv, const uint32_t *previous);
SpvOp instruction_operation(const uint32_t *instruction);

/* The words of an OpVariable. */
enum { VARIABLE_TYPE = 1, VARIABLE_ID, VARIABLE_STORAGE };

/* Whether it is an OpVariable that the host or the other stage sees, and not a built-in. */
bool is_interface_variable(const Cross *cross, const uint32_t *instruction);

/* What GL calls it: a block goes by its own name, not its instance's. */
const char *interface_name(const Cross *cross, const uint32_t *variable);

/* The id of a type's struct, without its pointer and arrays. */
spvc_type_id struct_id(const Cross *cross, spvc_type_id type);
bool is_block(const Cross *cross, spvc_type_id type);
bool is_storage_block(const Cross *cross, spvc_type_id type);

#endif
