#include "glsl/cross.h"

bool cross_open(Cross *cross, const Spirv *spirv, spvc_backend backend)
{
    spvc_parsed_ir module = NULL;
    *cross = (Cross){0};
    return spvc_context_create(&cross->context) == SPVC_SUCCESS &&
           spvc_context_parse_spirv(cross->context, spirv->words, spirv->word_count, &module) ==
               SPVC_SUCCESS &&
           spvc_context_create_compiler(cross->context, backend, module,
                                        SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                        &cross->compiler) == SPVC_SUCCESS;
}

void cross_close(Cross *cross)
{
    if (cross->context)
        spvc_context_destroy(cross->context);
}

const uint32_t *next_instruction(const Spirv *spirv, const uint32_t *previous)
{
    enum { HEADER_WORDS = 5 };
    size_t index = previous ? (size_t)(previous - spirv->words) + (*previous >> SpvWordCountShift)
                            : HEADER_WORDS;
    return index < spirv->word_count ? spirv->words + index : NULL;
}

SpvOp instruction_operation(const uint32_t *instruction)
{
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

spvc_type_id struct_id(const Cross *cross, spvc_type_id type)
{
    return spvc_type_get_base_type_id(spvc_compiler_get_type_handle(cross->compiler, type));
}

bool is_storage_block(const Cross *cross, spvc_type_id type)
{
    return spvc_compiler_has_decoration(cross->compiler, struct_id(cross, type),
                                        SpvDecorationBufferBlock);
}

bool is_block(const Cross *cross, spvc_type_id type)
{
    return is_storage_block(cross, type) ||
           spvc_compiler_has_decoration(cross->compiler, struct_id(cross, type),
                                        SpvDecorationBlock);
}

const char *interface_name(const Cross *cross, const uint32_t *variable)
{
    uint32_t type = variable[VARIABLE_TYPE];
    uint32_t named = is_block(cross, type) ? struct_id(cross, type) : variable[VARIABLE_ID];
    return undisguised(spvc_compiler_get_name(cross->compiler, named));
}

bool is_interface_variable(const Cross *cross, const uint32_t *instruction)
{
    if (instruction_operation(instruction) != SpvOpVariable)
        return false;
    uint32_t storage = instruction[VARIABLE_STORAGE];
    if (storage != SpvStorageClassUniformConstant && storage != SpvStorageClassUniform &&
        storage != SpvStorageClassAtomicCounter && storage != SpvStorageClassInput &&
        storage != SpvStorageClassOutput)
        return false;
    const char *name = interface_name(cross, instruction);
    return !string_starts_with(name, "gl_") && !string_starts_with(name, "oit_");
}
