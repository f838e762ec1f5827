/* Loads, clones and unloads materials. */
#include "core/internal.h"

static oit_material *make_material(oit_context *oit, oit_family *family, const void *parameters)
{
    const oit_material_desc *desc = family->interface.desc;
    size_t slots_size = desc->uniform_count * sizeof(oit_slot_state);
    oit_material *material = (oit_material *)oit_reallocate(
        oit, NULL, sizeof *material + slots_size + desc->parameter_size);
    if (!material)
        return NULL;
    memset(material, 0, sizeof *material + slots_size);
    material->oit = oit;
    material->family = family;
    material->material_class = family->shaders->material_class;
    material->stamp = ++oit->clock;
    material->locations = family->programs[OIT_WHOLE][OIT_ENCODER_PLAIN].locations;
    material->slots = (oit_slot_state *)(material + 1);
    material->parameters = (unsigned char *)material->slots + slots_size;
    if (desc->parameter_size)
        memcpy(material->parameters, parameters, desc->parameter_size);
    for (int slot = 0; slot < desc->uniform_count; slot++) {
        material->slots[slot].stamp = material->stamp;
        oit_upload_ramp(material, slot);
    }
    material->link = &oit->materials;
    material->next = oit->materials;
    if (material->next)
        material->next->link = &material->next;
    oit->materials = material;
    family->users++;
    return material;
}

OIT_INTERNAL void oit_link_materials(oit_context *oit)
{
    for (oit_material *material = oit->materials; material; material = material->next)
        oit_link_family(oit, material->family);
}

/* The first tinted material makes every layered one need `cover`, and the first separator makes
 * them need their clipped variants too. */
static void admit(oit_context *oit, const oit_family *family)
{
    const oit_material_desc *desc = family->interface.desc;
    bool separator = desc->separator && !oit->gl.device.es2;
    bool tints = desc->separator || (desc->traits & OIT_TRAIT_TINTS);
    if ((separator && !oit->has_separator) || (tints && !oit->has_tint)) {
        oit->has_separator |= separator;
        oit->has_tint = true;
        oit_link_family(oit, oit->screens);
        oit_link_materials(oit);
    }
    /* A tinted layer's light counts only while it is in view. */
    bool light_follows_cover = desc->blend.color_equation == OIT_FUNC_ADD &&
                               desc->blend.source_color == OIT_SRC_ALPHA &&
                               desc->blend.destination_color == OIT_ONE_MINUS_SRC_ALPHA;
    oit->abilities.has_light |=
        !tints && !light_follows_cover && oit_classes_of(family->shaders) & OIT_COVERING_CLASSES;
    oit->status.materials_loaded++;
    if (oit->started) {
        oit->status.materials_loaded_late++;
        oit_report(oit, OIT_EVENT_LATE_LOAD, "%s was loaded after the first frame", desc->name);
    }
}

oit_material *oit_load_with(oit_context *oit, const oit_material_desc *desc,
                            const oit_load_desc *how)
{
    const oit_shaders *shaders = oit_find_shaders(oit, desc, how->options);
    oit_family *family = shaders ? oit_make_family(oit, desc, shaders, how) : NULL;
    oit_material *material = family ? make_material(oit, family, desc->defaults) : NULL;
    if (!material) {
        oit_reallocate(oit, family, 0);
        oit_reallocate(oit, how->owned, 0);
        return NULL;
    }
    family->owned = how->owned;
    if (!oit_link_family(oit, family)) {
        oit_unload(material);
        return NULL;
    }
    admit(oit, family);
    return material;
}

oit_material *oit_load(oit_context *oit, const oit_material_desc *desc)
{
    const oit_load_desc as_it_is = {0};
    return oit_load_with(oit, desc, &as_it_is);
}

oit_material *oit_clone(oit_material *material)
{
    oit_material *clone = make_material(material->oit, material->family, material->parameters);
    if (!clone)
        return NULL;
    clone->material_class = material->material_class;
    for (int slot = 0; slot < material->family->interface.desc->uniform_count; slot++) {
        const oit_slot_state *state = &material->slots[slot];
        clone->slots[slot].texture = state->texture;
        if (state->ramp && !oit_set_ramp(clone, slot, state->ramp)) {
            oit_unload(clone);
            return NULL;
        }
    }
    return clone;
}

void oit_unload(oit_material *material)
{
    if (!material)
        return;
    oit_context *oit = material->oit;
    oit_family *family = material->family;
    for (int slot = 0; slot < family->interface.desc->uniform_count; slot++) {
        oit_delete_ramp(&oit->gl, material->slots[slot].ramp_texture);
        oit_reallocate(oit, material->slots[slot].ramp, 0);
    }
    *material->link = material->next;
    if (material->next)
        material->next->link = material->link;
    oit_reallocate(oit, material, 0);
    oit->bound.material = NULL;
    oit->bound.program = NULL;
    if (--family->users)
        return;
    oit_unlink_family(oit, family, false);
    oit_reallocate(oit, family->owned, 0);
    oit_reallocate(oit, family, 0);
}

OIT_INTERNAL void oit_forget_materials(oit_context *oit)
{
    for (oit_material *material = oit->materials; material; material = material->next) {
        oit_unlink_family(oit, material->family, true);
        material->offered = 0;
        for (int slot = 0; slot < material->family->interface.desc->uniform_count; slot++)
            material->slots[slot].texture = material->slots[slot].ramp_texture = 0;
    }
}

OIT_INTERNAL bool oit_reload_materials(oit_context *oit)
{
    bool all = true;
    for (oit_material *material = oit->materials; material; material = material->next) {
        all &= oit_link_family(oit, material->family);
        for (int slot = 0; slot < material->family->interface.desc->uniform_count; slot++)
            oit_upload_ramp(material, slot);
    }
    return all;
}

oit_class oit_replan(oit_material *material, unsigned texel_kinds)
{
    const oit_shaders *shaders = material->family->shaders;
    unsigned kinds = texel_kinds & OIT_TEXELS_ANY;
    if (shaders->dynamic)
        material->material_class =
            kinds ? (oit_class)shaders->class_by_texels[kinds] : shaders->material_class;
    return material->material_class;
}

oit_class oit_class_of(const oit_material *material)
{
    return material->material_class;
}
