/* The gate: finds the techniques that a device really runs, by drawing frames with them. */
#include "core/internal.h"

/* What one round of probes found. */
typedef struct probe_result {
    unsigned techniques;
    int score; /* two for each technique that works, less one if its sums are coarse */
} probe_result;

static probe_result probe_all(oit_context *oit, unsigned candidates)
{
    probe_result result = {0};
    oit_prober prober;
    oit->abilities.techniques = candidates;
    bool open = oit_open_probe(oit, &prober, 0);
    for (const oit_technique_row *const *row = oit_techniques; open && *row; row++) {
        const oit_probe *probe = &(*row)->probe;
        oit_technique technique = (*row)->id;
        bool ran = oit_draw_probe(oit, &prober, technique, oit_probe_haze);
        bool coarse = probe->sums_haze && !oit_probe_shows(&prober, 3, OIT_PROBE_HAZE_COVER);
        if (ran &&
            oit_probe_gives(oit, &prober, technique, oit_probe_pair, probe->red, probe->blue)) {
            result.techniques |= OIT_BIT(technique);
            result.score += coarse ? 1 : 2;
        }
        oit_forget_surface(&oit->gl);
    }
    oit_close_probe(oit, &prober);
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
    if (!(oit->desc.techniques & ~OIT_BIT(OIT_SORTED)))
        return "";
    if (!claims->half_targets)
        return "; no half-float targets are advertised";
    if (abilities->settings.float_sums || (candidates && abilities->gated))
        return "; half-float targets are advertised, but draw wrongly";
    if (candidates & ~abilities->techniques)
        return "; better techniques draw wrongly";
    return claims->draw_buffers < OIT_MOST_TARGETS ? "; too few draw buffers work" : "";
}

OIT_INTERNAL void oit_run_gate(oit_context *oit)
{
    oit_gl *gl = &oit->gl;
    oit_abilities *abilities = &oit->abilities;
    const oit_claims claims = {.gles3 = !gl->device.es2,
                               .half_targets = gl->device.half_targets,
                               .float_targets = gl->device.float_targets,
                               .draw_buffers = gl->device.draw_buffers};
    unsigned candidates = oit_candidates(&claims, oit->desc.techniques);
    oit_status counters = oit->status;
    bool expects_samples = oit->has_samples || (oit_is_complete(gl) && oit_bound_samples(gl));
    oit->has_samples = false;
    oit->probing = true;
    abilities->subpixel_bits = gl->device.subpixel_bits;
    abilities->lost_ways = abilities->painted_techniques = abilities->sampled_techniques = 0;
    oit_save_state(gl, true);
    oit_modes modes = oit_suspend_modes(gl, true);
    unsigned working = find_settings(oit, &claims, candidates);
    abilities->techniques = working | OIT_BIT(OIT_SORTED);
    abilities->gated = !working && (oit->desc.techniques & ~OIT_BIT(OIT_SORTED));
    if (oit_link_family(oit, oit->screens))
        abilities->lost_ways = oit_find_lost_ways(oit);
    abilities->techniques &= oit->screens->techniques[OIT_UNSEPARATED];
    if (expects_samples && working)
        oit_admit_samples(oit);
    oit_resume_modes(gl, &modes);
    oit_restore_state(gl);
    oit->probing = oit->had_layers = false;
    oit->governor = (oit_governor){0};

    oit->status = counters;
    oit->status.techniques = abilities->techniques;
    oit->status.tier = oit_best_tier(abilities->techniques);
    oit->status.two_pass = abilities->settings.two_pass;
    bool averages = oit_row_of(oit->status.tier)->averages;
    oit->status.float_keys = abilities->settings.float_keys && working && !averages;
    bool full = abilities->settings.float_sums || (abilities->settings.float_long_sums && averages);
    const char *sums = full ? ", in full floats" : ", in half floats";
    oit_report(oit, OIT_EVENT_VERDICT, "transparency is %s%s%s",
               oit_technique_name(oit->status.tier), working ? sums : "",
               why_no_better(oit, &claims, candidates));
}
