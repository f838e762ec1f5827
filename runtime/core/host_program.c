/* For engines that own their programs and uniforms. */
#include "core/internal.h"

/* Emscripten looks a location up in the current program, whichever was named. */
static void prepare_to_read(const oit_gl *gl, unsigned program)
{
    if (gl->device.webgl)
        gl->UseProgram(program);
}

OIT_INTERNAL void oit_take_bindings(const oit_gl *gl, oit_family *family, unsigned program)
{
    int held = oit_current_program(gl);
    prepare_to_read(gl, program);
    oit_read_bindings(gl, &family->interface, program, true);
    oit_use_program_again(gl, held);
}

static void follow_bindings(oit_context *oit, oit_family *family, unsigned program)
{
    const oit_gl *gl = &oit->gl;
    prepare_to_read(gl, program);
    if (!oit_read_bindings(gl, &family->interface, program, false))
        return;
    oit_note_units(family);
    oit->bound.material = NULL;
    for (int i = 0; i < 2 * oit->catalog.count; i++) {
        unsigned variant = oit_variant_of(family, i % 2, i / 2)->name;
        if (!variant)
            continue;
        gl->UseProgram(variant);
        oit_apply_bindings(gl, variant, &family->interface);
    }
}

/* A parameter is kept for every variant. Any other uniform goes to `variant`, if there is one. */
static void copy_element(oit_material *material, int slot, int element, unsigned program,
                         unsigned variant)
{
    const oit_gl *gl = &material->oit->gl;
    const oit_material_desc *desc = material->family->interface.desc;
    oit_uniform one = desc->uniforms[slot];
    const oit_point_of_binding point = {.name = one.name, .element = element, .kind = OIT_VALUE};
    double value[16];
    int location = oit_find_in(gl, program, desc, &point);
    if (location < 0)
        return;
    prepare_to_read(gl, program);
    oit_read_uniform(gl, program, one.type, location, value);
    if (one.offset >= 0) {
        oit_set_elements(material, slot, element, 1, value);
    } else if (variant) {
        one.count = 1;
        gl->UseProgram(variant);
        oit_upload_uniform(gl, &one, oit_find_in(gl, variant, desc, &point), value);
    }
}

/* The material's variant, if that is what was bound last. */
static oit_program *bound_variant(const oit_material *material)
{
    const oit_context *oit = material->oit;
    for (int i = 0; i < 2 * oit->catalog.count; i++) {
        oit_program *variant = oit_variant_of(material->family, i % 2, i / 2);
        if (variant->name && variant->name == oit->gl.program)
            return variant;
    }
    return NULL;
}

void oit_copy_uniforms(oit_material *material, unsigned program)
{
    if (!material || !program)
        return;
    oit_context *oit = material->oit;
    const oit_gl *gl = &oit->gl;
    const oit_material_desc *desc = material->family->interface.desc;
    oit_program *variant = bound_variant(material);
    int held = oit->drawing ? (int)gl->program : oit_current_program(gl);
    follow_bindings(oit, material->family, program);
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        for (int i = 0; i < uniform->count && oit_uniform_type_of(uniform->type); i++)
            copy_element(material, slot, i, program, variant ? variant->name : 0);
    }
    if (variant && variant->owner == material) {
        gl->UseProgram(variant->name);
        oit_upload_parameters(material, variant);
    }
    oit_use_program_again(gl, held);
}

unsigned oit_bound_program(const oit_context *oit)
{
    return oit->gl.program;
}
