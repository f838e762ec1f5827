/* The copies of the scene that a material's own code reads. */
#include "core/internal.h"

OIT_INTERNAL int oit_list_scene_reads(const oit_material_desc *desc, int encoder,
                                      const oit_buffer_row *reads[OIT_MOST_SCENE_READS])
{
    int count = 0;
    bool refracts =
        desc->separator && (encoder == OIT_ENCODER_FACE || encoder == OIT_ENCODER_PLAIN);
    if (refracts || (desc->traits & OIT_TRAIT_READS_DISTANCES))
        reads[count++] = &oit_scene_depth;
    if (refracts) {
        reads[count++] = &oit_scene;
        reads[count++] = &oit_beyond;
    }
    return count;
}

OIT_INTERNAL unsigned oit_texture_of(oit_context *oit, const oit_buffer_row *buffer)
{
    oit_image_plan image = oit_plan_image(&oit->plan, buffer);
    return oit_image_for(&oit->gl, &image)->texture;
}

OIT_INTERNAL void oit_bind_scene(oit_context *oit, const oit_material_desc *desc, int encoder)
{
    const oit_buffer_row *reads[OIT_MOST_SCENE_READS];
    int count = oit_list_scene_reads(desc, encoder, reads);
    /* A copy from an earlier frame would show another scene. */
    bool in_layers = oit->drawing && oit->plan.in_layers;
    int unit = oit->gl.device.last_unit - (encoder == OIT_ENCODER_PLAIN ? 0 : oit->pass.read_count);
    for (int i = 0; i < count; i++) {
        const oit_buffer_row *buffer = reads[i] == &oit_beyond ? oit->pass.beyond : reads[i];
        bool is_fresh = buffer == &oit_scene_depth ? oit->plan.cursor.has_scene_depth
                                                   : encoder == OIT_ENCODER_FACE;
        unsigned copy = in_layers && is_fresh ? oit_texture_of(oit, buffer) : 0;
        oit_bind_texture(&oit->gl, unit - i, GL_TEXTURE_2D, copy ? copy : oit->gl.idle_texture,
                         true);
    }
}
