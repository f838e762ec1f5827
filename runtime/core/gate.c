/* The gate: finds the techniques that a device really runs, by drawing frames with them. */
#include "core/internal.h"

#include "embedded_probe.h"

enum { TINT_SLOT, DEPTH_SLOT };

/* What one round of probes found. */
typedef struct probe_result {
    unsigned techniques;
    int score; /* two for each technique that works, less one if its sums are coarse */
} probe_result;

static oit_material *load_probe(oit_context *oit, oit_shaders *shaders, oit_material_desc *desc)
{
    static const char *const vertex[] = {embedded_probe_vertex_glsl, NULL};
    static const char *const fragment[] = {embedded_probe_fragment_glsl, NULL};
    static const oit_uniform uniforms[] = {
        [TINT_SLOT] = {"tint", GL_FLOAT_VEC4, 1, offsetof(oit_probe_sheet, tint), .unit = -1},
        [DEPTH_SLOT] = {"depth", GL_FLOAT, 1, offsetof(oit_probe_sheet, depth), .unit = -1}};
    *shaders = oit->screen_shaders;
    shaders->material_class = OIT_CLASS_OIT;
    shaders->vertex.body = vertex;
    shaders->fragment.body = fragment;
    *desc = *oit->screens->interface.desc;
    desc->shaders = shaders;
    desc->shader_count = 1;
    desc->uniforms = uniforms;
    desc->uniform_count = OIT_LENGTH(uniforms);
    desc->defaults = oit_probe_pair;
    desc->parameter_size = sizeof *oit_probe_pair;
    return oit_load(oit, desc);
}

/* Draws the sheets over black, and says whether the frame ran the technique. */
static bool draw_sheets(oit_context *oit, oit_material *material, oit_technique technique,
                        const oit_probe_sheet *sheets, unsigned char pixel[4])
{
    static const oit_host_state plain = {.viewport = {0, 0, OIT_PROBE_SIZE, OIT_PROBE_SIZE}};
    oit_gl *gl = &oit->gl;
    oit_save_state(gl, true);
    oit_start_frame(oit,
                    &(oit_frame){.framebuffer = oit->scene.color.framebuffer,
                                 .technique = technique,
                                 .layers = 2},
                    &plain);
    oit_clear_host(gl, &plain.viewport, GL_COLOR, 0);
    while (oit_next_pass(oit)) {
        for (const oit_probe_sheet *sheet = sheets; sheet->count; sheet++) {
            oit_set_parameters(material, sheet);
            for (int i = 0; i < sheet->count && oit_bind(oit, material); i++)
                oit_draw_triangle(gl);
        }
    }
    oit_read_pixel(gl, pixel);
    return oit->status.technique == technique;
}

static bool shows(unsigned char level, float expected)
{
    float off = (float)level / 255 - expected;
    return off > -OIT_PROBE_TOLERANCE && off < OIT_PROBE_TOLERANCE;
}

static probe_result probe_all(oit_context *oit, unsigned candidates)
{
    probe_result result = {0};
    oit_shaders shaders;
    oit_material_desc desc;
    oit->abilities.techniques = candidates;
    oit_link_family(oit, oit->screens);
    oit->abilities.techniques &= oit->screens->techniques[OIT_UNSEPARATED];
    oit_material *material = load_probe(oit, &shaders, &desc);
    for (const oit_technique_row *const *row = oit_techniques; material && *row; row++) {
        const oit_probe *probe = &(*row)->probe;
        oit_technique technique = (*row)->id;
        unsigned char haze[4] = {0}, pair[4] = {0};
        if (!(oit->abilities.techniques & OIT_BIT(technique)))
            continue;
        bool ran = draw_sheets(oit, material, technique, oit_probe_haze, haze) &&
                   draw_sheets(oit, material, technique, oit_probe_pair, pair);
        oit_forget_surfaces(&oit->gl);
        if (oit_take_errors(&oit->gl) || !ran || !shows(pair[0], probe->red) ||
            !shows(pair[1], 0) || !shows(pair[2], probe->blue))
            continue;
        result.techniques |= OIT_BIT(technique);
        result.score += probe->sums_haze && !shows(haze[3], OIT_PROBE_HAZE_COVER) ? 1 : 2;
    }
    oit_unload(material);
    return result;
}

/* Tries settings until all candidates work. Keeps the best, and returns what works with it. */
static unsigned find_settings(oit_context *oit, const oit_claims *claims, unsigned candidates)
{
    oit_settings list[OIT_MOST_SETTINGS], chosen = {0};
    int count = oit_list_settings(claims, oit->desc.half_float_keys, list), full_score = 0;
    probe_result best = {0};
    for (unsigned rest = candidates; rest; rest &= rest - 1)
        full_score += 2;
    for (int i = 0; i < count && best.score < full_score; i++) {
        oit->abilities.settings = list[i];
        probe_result result = probe_all(oit, candidates);
        if (result.score > best.score || !best.score) {
            best = result;
            chosen = list[i];
        }
    }
    oit->abilities.settings = chosen;
    return best.techniques;
}

static const char *why_no_better(const oit_context *oit, const oit_claims *claims,
                                 unsigned candidates)
{
    const oit_abilities *abilities = &oit->abilities;
    oit_claims wide = *claims;
    wide.draw_buffers = OIT_MOST_TARGETS;
    if (!(oit->desc.techniques & ~OIT_BIT(OIT_SORTED)))
        return "";
    if (!claims->half_targets)
        return "; no half-float targets are advertised";
    if (abilities->settings.float_sums || (candidates && abilities->gated))
        return "; half-float targets are advertised, but draw wrongly";
    if (candidates & ~abilities->techniques)
        return "; better techniques draw wrongly";
    return oit_candidates(&wide, oit->desc.techniques) != candidates ? "; too few draw buffers work"
                                                                     : "";
}

OIT_INTERNAL void oit_run_gate(oit_context *oit)
{
    oit_gl *gl = &oit->gl;
    oit_abilities *abilities = &oit->abilities;
    const oit_claims claims = {.gles3 = !gl->device.es2,
                               .half_targets = gl->device.half_targets,
                               .float_targets = gl->device.float_targets,
                               .draw_buffers = gl->device.draw_buffers};
    unsigned candidates = oit_candidates(&claims, oit->desc.techniques), working = 0;
    oit_status counters = oit->status;
    bool has_separator = oit->has_separator;
    oit->has_separator = false;
    oit->probing = true;
    abilities->subpixel_bits = gl->device.subpixel_bits;
    abilities->lost_ways = 0;
    oit_save_state(gl, true);
    if (oit_make_own_target(gl, &oit->scene, OIT_PROBE_SIZE, OIT_PROBE_SIZE, 0, false))
        working = find_settings(oit, &claims, candidates);
    oit_free_own_target(gl, &oit->scene);
    abilities->techniques = working | OIT_BIT(OIT_SORTED);
    abilities->gated = !working && (oit->desc.techniques & ~OIT_BIT(OIT_SORTED));
    if (oit_link_family(oit, oit->screens))
        abilities->lost_ways = oit_find_lost_ways(oit);
    abilities->techniques &= oit->screens->techniques[OIT_UNSEPARATED];
    oit_restore_state(gl);
    oit->probing = oit->had_layers = false;
    oit->has_separator = has_separator;
    oit->governor = (oit_governor){0};

    oit->status = counters;
    oit->status.techniques = abilities->techniques;
    oit->status.tier = oit_best_tier(abilities->techniques);
    oit->status.float_keys =
        abilities->settings.float_keys && working && !oit_row_of(oit->status.tier)->averages;
    oit->status.two_pass = abilities->settings.two_pass;
    const char *sums = abilities->settings.float_sums ? ", in full floats" : ", in half floats";
    oit_report(oit, OIT_EVENT_VERDICT, "transparency is %s%s%s",
               oit_technique_name(oit->status.tier), working ? sums : "",
               why_no_better(oit, &claims, candidates));
}
