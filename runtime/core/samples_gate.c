/* Proves the techniques on a multisampled target. It waits until there is such a host, so that
 * others pay nothing. */
#include "core/internal.h"

static void probe_technique(oit_context *oit, oit_prober *prober, const oit_technique_row *row)
{
    oit_abilities *abilities = &oit->abilities;
    const oit_probe *probe = &row->probe;
    unsigned bit = OIT_BIT(row->id);
    abilities->painted_techniques |= bit;
    abilities->sampled_techniques |= bit;
    if (row->has_twins &&
        oit_probe_gives(oit, prober, row->id, oit_probe_edge, probe->edge, probe->edge) &&
        oit_probe_gives(oit, prober, row->id, oit_probe_pair, probe->red, probe->blue))
        return;
    abilities->sampled_techniques &= ~bit;
    if (!oit_probe_gives(oit, prober, row->id, oit_probe_pair, probe->red, probe->blue))
        abilities->painted_techniques &= ~bit;
}

OIT_INTERNAL void oit_admit_samples(oit_context *oit)
{
    oit_status status = oit->status;
    oit_prober prober;
    oit->has_samples = oit->probing = true;
    oit_modes modes = oit_suspend_modes(&oit->gl, true);
    if (oit_open_probe(oit, &prober, OIT_PROBE_SAMPLES)) {
        for (const oit_technique_row *const *row = oit_techniques; *row; row++) {
            if ((*row)->id != OIT_SORTED && (prober.techniques & OIT_BIT((*row)->id))) {
                probe_technique(oit, &prober, *row);
                oit_forget_surface(&oit->gl);
            }
        }
    }
    oit_close_probe(oit, &prober);
    oit_resume_modes(&oit->gl, &modes);
    oit->probing = false;
    oit->status = status;
    oit_link_materials(oit);
}
