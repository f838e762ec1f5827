/* Compiles and links programs, and gives them their values. */
#include "gl/gl.h"

#include <stdio.h>

#define OIT_VALUE_NAME(name, x, y, z, w) "oit_" #name "\0"

OIT_INTERNAL unsigned oit_compile(const oit_gl *gl, int stage, const char *const *texts, int count)
{
    static const unsigned short kinds[OIT_STAGES] = {GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER,
                                                     GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                                     GL_FRAGMENT_SHADER};
    unsigned shader = gl->CreateShader(kinds[stage]);
    if (shader) {
        gl->ShaderSource(shader, count, texts, NULL);
        gl->CompileShader(shader);
    }
    return shader;
}

OIT_INTERNAL void oit_start_link(const oit_gl *gl, oit_program *program,
                                 const unsigned shaders[OIT_STAGES], const oit_interface *interface)
{
    program->name = shaders[OIT_VERTEX] && shaders[OIT_FRAGMENT] ? gl->CreateProgram() : 0;
    if (!program->name)
        return;
    for (int stage = 0; stage < OIT_STAGES; stage++)
        if (shaders[stage])
            gl->AttachShader(program->name, shaders[stage]);
    oit_bind_attributes(gl, program->name, interface);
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

static void read_log(const oit_gl *gl, unsigned program, const unsigned *shaders, char *log)
{
    for (int i = 0; i < OIT_STAGES; i++) {
        int compiled = 1;
        if (shaders[i])
            gl->GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(shaders[i], OIT_LOG_SIZE, NULL, log);
            return;
        }
    }
    gl->GetProgramInfoLog(program, OIT_LOG_SIZE, NULL, log);
}

OIT_INTERNAL bool oit_finish_link(const oit_gl *gl, oit_program *program,
                                  const unsigned shaders[OIT_STAGES],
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
    const oit_material_desc *desc = interface->desc;
    for (int slot = 0; slot < desc->uniform_count; slot++)
        program->locations[slot] = gl->GetUniformLocation(
            program->name, oit_glsl_name_of(desc, desc->uniforms[slot].name));
    const char *stuck = oit_apply_bindings(gl, program->name, interface);
    if (stuck) {
        snprintf(log, OIT_LOG_SIZE, "GLES takes the binding of %s only from the shader", stuck);
        oit_drop_program(gl, program);
        return false;
    }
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

OIT_INTERNAL void oit_use_program(oit_gl *gl, oit_program *program, const oit_pass_values *values,
                                  uint64_t stamp)
{
    gl->UseProgram(program->name);
    gl->program = program->name;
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
