/* Lists where a material's attributes, blocks, samplers and images go: where oit_load_desc.bindings
 * says, else where the host's program has them, else where the material does. */
#include "core/internal.h"

/* With no room for the points yet, it only counts them. */
static void add_point(oit_interface *interface, const oit_load_desc *how,
                      oit_point_of_binding point)
{
    for (int i = how->binding_count; i--;) {
        if (oit_is_named(interface->desc, point.name, how->bindings[i].name)) {
            point.index = how->bindings[i].index + point.element;
            point.stated = true;
        }
    }
    if (interface->points)
        interface->points[interface->point_count] = point;
    interface->point_count++;
}

static void add_points(oit_interface *interface, const oit_load_desc *how, int kind,
                       const oit_binding *bindings, int count)
{
    for (int i = 0; i < count; i++)
        add_point(interface, how,
                  (oit_point_of_binding){.name = bindings[i].name,
                                         .index = bindings[i].index,
                                         .kind = (unsigned char)kind});
}

OIT_INTERNAL void oit_list_points(oit_interface *interface, const oit_load_desc *how)
{
    const oit_material_desc *desc = interface->desc;
    interface->point_count = 0;
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        const oit_uniform *uniform = &desc->uniforms[slot];
        bool is_image = uniform->type >= GL_IMAGE_1D &&
                        uniform->type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
        for (int i = 0; (is_image || uniform->unit >= 0) && i < uniform->count; i++)
            add_point(interface, how,
                      (oit_point_of_binding){uniform->name, is_image ? -1 : uniform->unit + i, slot,
                                             i, (unsigned char)(is_image ? OIT_IMAGE : OIT_SAMPLER),
                                             false});
    }
    add_points(interface, how, OIT_ATTRIBUTE, desc->attributes, desc->attribute_count);
    add_points(interface, how, OIT_UNIFORM_BLOCK, desc->blocks, desc->block_count);
    add_points(interface, how, OIT_STORAGE_BLOCK, desc->storage_blocks, desc->storage_block_count);
}

OIT_INTERNAL void oit_note_units(oit_family *family)
{
    const oit_interface *interface = &family->interface;
    family->last_unit = -1;
    for (int i = 0; i < interface->point_count; i++) {
        const oit_point_of_binding *point = &interface->points[i];
        if (point->kind == OIT_SAMPLER && !point->element)
            interface->units[point->slot] = point->index;
        if (point->kind == OIT_SAMPLER && point->index > family->last_unit)
            family->last_unit = point->index;
    }
}
