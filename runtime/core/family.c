/* Links a material's variants, or the screens, for the techniques that frames may use. */
#include "core/internal.h"

/* One allocation: the family, its programs, its points of binding, then its arrays of integers. */
OIT_INTERNAL oit_family *oit_make_family(oit_context *oit, const oit_material_desc *desc,
                                         const oit_shaders *shaders, const oit_load_desc *how)
{
    size_t programs = 2 * (size_t)oit->catalog.count, slots = desc->uniform_count + 1;
    size_t integers = (programs + 1) * slots;
    oit_interface interface = {.desc = desc};
    oit_list_points(&interface, how);
    size_t size = sizeof(oit_family) + programs * sizeof(oit_program) +
                  interface.point_count * sizeof *interface.points;
    oit_family *family = (oit_family *)oit_reallocate(oit, NULL, size + integers * sizeof(int));
    if (!family)
        return NULL;
    memset(family, 0, size);
    family->programs[OIT_WHOLE] = (oit_program *)(family + 1);
    family->programs[OIT_CLIPPED] = family->programs[OIT_WHOLE] + oit->catalog.count;
    int *next = (int *)memset((char *)family + size, 0xff, integers * sizeof(int));
    for (size_t i = 0; i < programs; i++, next += slots)
        family->programs[OIT_WHOLE][i].locations = next + 1;
    interface.units = next;
    interface.points = (oit_point_of_binding *)(family->programs[OIT_WHOLE] + programs);
    oit_list_points(&interface, how);
    family->interface = interface;
    family->shaders = shaders;
    family->host_culls = how->host_culls;
    family->follows_program = how->program;
    if (how->program)
        oit_take_bindings(&oit->gl, family, how->program);
    oit_note_units(family);
    return family;
}

/* 0 for the screens. */
static unsigned classes_drawn(const oit_context *oit, const oit_family *family)
{
    return family == oit->screens ? 0 : oit_classes_of(family->shaders);
}

/* The programs without which the family cannot be drawn at all. */
static oit_programs essential_programs(const oit_context *oit, const oit_family *family)
{
    if (family == oit->screens)
        return OIT_PROGRAM_BIT(OIT_SCREEN_COPY) |
               (oit->has_samples ? OIT_PROGRAM_BIT(OIT_SCREEN_SPREAD) : 0);
    return oit->probing ? 0 : oit_direct_programs(classes_drawn(oit, family));
}

/* The programs that a technique needs, whole and clipped. */
static void find_needs(oit_context *oit, const oit_family *family, const oit_technique_row *row,
                       bool separated, oit_programs needs[2])
{
    oit_program_filter filter = {classes_drawn(oit, family),
                                 oit_skipped_flags(&oit->abilities.settings) |
                                     (oit->has_samples ? 0 : OIT_STEP_PAINTED)};
    needs[OIT_WHOLE] = needs[OIT_CLIPPED] = 0;
    for (const oit_group *group = row->groups; group < row->groups + OIT_MOST_GROUPS; group++)
        needs[filter.classes && (separated || group->behind)] |=
            oit_programs_in(&oit->catalog, group, filter);
    bool separator = separated && family->interface.desc->separator;
    if (oit->has_tint && !oit->probing)
        needs[separated] |= oit_tint_programs(filter.classes, separator);
    if (separated && !filter.classes)
        needs[OIT_WHOLE] |= OIT_FACE_SCREENS;
}

/* Adds to `wanted` all that the allowed techniques need. Returns those that have it linked. */
static unsigned survey(oit_context *oit, const oit_family *family, bool separated,
                       oit_programs wanted[2])
{
    unsigned ready = 0;
    for (const oit_technique_row *const *row = oit_techniques; *row; row++) {
        oit_programs needs[2];
        unsigned bit = OIT_BIT((*row)->id) & oit->abilities.techniques;
        if (!bit)
            continue;
        find_needs(oit, family, *row, separated, needs);
        wanted[OIT_WHOLE] |= needs[OIT_WHOLE];
        wanted[OIT_CLIPPED] |= needs[OIT_CLIPPED];
        if (!(needs[OIT_WHOLE] & ~family->linked[OIT_WHOLE]) &&
            !(needs[OIT_CLIPPED] & ~family->linked[OIT_CLIPPED]))
            ready |= bit;
    }
    return ready;
}

static void rate_techniques(oit_context *oit, oit_family *family, oit_programs wanted[2])
{
    family->techniques[OIT_UNSEPARATED] = survey(oit, family, false, wanted);
    if (oit->has_separator && !oit->probing)
        family->techniques[OIT_SEPARATED] = survey(oit, family, true, wanted);
}

/* Units go from the last one down: what the program reads, the two marks of a clip, then the
 * copies of the scene that the material reads. */
static bool finish_program(oit_context *oit, oit_family *family, bool clipped, int number,
                           const unsigned *shaders, char *log)
{
    static const char crowded[] = "its samplers leave too few texture units";
    const oit_program_row *row = oit->catalog.programs[number];
    oit_program *program = oit_variant_of(family, clipped, number);
    const char *samplers[OIT_MOST_READS + 2 + OIT_MOST_SCENE_READS + 1] = {0};
    int count = 0;
    for (; count < OIT_MOST_READS && row->reads[count]; count++)
        samplers[count] = row->reads[count]->sampler;
    if (clipped) {
        samplers[count++] = oit_front.sampler;
        samplers[count++] = oit_back.sampler;
    }
    const oit_buffer_row *copies[OIT_MOST_SCENE_READS];
    for (int i = 0; i < oit_list_scene_reads(family->interface.desc, number, copies); i++)
        samplers[count++] = copies[i]->sampler;
    if (family->last_unit > oit->gl.device.last_unit - count) {
        memcpy(log, crowded, sizeof crowded);
        oit_drop_program(&oit->gl, program);
    }
    return oit_finish_link(&oit->gl, program, shaders, &family->interface, samplers, log);
}

/* Every link starts before any status is read, so that a driver can work on them side by side.
 * Returns the number of the first that failed, or -1. */
static int link_programs(oit_context *oit, oit_family *family, const oit_programs wanted[2],
                         char *log)
{
    const oit_gl *gl = &oit->gl;
    unsigned fragments[2 * OIT_MOST_PROGRAMS] = {0};
    unsigned shaders[OIT_STAGES];
    oit_compile_early_stages(oit, family, shaders);
    int held = oit_current_program(gl), failed = -1;
    char later_log[OIT_LOG_SIZE];
    for (int finishing = 0; finishing < 2; finishing++) {
        for (int i = 0; i < OIT_LENGTH(fragments); i++) {
            int clipped = i / OIT_MOST_PROGRAMS, number = i % OIT_MOST_PROGRAMS;
            if (!(wanted[clipped] & OIT_PROGRAM_BIT(number)))
                continue;
            if (!finishing)
                fragments[i] =
                    oit_compile_fragment(oit, family, oit->catalog.programs[number], clipped);
            shaders[OIT_FRAGMENT] = fragments[i];
            if (!finishing) {
                oit_start_link(gl, oit_variant_of(family, clipped, number), shaders,
                               &family->interface);
                continue;
            }
            if (finish_program(oit, family, clipped, number, shaders, failed < 0 ? log : later_log))
                family->linked[clipped] |= OIT_PROGRAM_BIT(number);
            else if (failed < 0)
                failed = number;
            oit_drop_shader(gl, fragments[i]);
        }
    }
    for (int stage = 0; stage < OIT_FRAGMENT; stage++)
        oit_drop_shader(gl, shaders[stage]);
    oit_use_program_again(gl, held);
    return failed;
}

OIT_INTERNAL bool oit_link_family(oit_context *oit, oit_family *family)
{
    oit_programs essential = essential_programs(oit, family), wanted[2] = {essential, 0};
    char log[OIT_LOG_SIZE];
    oit_join_pool(oit, family);
    oit_compare_with_pool(family);
    rate_techniques(oit, family, wanted);
    for (int clipped = OIT_WHOLE; clipped <= OIT_CLIPPED; clipped++) {
        wanted[clipped] &= ~family->tried[clipped];
        family->tried[clipped] |= wanted[clipped];
    }
    if (!wanted[OIT_WHOLE] && !wanted[OIT_CLIPPED])
        return true;
    memcpy(log, "out of memory", sizeof "out of memory");
    int failed = link_programs(oit, family, wanted, log);
    oit_compare_with_pool(family);
    rate_techniques(oit, family, wanted);
    bool drawable = !(essential & ~family->linked[OIT_WHOLE]);
    if (failed >= 0)
        oit_report(oit, drawable ? OIT_EVENT_LOWERED : OIT_ERROR_LINK, "%s %s: variant %s: %s",
                   family->interface.desc->name,
                   drawable ? "lowers the tier while in view" : "does not link",
                   oit->catalog.programs[failed]->name, log);
    return drawable;
}

OIT_INTERNAL void oit_unlink_family(oit_context *oit, oit_family *family, bool context_lost)
{
    for (int i = 0; i < 2 * oit->catalog.count; i++) {
        oit_program *program = &family->programs[OIT_WHOLE][i];
        if (context_lost)
            program->name = 0;
        oit_drop_program(&oit->gl, program);
    }
    memset(family->tried, 0, sizeof family->tried);
    memset(family->linked, 0, sizeof family->linked);
    if (family->pool && !--family->pool->users) {
        oit_unlink_family(oit, family->pool, context_lost);
        oit_reallocate(oit, family->pool, 0);
    }
    family->pool = NULL;
    family->pooled = 0;
}
