/* Where a program's attributes, blocks, samplers and images go: read from the host's program, and
 * given to ours. */
#include "gl/gl.h"

#include <stdio.h>

enum { LONGEST_NAME = 1056 }; /* WebGL2's, and an index */

OIT_INTERNAL const char *oit_glsl_name_of(const oit_material_desc *desc, const char *name)
{
    for (int i = 0; i < desc->rename_count; i++)
        if (!strcmp(desc->renames[i].name, name))
            return desc->renames[i].glsl_name;
    return name;
}

/* A location or a block's index, or -1. */
static int find_as(const oit_gl *gl, unsigned program, int kind, const char *name, int element)
{
    char indexed[LONGEST_NAME];
    if (kind == OIT_ATTRIBUTE)
        return gl->GetAttribLocation(program, name);
    if (kind == OIT_UNIFORM_BLOCK)
        return gl->device.es2 ? -1 : (int)gl->GetUniformBlockIndex(program, name);
    if (kind == OIT_STORAGE_BLOCK)
        return gl->GetProgramResourceiv
                   ? (int)gl->GetProgramResourceIndex(program, GL_SHADER_STORAGE_BLOCK, name)
                   : -1;
    if (element)
        snprintf(indexed, sizeof indexed, "%s[%d]", name, element);
    return gl->GetUniformLocation(program, element ? indexed : name);
}

/* The host's own program has the names that the host gave. */
OIT_INTERNAL int oit_find_in(const oit_gl *gl, unsigned program, const oit_material_desc *desc,
                             const oit_point_of_binding *point)
{
    const char *renamed = oit_glsl_name_of(desc, point->name);
    int found = find_as(gl, program, point->kind, renamed, point->element);
    if (found < 0 && renamed != point->name)
        found = find_as(gl, program, point->kind, point->name, point->element);
    return found;
}

static int read_index(const oit_gl *gl, unsigned program, int kind, int found)
{
    static const unsigned property = GL_BUFFER_BINDING;
    int index = found;
    if (kind == OIT_UNIFORM_BLOCK)
        gl->GetActiveUniformBlockiv(program, found, GL_UNIFORM_BLOCK_BINDING, &index);
    else if (kind == OIT_STORAGE_BLOCK)
        gl->GetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, found, 1, &property, 1, NULL,
                                 &index);
    else if (kind != OIT_ATTRIBUTE)
        gl->GetUniformiv(program, found, &index);
    return index;
}

OIT_INTERNAL bool oit_read_bindings(const oit_gl *gl, const oit_interface *interface,
                                    unsigned program, bool with_attributes)
{
    bool changed = false;
    for (int i = 0; i < interface->point_count; i++) {
        oit_point_of_binding *point = &interface->points[i];
        bool is_attribute = point->kind == OIT_ATTRIBUTE;
        if (point->stated || (is_attribute && !with_attributes))
            continue;
        int found = oit_find_in(gl, program, interface->desc, point);
        /* An attribute that the host lacks must not keep a location that it gave to another. */
        if (found < 0 && !is_attribute)
            continue;
        int index = read_index(gl, program, point->kind, found);
        changed |= index != point->index;
        point->index = index;
    }
    return changed;
}

OIT_INTERNAL void oit_bind_attributes(const oit_gl *gl, unsigned program,
                                      const oit_interface *interface)
{
    for (int i = 0; i < interface->point_count; i++) {
        const oit_point_of_binding *point = &interface->points[i];
        if (point->kind == OIT_ATTRIBUTE && point->index >= 0)
            gl->BindAttribLocation(program, point->index,
                                   oit_glsl_name_of(interface->desc, point->name));
    }
}

OIT_INTERNAL const char *oit_apply_bindings(const oit_gl *gl, unsigned program,
                                            const oit_interface *interface)
{
    for (int i = 0; i < interface->point_count; i++) {
        const oit_point_of_binding *point = &interface->points[i];
        int kind = point->kind;
        if (kind == OIT_ATTRIBUTE || point->index < 0)
            continue;
        int found = oit_find_in(gl, program, interface->desc, point);
        if (found < 0)
            continue;
        if (kind == OIT_UNIFORM_BLOCK)
            gl->UniformBlockBinding(program, found, point->index);
        else if (kind == OIT_SAMPLER || (kind == OIT_IMAGE && gl->device.desktop))
            gl->Uniform1iv(found, 1, &point->index);
        else if (gl->ShaderStorageBlockBinding)
            gl->ShaderStorageBlockBinding(program, found, point->index);
        else if (read_index(gl, program, kind, found) != point->index)
            return point->name;
    }
    return NULL;
}
