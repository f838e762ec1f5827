/* Draws the gate's pictures, as frames like any host's. */
#include "core/internal.h"

#include "embedded_probe.h"

OIT_INTERNAL bool oit_open_probe(oit_context *oit, oit_prober *prober, int samples)
{
    static const char *const vertex[] = {embedded_probe_vertex_glsl, NULL};
    static const char *const fragment[] = {embedded_probe_fragment_glsl, NULL};
    static const oit_uniform uniforms[] = {{.name = "tint",
                                            .type = GL_FLOAT_VEC4,
                                            .count = 1,
                                            .offset = offsetof(oit_probe_sheet, tint),
                                            .unit = -1},
                                           {.name = "depth",
                                            .type = GL_FLOAT,
                                            .count = 1,
                                            .offset = offsetof(oit_probe_sheet, depth),
                                            .unit = -1},
                                           {.name = "side",
                                            .type = GL_FLOAT,
                                            .count = 1,
                                            .offset = offsetof(oit_probe_sheet, side),
                                            .unit = -1}};
    memset(prober, 0, sizeof *prober);
    prober->shaders = oit->screen_shaders;
    prober->shaders.material_class = OIT_CLASS_OIT;
    prober->shaders.vertex.body = vertex;
    prober->shaders.fragment.body = fragment;
    oit_material_desc *desc = &prober->desc;
    *desc = *oit->screens->interface.desc;
    desc->shaders = &prober->shaders;
    desc->shader_count = 1;
    desc->blend = oit_over.blend;
    desc->blend.source_color = OIT_SRC_ALPHA;
    desc->uniforms = uniforms;
    desc->uniform_count = OIT_LENGTH(uniforms);
    desc->defaults = oit_probe_pair;
    desc->parameter_size = sizeof *oit_probe_pair;

    oit_link_family(oit, oit->screens);
    prober->techniques = oit->abilities.techniques & oit->screens->techniques[OIT_UNSEPARATED];
    for (int i = 0; i <= !!samples; i++)
        if (!oit_make_own_target(&oit->gl, &prober->targets[i], OIT_PROBE_SIZE, OIT_PROBE_SIZE,
                                 i ? samples : 0, false))
            return false;
    prober->material = oit_load(oit, desc);
    return prober->material;
}

OIT_INTERNAL void oit_close_probe(oit_context *oit, oit_prober *prober)
{
    oit_unload(prober->material);
    oit_free_own_target(&oit->gl, &prober->targets[0]);
    oit_free_own_target(&oit->gl, &prober->targets[1]);
}

OIT_INTERNAL bool oit_draw_probe(oit_context *oit, oit_prober *prober, oit_technique technique,
                                 const oit_probe_sheet *sheets)
{
    const oit_host_state plain = {.viewport = {0, 0, OIT_PROBE_SIZE, OIT_PROBE_SIZE}};
    oit_gl *gl = &oit->gl;
    oit_image *picture = &prober->targets[0].color, *sampled = &prober->targets[1].color;
    if (!(prober->techniques & OIT_BIT(technique)))
        return false;
    oit_save_state(gl, true);
    const oit_frame frame = {.framebuffer = (sampled->width ? sampled : picture)->framebuffer,
                             .technique = technique,
                             .layers = 2};
    oit_start_frame(oit, &frame, &plain);
    oit_clear_host(gl, &plain.viewport, GL_COLOR, 0);
    while (oit_next_pass(oit)) {
        for (const oit_probe_sheet *sheet = sheets; sheet->count; sheet++) {
            oit_set_parameters(prober->material, sheet);
            for (int i = 0; i < sheet->count && oit_bind(oit, prober->material); i++)
                oit_draw_triangle(gl);
        }
    }
    if (sampled->width)
        oit_average_samples(gl, sampled, picture, &plain.viewport);
    oit_bind_image(gl, picture);
    oit_read_pixel(gl, prober->pixel);
    return !oit_take_errors(gl) && oit->status.technique == technique;
}

OIT_INTERNAL bool oit_probe_shows(const oit_prober *prober, int channel, float expected)
{
    float off = (float)prober->pixel[channel] / 255 - expected;
    return off > -OIT_PROBE_TOLERANCE && off < OIT_PROBE_TOLERANCE;
}

OIT_INTERNAL bool oit_probe_gives(oit_context *oit, oit_prober *prober, oit_technique technique,
                                  const oit_probe_sheet *sheets, float red, float blue)
{
    return oit_draw_probe(oit, prober, technique, sheets) && oit_probe_shows(prober, 0, red) &&
           oit_probe_shows(prober, 1, 0) && oit_probe_shows(prober, 2, blue);
}
