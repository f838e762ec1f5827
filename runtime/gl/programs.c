/* Compiles and links programs, and gives them their values. */
#include "gl/gl.h"

#define OIT_VALUE_NAME(name, x, y, z, w) "oit_" #name "\0"

enum { MOST_SAMPLERS_IN_ARRAY = 64 };

OIT_INTERNAL unsigned oit_compile(const oit_gl *gl, bool fragment, const char *const *texts,
                                  int count)
{
    unsigned shader = gl->CreateShader(fragment ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    if (shader) {
        gl->ShaderSource(shader, count, texts, NULL);
        gl->CompileShader(shader);
    }
    return shader;
}

OIT_INTERNAL const char *oit_glsl_name_of(const oit_material_desc *desc, const char *name)
{
    for (int i = 0; i < desc->rename_count; i++)
        if (!strcmp(desc->renames[i].name, name))
            return desc->renames[i].glsl_name;
    return name;
}

OIT_INTERNAL void oit_start_link(const oit_gl *gl, oit_program *program, unsigned vertex,
                                 unsigned fragment, const oit_interface *interface)
{
    const oit_material_desc *desc = interface->desc;
    program->name = vertex && fragment ? gl->CreateProgram() : 0;
    if (!program->name)
        return;
    gl->AttachShader(program->name, vertex);
    gl->AttachShader(program->name, fragment);
    for (int i = 0; i < desc->attribute_count; i++)
        gl->BindAttribLocation(program->name, interface->attributes[i],
                               oit_glsl_name_of(desc, desc->attributes[i].name));
    gl->LinkProgram(program->name);
}

OIT_INTERNAL void oit_drop_shader(const oit_gl *gl, unsigned shader)
{
    gl->DeleteShader(shader);
}

OIT_INTERNAL void oit_drop_program(const oit_gl *gl, oit_program *program)
{
    if (program->name)
        gl->DeleteProgram(program->name);
    program->name = 0;
}

static void read_log(const oit_gl *gl, unsigned program, const unsigned shaders[2], char *log)
{
    for (int i = 0; i < 2; i++) {
        int compiled = 0;
        gl->GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(shaders[i], OIT_LOG_SIZE, NULL, log);
            return;
        }
    }
    gl->GetProgramInfoLog(program, OIT_LOG_SIZE, NULL, log);
}

static void apply_interface(const oit_gl *gl, oit_program *program, const oit_interface *interface)
{
    const oit_material_desc *desc = interface->desc;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        int units[MOST_SAMPLERS_IN_ARRAY], count = 0, first = interface->units[slot];
        program->locations[slot] =
            gl->GetUniformLocation(program->name, oit_glsl_name_of(desc, uniform->name));
        for (; first >= 0 && count < uniform->count && count < OIT_LENGTH(units); count++)
            units[count] = first + count;
        if (count)
            gl->Uniform1iv(program->locations[slot], count, units);
    }
    for (int i = 0; i < desc->block_count && !gl->device.es2; i++) {
        unsigned block =
            gl->GetUniformBlockIndex(program->name, oit_glsl_name_of(desc, desc->blocks[i].name));
        if (block != ~0U)
            gl->UniformBlockBinding(program->name, block, interface->blocks[i]);
    }
}

OIT_INTERNAL bool oit_finish_link(const oit_gl *gl, oit_program *program, const unsigned shaders[2],
                                  const oit_interface *interface, const char *const *samplers,
                                  char log[OIT_LOG_SIZE])
{
    int linked = 0;
    if (!program->name)
        return false;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        read_log(gl, program->name, shaders, log);
        oit_drop_program(gl, program);
        return false;
    }
    gl->UseProgram(program->name);
    const char *name = OIT_PASS_VALUES(OIT_VALUE_NAME) OIT_DRAW_VALUES(OIT_VALUE_NAME);
    for (int *location = program->values; *name; name += strlen(name) + 1)
        *location++ = gl->GetUniformLocation(program->name, name);
    for (int unit = gl->device.last_unit; *samplers; unit--)
        gl->Uniform1iv(gl->GetUniformLocation(program->name, *samplers++), 1, &unit);
    apply_interface(gl, program, interface);
    program->values_stamp = 0;
    program->owner = NULL;
    memset(&program->draw_values, 0, sizeof program->draw_values);
    return true;
}

static void upload_values(const oit_gl *gl, const int *locations, int count, const void *values)
{
    for (int i = 0; i < count; i++)
        if (locations[i] >= 0)
            gl->Uniform4fv(locations[i], 1, (const float *)values + 4 * i);
}

OIT_INTERNAL void oit_use_program(const oit_gl *gl, oit_program *program,
                                  const oit_pass_values *values, uint64_t stamp)
{
    gl->UseProgram(program->name);
    if (program->values_stamp != stamp)
        upload_values(gl, program->values, OIT_PASS_VALUE_COUNT, values);
    program->values_stamp = stamp;
}

OIT_INTERNAL void oit_set_draw_values(const oit_gl *gl, oit_program *program,
                                      const oit_draw_values *values)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): other bits only cost an upload */
    if (!memcmp(&program->draw_values, values, sizeof *values))
        return;
    program->draw_values = *values;
    upload_values(gl, program->values + OIT_PASS_VALUE_COUNT, OIT_DRAW_VALUE_COUNT, values);
}
