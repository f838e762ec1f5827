#include "transfer.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

/* Both sides lay numbers out alike, and differ only in pointers and size_t. */
static void transfer_bytes(const Stream *stream, const void *bytes, size_t size)
{
    if (size && (stream->reading ? fread((void *)bytes, size, 1, stream->file)
                                 : fwrite(bytes, size, 1, stream->file)) != 1)
        give_up("a material was cut short");
}

#define FIELD(field) transfer_bytes(stream, &(field), sizeof(field))

static int transfer_count(const Stream *stream, size_t count)
{
    int number = (int)count;
    FIELD(number);
    return number;
}

/* `pointer` is the address of a pointer. A zeroed element follows the last. */
static void make_room(const Stream *stream, const void *pointer, int count, size_t size)
{
    void *memory = stream->reading && count >= 0 ? keep(calloc(count + 1, size)) : NULL;
    if (memory)
        memcpy((void *)pointer, &memory, sizeof memory);
}

#define ARRAY(array, count) make_room(stream, &(array), count, sizeof *(array))

static void transfer_text(const Stream *stream, const char *const *text)
{
    int size = transfer_count(stream, *text ? strlen(*text) : 0);
    ARRAY(*text, size);
    transfer_bytes(stream, *text, size);
}

static void transfer_stage(const Stream *stream, const oit_stage *stage)
{
    int count = 0;
    while (stage->body && stage->body[count])
        count++;
    count = transfer_count(stream, count);
    transfer_text(stream, &stage->head);
    ARRAY(stage->body, count);
    for (int i = 0; stage->body && i < count; i++)
        transfer_text(stream, &stage->body[i]);
}

static void transfer_shaders(const Stream *stream, const oit_shaders *shaders)
{
    FIELD(shaders->target);
    FIELD(shaders->options);
    FIELD(shaders->material_class);
    FIELD(shaders->cutoff);
    FIELD(shaders->dynamic);
    FIELD(shaders->class_by_texels);
    FIELD(shaders->further_outputs);
    transfer_stage(stream, &shaders->vertex);
    transfer_stage(stream, &shaders->fragment);
}

/* Of a texture, the runtime reads only its ramp. */
static void transfer_uniform(const Stream *stream, const oit_uniform *uniform)
{
    transfer_text(stream, &uniform->name);
    transfer_bytes(stream, &uniform->type,
                   offsetof(oit_uniform, max) + sizeof(float) - offsetof(oit_uniform, type));
    if (!transfer_count(stream, uniform->texture != NULL))
        return;
    ARRAY(uniform->texture, 1);
    if (!uniform->texture || !transfer_count(stream, uniform->texture->ramp != NULL))
        return;
    ARRAY(uniform->texture->ramp, 4 * OIT_RAMP_TEXELS);
    transfer_bytes(stream, uniform->texture->ramp, sizeof(float[4 * OIT_RAMP_TEXELS]));
}

static void transfer_bindings(const Stream *stream, const oit_binding *const *bindings,
                              const int *count)
{
    FIELD(*count);
    ARRAY(*bindings, *count);
    for (int i = 0; i < *count; i++) {
        transfer_text(stream, &(*bindings)[i].name);
        FIELD((*bindings)[i].index);
    }
}

static void transfer_desc(const Stream *stream, oit_material_desc *desc)
{
    transfer_text(stream, &desc->version);
    transfer_text(stream, &desc->name);
    FIELD(desc->shader_count);
    ARRAY(desc->shaders, desc->shader_count);
    for (int i = 0; i < desc->shader_count; i++)
        transfer_shaders(stream, &desc->shaders[i]);
    FIELD(desc->uniform_count);
    ARRAY(desc->uniforms, desc->uniform_count);
    for (int i = 0; i < desc->uniform_count; i++)
        transfer_uniform(stream, &desc->uniforms[i]);
    transfer_bindings(stream, &desc->attributes, &desc->attribute_count);
    transfer_bindings(stream, &desc->blocks, &desc->block_count);
    desc->parameter_size = transfer_count(stream, desc->parameter_size);
    make_room(stream, &desc->defaults, (int)desc->parameter_size, 1);
    transfer_bytes(stream, desc->defaults, desc->parameter_size);
    transfer_bytes(stream, &desc->blend,
                   offsetof(oit_material_desc, drawn_after) + sizeof(bool) -
                       offsetof(oit_material_desc, blend));
    FIELD(desc->rename_count);
    ARRAY(desc->renames, desc->rename_count);
    for (int i = 0; i < desc->rename_count; i++) {
        transfer_text(stream, &desc->renames[i].name);
        transfer_text(stream, &desc->renames[i].glsl_name);
    }
    FIELD(desc->order);
    FIELD(desc->alpha_to_coverage);
    FIELD(desc->traits);
}

void transfer_material(const Stream *stream, oitc_material *material)
{
    ARRAY(material->desc, 1);
    transfer_desc(stream, (oit_material_desc *)material->desc);
    transfer_text(stream, &material->class_name);
    FIELD(material->reason_count);
    ARRAY(material->reasons, material->reason_count);
    for (int i = 0; i < material->reason_count; i++)
        transfer_text(stream, &material->reasons[i]);
    FIELD(material->file_count);
    ARRAY(material->files, material->file_count);
    for (int i = 0; i < material->file_count; i++) {
        oitc_file *file = (oitc_file *)&material->files[i];
        transfer_text(stream, &file->name);
        file->bytes.size = transfer_count(stream, file->bytes.size);
        ARRAY(file->bytes.data, (int)file->bytes.size);
        transfer_bytes(stream, file->bytes.data, file->bytes.size);
    }
}
