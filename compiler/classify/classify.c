/* Inference, then each rule in turn, with inference again after a rule that changes something. */
#include "classify/classify.h"

#include "classify/combinations.h"
#include "classify/explain.h"
#include "classify/fade.h"
#include "classify/rules/rules.h"

#include <string.h>

/* A rule's `class` and `alphaCutoff` hold for one combination of options, its other keys for all.
 */
typedef struct Combination {
    Material own; /* only those two keys are used */
    const char *class_origin;
    Strings rule_reasons;
    Answer answer;
    Inference inference;
} Combination;

typedef struct Classifier {
    Session *session;
    Material *material;
    Program *programs;
    CompilePrograms *compile;
    Combination *combinations;
    int count;
    Images images;
    Texels *texels;             /* by parameter */
    const Rule *as_declared_by; /* or NULL */
} Classifier;

static Material material_of(const Classifier *classifier, const Combination *combination)
{
    Material material = *classifier->material;
    material.has_class = combination->own.has_class;
    material.material_class = combination->own.material_class;
    material.key_places[KEY_CLASS] = combination->own.key_places[KEY_CLASS];
    material.alpha_cutoff = combination->own.alpha_cutoff;
    material.reads_distances =
        classifier->programs[combination - classifier->combinations].reads_distances;
    return material;
}

static bool infer_all(Classifier *classifier)
{
    for (int i = 0; i < classifier->count; i++) {
        Combination *combination = &classifier->combinations[i];
        Material material = material_of(classifier, combination);
        if (!infer(&classifier->images, &material, &classifier->programs[i],
                   combination->class_origin, &combination->inference))
            return false;
    }
    return true;
}

static bool count_all_texels(Classifier *classifier)
{
    const Material *material = classifier->material;
    bool ok = true;
    classifier->texels =
        ARENA_ARRAY(classifier->session->arena, Texels, (size_t)material->parameters.count);
    for (int i = 0; ok && i < material->parameters.count; i++)
        ok = count_texels(&classifier->images, &material->parameters.items[i],
                          &classifier->texels[i]);
    images_release(&classifier->images);
    return ok;
}

/* A reason is one line, wherever it is printed. */
static const char *describe_answer(Arena *arena, const Rule *rule, const Answer *answer)
{
    Text text = {.arena = arena};
    text_printf(&text, "rule '%s' (%s)", rule->name, describe_place(arena, rule->place));
    for (int i = 0; i < answer->changes.count; i++) {
        const Value *change = &answer->changes.items[i];
        text_printf(&text, "%s%s", i ? ", " : " sets ", change->key);
        if (change->text)
            text_printf(&text, " to %s", change->text);
    }
    if (answer->why)
        text_printf(&text, ": %s", answer->why);
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] < ' ' || text.data[i] == 0x7F)
            text.data[i] = ' ';
    return text_string(&text);
}

/* Adds to `changed` the bits (1u << MaterialKey) of the keys that it sets. */
static bool apply_answer(Classifier *classifier, const Rule *rule, Combination *combination,
                         unsigned *changed)
{
    Session *session = classifier->session;
    const Answer *answer = &combination->answer;
    if (answer->as_declared)
        classifier->as_declared_by = rule;
    if (!answer->changes.count && !answer->why)
        return true;
    const char *reason = describe_answer(session->arena, rule, answer);
    for (int i = 0; i < answer->changes.count; i++) {
        MaterialKey key = material_find_key(answer->changes.items[i].key);
        bool is_own = key == KEY_CLASS || key == KEY_ALPHA_CUTOFF;
        Material material = is_own ? combination->own : *classifier->material;
        if (!material_apply(session, &material, &answer->changes.items[i]))
            return false;
        if (key == KEY_CLASS && classifier->material->has_class) {
            reason = string_format(session->arena, "%s; the header's own class stands", reason);
            continue;
        }
        *(is_own ? &combination->own : classifier->material) = material;
        combination->class_origin = key == KEY_CLASS ? reason : combination->class_origin;
        *changed |= 1u << key;
    }
    ARRAY_PUSH(session->arena, combination->rule_reasons, reason);
    return true;
}

static bool run_rule(Classifier *classifier, Rules *rules, const Rule *rule)
{
    const unsigned shader_keys =
        1u << KEY_VERTEX | 1u << KEY_TESS_CONTROL | 1u << KEY_TESS_EVALUATION | 1u << KEY_GEOMETRY |
        1u << KEY_FRAGMENT | 1u << KEY_DEFINES | 1u << KEY_SEPARATOR | 1u << KEY_PARAMETERS;
    /* All are asked first, so that none sees this rule's answer for another. */
    for (int i = 0; i < classifier->count; i++) {
        Combination *combination = &classifier->combinations[i];
        Material material = material_of(classifier, combination);
        Subject subject = {&material, &classifier->programs[i], &combination->inference,
                           classifier->texels};
        bool answered = rules_ask(rules, rule, &subject, &combination->answer);
        arena_free(&classifier->session->scratch);
        if (!answered)
            return false;
    }
    unsigned changed = 0;
    for (int i = 0; i < classifier->count; i++)
        if (!apply_answer(classifier, rule, &classifier->combinations[i], &changed))
            return false;
    if (changed & shader_keys &&
        (!classifier->compile(classifier->session, classifier->material, classifier->programs) ||
         !count_all_texels(classifier)))
        return false;
    return !changed || infer_all(classifier);
}

static bool run_rules(Classifier *classifier)
{
    Rules rules;
    bool ok = rules_open(&rules, classifier->session) && count_all_texels(classifier);
    for (int i = 0; ok && i < rules.list.count; i++)
        ok = run_rule(classifier, &rules, &rules.list.items[i]);
    rules_close(&rules);
    return ok;
}

static Classification pronounce(Session *session, const Combination *combination)
{
    const Inference *inference = &combination->inference;
    Classification verdict = inference->verdict;
    for (int i = 0; i < combination->rule_reasons.count; i++)
        if (combination->rule_reasons.items[i] != verdict.reasons.items[0])
            ARRAY_PUSH(session->arena, verdict.reasons, combination->rule_reasons.items[i]);
    for (int i = 0; i < inference->remarks.count; i++) {
        const Remark *remark = &inference->remarks.items[i];
        report(session, remark->severity, remark->place, "%s", remark->message);
    }
    return verdict;
}

/* Sets aside all that could make the picture differ from plain blending in the right order. */
static void pronounce_as_declared(Classifier *classifier, Classification *classifications)
{
    Arena *arena = classifier->session->arena;
    classifier->material->solid_alpha = 1;
    classifier->material->oit = true;
    const char *origin =
        string_format(arena, "%s sets asDeclared",
                      describe_answer(arena, classifier->as_declared_by, &(Answer){0}));
    for (int i = 0; i < classifier->count; i++) {
        Material material = material_of(classifier, &classifier->combinations[i]);
        classifications[i] = class_as_declared(arena, &material);
        ARRAY_PUSH(arena, classifications[i].reasons, origin);
    }
}

static void note_unused_coverage(Session *session, const Material *material,
                                 const Classification *classifications, int count)
{
    bool is_used = false;
    for (int i = 0; i < count; i++)
        is_used |= memchr(classifications[i].class_by_texels, OIT_CLASS_CUTOUT,
                          sizeof classifications[i].class_by_texels) != NULL;
    if (material->alpha_to_coverage && !is_used)
        report(session, OITC_NOTE, material->key_places[KEY_ALPHA_TO_COVERAGE],
               "'alphaToCoverage' has no effect, as '%s' is never a cutout; 'blending : masked' "
               "makes it one",
               material->name);
}

/* Plain blending has one alpha for all channels, and cannot refract. */
static void warn_of_opting_out(Session *session, const Material *material)
{
    if (material->oit)
        return;
    if (material->separator)
        report(session, OITC_WARNING, material->key_places[KEY_OIT],
               "a separator is always class oit, so 'oit : false' is ignored");
    else if (material->blending == BLENDING_TINTED)
        report(session, OITC_WARNING, material->key_places[KEY_OIT],
               "with 'oit : false', '%s' passes all channels alike, and so loses its hue",
               material->name);
}

static bool check_second_output(Session *session, Material *material, const Program *program)
{
    /* A rule may have changed whether a model's glass refracts, or its whole shader. */
    if (material->transmissive && program->has_through_output)
        material->blending = BLENDING_TINTED;
    else if (material->transmissive && material->blending == BLENDING_TINTED)
        material->blending = BLENDING_PREMULTIPLIED;
    bool is_tinted = material->blending == BLENDING_TINTED;
    if (program->has_through_output && !is_tinted)
        return report_error(session, program->through_place,
                            "an output with 'index = 1' needs 'blending : tinted'");
    if (is_tinted && !program->has_through_output)
        return report_error(session, material->key_places[KEY_BLENDING],
                            "'blending : tinted' needs a second output for what passes: "
                            "'layout(location = 0, index = 1) out vec4 through;'");
    return true;
}

bool classify(Session *session, Material *material, Program *programs, CompilePrograms *compile,
              Classification *classifications)
{
    /* The fading combination follows from the plain one, and is none of the rules' business. */
    int count = material->can_fade ? 1 : 1 << material->options.count;
    Classifier classifier = {
        .session = session,
        .material = material,
        .programs = programs,
        .compile = compile,
        .combinations = ARENA_ARRAY(session->arena, Combination, (size_t)count),
        .count = count,
        .images = {
            .session = session, .cache = session->desc->cache, .files.arena = session->arena}};
    const char *origin = "its header overrides inference with 'class'";
    for (int i = 0; i < count; i++)
        classifier.combinations[i] = (Combination){.own = *material, .class_origin = origin};
    if (!infer_all(&classifier) || (session->desc->rule_file_count && !run_rules(&classifier)))
        return false;
    for (int i = 0; i < count; i++)
        if (!check_second_output(session, material, &programs[i]))
            return false;
    if (classifier.as_declared_by)
        pronounce_as_declared(&classifier, classifications);
    for (int i = 0; !classifier.as_declared_by && i < count; i++)
        classifications[i] = pronounce(session, &classifier.combinations[i]);
    *material = material_of(&classifier, &classifier.combinations[0]);
    note_unused_coverage(session, material, classifications, count);
    warn_of_opting_out(session, material);
    if (material->can_fade)
        classify_fading(session->arena, material, programs, classifications);
    else
        note_other_classes(session->arena, material, classifications);
    return true;
}
