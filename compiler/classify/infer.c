#include "classify/infer.h"

#include "base/gl_enums.h"
#include "classify/alpha/alpha_key.h"
#include "classify/explain.h"

#include <math.h>
#include <string.h>

typedef struct Ruling {
    oit_class material_class;
    float cutoff;
    const char *reason;
    const char *caveat; /* a second reason, or NULL */
} Ruling;

static const char opted_out[] = "'oit : false' keeps it out of the accumulation";

/* A test that tells holes from solids, even if alphaCutoff would not. */
static float cutoff_between_kinds(const Material *material)
{
    float solid = least_solid_alpha(material), cutoff = material->alpha_cutoff;
    return cutoff > ALPHA_TOLERANCE ? fminf(cutoff, solid) : solid / 2;
}

static bool has_witness(const Evidence *evidence, unsigned kinds, unsigned mask)
{
    for (int i = 0; i < evidence->witnesses.count; i++) {
        const Witness *witness = &evidence->witnesses.items[i];
        if ((witness->kinds & mask) == kinds && (witness->gives_alpha || mask == OIT_TEXELS_ANY))
            return true;
    }
    return false;
}

/* No fragment is partial. */
static Ruling rule_on_solid(Arena *arena, const Evidence *evidence, Outcome outcome)
{
    const char *source = "";
    if (evidence->witnesses.count)
        source = string_format(arena, ", given %s", describe_witnesses(arena, evidence, 0));
    if (outcome.hole)
        return (Ruling){OIT_CLASS_CUTOUT, cutoff_between_kinds(evidence->material),
                        string_format(arena, "every fragment is a hole or solid%s", source), NULL};
    if (evidence->trace.discards)
        return (Ruling){OIT_CLASS_CUTOUT, 0,
                        string_format(arena, "every fragment is discarded or solid%s", source),
                        NULL};
    return (Ruling){OIT_CLASS_OPAQUE, 0, string_format(arena, "alpha is always solid%s", source),
                    NULL};
}

/* Whether it would be a cutout, did no lookup mix a hole with a solid texel. */
static bool is_partial_only_by_filtering(Evidence *evidence)
{
    if (!has_witness(evidence, OIT_TEXELS_HOLE | OIT_TEXELS_SOLID, OIT_TEXELS_ANY))
        return false;
    Outcome crisp = weigh_evidence(evidence, true);
    return !crisp.partial && !crisp.glow && (crisp.hole || crisp.discarded) && crisp.solid;
}

static Ruling rule_on_blended(Arena *arena, const Evidence *evidence, Outcome outcome)
{
    const Material *material = evidence->material;
    const char *glow = outcome.glow && material->blending == BLENDING_PREMULTIPLIED
                           ? "it is premultiplied, and may give light where alpha is 0"
                           : NULL;
    if (has_witness(evidence, OIT_TEXELS_SOLID, OIT_TEXELS_SOLID) && outcome.reaches_solid)
        return (Ruling){OIT_CLASS_PREPASS, 0,
                        string_format(arena,
                                      "alpha follows %s, which %s solid texels, and can be "
                                      "partial too",
                                      describe_witnesses(arena, evidence, OIT_TEXELS_SOLID),
                                      evidence->dynamic ? "may hold" : "holds"),
                        glow};
    const char *alpha = string_format(arena, "alpha %s", describe_alpha(arena, outcome));
    if (material->oit)
        return (Ruling){OIT_CLASS_OIT, 0, alpha, glow};
    return (Ruling){OIT_CLASS_DIRECT, 0, opted_out, alpha};
}

static Ruling rule_on_alpha(Arena *arena, Evidence *evidence, Outcome outcome)
{
    const Material *material = evidence->material;
    bool vanishes = !outcome.partial && !outcome.solid && outcome.hole;
    if (vanishes && material->blending == BLENDING_PREMULTIPLIED)
        return (Ruling){OIT_CLASS_ADDITIVE, 0,
                        "it is premultiplied and alpha is always 0, so it only adds light", NULL};
    if (!outcome.partial && !outcome.glow && (!vanishes || evidence->witnesses.count))
        return rule_on_solid(arena, evidence, outcome);
    if (!is_partial_only_by_filtering(evidence))
        return rule_on_blended(arena, evidence, outcome);
    return (Ruling){
        OIT_CLASS_PREPASS, 0,
        string_format(arena,
                      "alpha follows %s, whose holes and solid texels filtering mixes; for a "
                      "cutout, set 'blending : masked', or use a rule",
                      describe_witnesses(arena, evidence, OIT_TEXELS_HOLE | OIT_TEXELS_SOLID)),
        NULL};
}

static Ruling as_layer(const Material *material, const char *reason)
{
    if (material->oit || material->separator)
        return (Ruling){OIT_CLASS_OIT, 0, reason, NULL};
    return (Ruling){OIT_CLASS_DIRECT, 0, opted_out, reason};
}

static Ruling rule_on_blend_state(Arena *arena, const Material *material, oit_class fitting)
{
    if (fitting == OIT_CLASS_DIRECT)
        return (Ruling){fitting, 0,
                        "its custom blend state is not of the form light + through * behind", NULL};
    const char *reason =
        material->blending == BLENDING_CUSTOM
            ? "it has a custom blend state"
            : string_format(arena, "it is declared %s", blending_names[material->blending]);
    return fitting == OIT_CLASS_OIT ? as_layer(material, reason)
                                    : (Ruling){fitting, 0, reason, NULL};
}

/* False if it takes the alpha to tell. */
static bool rule_on_declaration(Arena *arena, const Material *material, bool discards,
                                Ruling *ruling)
{
    oit_layer_form form;
    *ruling = (Ruling){.material_class = OIT_CLASS_OIT};
    if (material->transmissive) {
        *ruling =
            as_layer(material, "it has transmission, so what lies behind shows whatever its alpha");
    } else if (material->separator) {
        ruling->reason = "it is a separator, which shows what lies behind whatever its alpha";
    } else if (material->blending == BLENDING_ADDITIVE) {
        *ruling = (Ruling){OIT_CLASS_ADDITIVE, 0, "it is declared additive", NULL};
    } else if (material_layer_form(material, &form)) {
        *ruling = rule_on_blend_state(arena, material, form.material_class);
    } else if (material->blending == BLENDING_MASKED) {
        *ruling = (Ruling){
            OIT_CLASS_CUTOUT, material->alpha_cutoff,
            string_format(arena, "it is declared masked, at %g", material->alpha_cutoff), NULL};
    } else if (material->blending == BLENDING_OPAQUE && discards) {
        *ruling = (Ruling){OIT_CLASS_CUTOUT, 0, "it is declared opaque, but has a discard", NULL};
    } else if (material->blending == BLENDING_OPAQUE) {
        *ruling = (Ruling){OIT_CLASS_OPAQUE, 0, "it is declared opaque", NULL};
    } else if (material->reads_distances) {
        *ruling = as_layer(material, "it reads distances, so it is drawn after the solid scene");
    }
    return ruling->reason != NULL;
}

static void add_reason(Arena *arena, Inference *inference, const char *reason)
{
    if (reason)
        ARRAY_PUSH(arena, inference->verdict.reasons, reason);
}

static void adopt_ruling(Arena *arena, const Material *material, Ruling ruling,
                         Inference *inference)
{
    Classification *verdict = &inference->verdict;
    verdict->material_class = ruling.material_class;
    verdict->cutoff = ruling.cutoff;
    memset(verdict->class_by_texels, (int)ruling.material_class, sizeof verdict->class_by_texels);
    add_reason(arena, inference, ruling.reason);
    add_reason(arena, inference, ruling.caveat);
    if (!material->oit &&
        (ruling.material_class == OIT_CLASS_PREPASS || ruling.material_class == OIT_CLASS_ADDITIVE))
        add_reason(arena, inference, opted_out);
}

static void plan_for_texels(Arena *arena, Evidence *evidence, Classification *verdict)
{
    verdict->dynamic = true;
    verdict->cutoff = cutoff_between_kinds(evidence->material);
    for (unsigned kinds = 1; kinds < OIT_TEXELS_ANY; kinds++) {
        assume_dynamic_texels(evidence, kinds);
        Ruling ruling = rule_on_alpha(arena, evidence, weigh_evidence(evidence, false));
        /* Only an additive material has the shaders for that class. */
        if (ruling.material_class != OIT_CLASS_ADDITIVE)
            verdict->class_by_texels[kinds] = (unsigned char)ruling.material_class;
    }
    assume_dynamic_texels(evidence, OIT_TEXELS_ANY);
}

static void note_ignored_alpha(Arena *arena, const Evidence *evidence, Inference *inference)
{
    for (int i = 0; i < evidence->witnesses.count; i++) {
        const Witness *witness = &evidence->witnesses.items[i];
        const Parameter *parameter = witness->parameter;
        if (!witness->gives_alpha || !witness->texels.known || parameter->texture.ramp ||
            witness->kinds == OIT_TEXELS_SOLID)
            continue;
        const char *message = string_format(
            arena, "'%s' is declared opaque, which ignores the alpha of its texture '%s' (%s: %s)",
            evidence->material->name, parameter->name, parameter->texture.frames.items[0].name,
            describe_shares(arena, &witness->texels, evidence->material->solid_alpha));
        add_reason(arena, inference, message);
        ARRAY_PUSH(arena, inference->remarks, (Remark){OITC_NOTE, parameter->place, message});
    }
}

/* NULL unless some level keeps under a quarter of what the image covers. */
static const char *describe_vanishing(Arena *arena, const Coverage *coverage)
{
    Text shares = {.arena = arena};
    for (int level = 0; level < coverage->level_count; level++) {
        text_printf(&shares, "%s%.0f%%", level ? ", " : "", 100 * coverage->shares[level]);
        if (coverage->shares[level] < coverage->shares[0] / 4)
            return string_format(arena, "covers %s at mip levels 0 to %d", text_string(&shares),
                                 level);
    }
    return NULL;
}

static bool warn_of_vanishing(Images *images, Evidence *evidence, Witness *witness,
                              Inference *inference)
{
    Arena *arena = images->session->arena;
    const Texture *texture = &witness->parameter->texture;
    if (!witness->texels.known || texture->min_filter < FILTER_NEAREST_MIPMAP_NEAREST)
        return true;
    int threshold = least_drawn_texel(evidence, witness, inference->verdict.cutoff);
    for (int i = 0; i < texture->frames.count; i++) {
        const Frame *frame = &texture->frames.items[i];
        Coverage coverage;
        if (!measure_coverage(images, texture, frame, threshold, &coverage))
            return false;
        const char *finding = describe_vanishing(evidence->module.arena, &coverage);
        if (!finding)
            continue;
        const char *message = string_format(
            arena,
            "the cutout '%s' vanishes with distance: its texture '%s' (%s) %s; lower the cutoff, "
            "or blend it with 'class : prepass'",
            evidence->material->name, witness->parameter->name, frame->name, finding);
        ARRAY_PUSH(arena, inference->remarks, (Remark){OITC_WARNING, frame->place, message});
        break;
    }
    return true;
}

static Ruling overrule(Arena *arena, const Material *material, const char *origin, Ruling inferred)
{
    Ruling ruling = {material->material_class, 0, origin,
                     string_format(arena, "by inference it is %s: %s",
                                   class_names[inferred.material_class], inferred.reason)};
    if (ruling.material_class == OIT_CLASS_CUTOUT && material->blending != BLENDING_OPAQUE)
        ruling.cutoff = inferred.material_class == OIT_CLASS_CUTOUT && inferred.cutoff > 0
                            ? inferred.cutoff
                            : material->alpha_cutoff;
    return ruling;
}

static bool remark_on_textures(Images *images, Evidence *evidence, Inference *inference)
{
    oit_class drawn_as = inference->verdict.material_class;
    if (evidence->material->blending == BLENDING_OPAQUE && drawn_as <= OIT_CLASS_CUTOUT)
        note_ignored_alpha(images->session->arena, evidence, inference);
    for (int i = 0; drawn_as == OIT_CLASS_CUTOUT && i < evidence->witnesses.count; i++)
        if (!warn_of_vanishing(images, evidence, &evidence->witnesses.items[i], inference))
            return false;
    return true;
}

/* `prepass` and `oit` draw any alpha right, so only the other classes need a proof. */
static bool rests_on_proof(const Evidence *evidence, Ruling ruling)
{
    return evidence->dynamic || ruling.material_class <= OIT_CLASS_CUTOUT ||
           ruling.material_class == OIT_CLASS_ADDITIVE;
}

static bool conclude(Images *images, Evidence *evidence, const char *class_origin,
                     Inference *inference)
{
    Arena *arena = images->session->arena;
    const Material *material = evidence->material;
    Classification *verdict = &inference->verdict;
    Outcome outcome = weigh_evidence(evidence, false);
    Ruling ruling;
    bool declared = rule_on_declaration(arena, material, evidence->trace.discards, &ruling);
    if (!declared)
        ruling = rule_on_alpha(arena, evidence, outcome);
    bool revised = false;
    if (!declared && rests_on_proof(evidence, ruling) &&
        !allow_for_other_drivers(evidence, images, &revised))
        return false;
    if (revised) {
        outcome = weigh_evidence(evidence, false);
        ruling = rule_on_alpha(arena, evidence, outcome);
    }
    *inference = (Inference){
        .inferred = ruling.material_class, .alpha_low = outcome.low, .alpha_high = outcome.high};
    if (material->has_class && !material->separator)
        ruling = overrule(arena, material, class_origin, ruling);
    else if (material->has_class && material->material_class != OIT_CLASS_OIT)
        ARRAY_PUSH(arena, inference->remarks,
                   (Remark){OITC_WARNING, material->key_places[KEY_CLASS],
                            "a separator is always class oit, so this class is ignored"});
    adopt_ruling(arena, material, ruling, inference);
    if (evidence->dynamic && !declared && !material->has_class &&
        ruling.material_class != OIT_CLASS_ADDITIVE)
        plan_for_texels(evidence->module.arena, evidence, verdict);
    if (!remark_on_textures(images, evidence, inference))
        return false;
    if (!declared || inference->inferred <= OIT_CLASS_CUTOUT)
        explain_evidence(images->session, evidence, &verdict->reasons);
    return true;
}

bool infer(Images *images, const Material *material, const Program *program,
           const char *class_origin, Inference *inference)
{
    Arena *arena = images->session->arena;
    Ruling ruling;
    /* Where neither the class nor a rule needs the alpha, no image is decoded. */
    if (rule_on_declaration(arena, material, false, &ruling) &&
        ruling.material_class > OIT_CLASS_CUTOUT && !material->has_class &&
        !images->session->desc->rule_file_count) {
        *inference = (Inference){.inferred = ruling.material_class, .alpha_high = 1};
        adopt_ruling(arena, material, ruling, inference);
        return true;
    }
    Evidence evidence;
    session_progress(images->session);
    bool ok = gather_evidence(&evidence, images, material, program) &&
              conclude(images, &evidence, class_origin, inference);
    if (ok)
        inference->verdict.alpha_key = alpha_key_of(&evidence.trace, material);
    images_release(images);
    arena_free(&images->session->scratch);
    return ok;
}

Classification class_as_declared(Arena *arena, const Material *material)
{
    Ruling ruling;
    if (!rule_on_declaration(arena, material, false, &ruling))
        ruling = (Ruling){OIT_CLASS_PREPASS, 0, "it is declared as blended", NULL};
    Inference inference = {0};
    adopt_ruling(arena, material, ruling, &inference);
    return inference.verdict;
}
