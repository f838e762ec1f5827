#include "classify/combinations.h"

/* The combinations that have one class. */
typedef struct Group {
    int count;
    unsigned first;
} Group;

/* "FADE and FOG" */
static const char *describe_options(Arena *arena, const Material *material, unsigned options)
{
    Text names = {.arena = arena};
    for (int i = 0; i < material->options.count; i++)
        if (options >> i & 1)
            text_printf(&names, "%s%s", names.size ? " and " : "", material->options.items[i]);
    return text_string(&names);
}

/* "; oit with FADE and in 3 more combinations" */
static void summarise(Text *summary, const Material *material, oit_class drawn_as, Group group)
{
    text_printf(summary, "; %s with %s", class_names[drawn_as],
                describe_options(summary->arena, material, group.first));
    if (group.count > 1)
        text_printf(summary, ", and in %d more combination%s", group.count - 1,
                    group.count > 2 ? "s" : "");
}

void note_other_classes(Arena *arena, const Material *material, Classification *classifications)
{
    Strings *reasons = &classifications[0].reasons;
    Group groups[OIT_CLASS_COUNT] = {{0}};
    for (unsigned options = 1; options < 1u << material->options.count; options++) {
        const Classification *other = &classifications[options];
        if (other->material_class == classifications[0].material_class)
            continue;
        ARRAY_PUSH(arena, *reasons,
                   string_format(arena, "with %s: %s (%s)",
                                 describe_options(arena, material, options),
                                 class_names[other->material_class], other->reasons.items[0]));
        Group *group = &groups[other->material_class];
        if (group->count++ > 0)
            continue;
        /* The rest of a group would mostly repeat these. */
        group->first = options;
        for (int i = 1; i < other->reasons.count; i++)
            ARRAY_PUSH(arena, *reasons, string_format(arena, "    %s", other->reasons.items[i]));
    }
    Text summary = {.arena = arena};
    for (oit_class drawn_as = 0; drawn_as < OIT_CLASS_COUNT; drawn_as++)
        if (groups[drawn_as].count)
            summarise(&summary, material, drawn_as, groups[drawn_as]);
    if (summary.size)
        reasons->items[0] = string_format(arena, "%s%s", reasons->items[0], summary.data);
}
