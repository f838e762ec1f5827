#include "claims.h"

#include "base/paths.h"
#include "material/material.h"
#include "name_keys.h"

#include <string.h>

typedef struct Claim {
    const char *name;
    const Task *task;
    bool granted; /* in this build */
    bool intact;  /* the manifest is still the one that the task wrote */
} Claim;

static void set_claim(Claims *claims, Claim claim)
{
    Arena *arena = claims->by_key.arena;
    NameKeys keys = name_keys(arena, claim.name);
    const Claim *copy = arena_copy(arena, &claim, sizeof claim);
    for (int key = 0; key < KEYS_OF_A_NAME; key++) {
        const Claim *earlier = table_get(&claims->by_key, keys.items[key]);
        if (!earlier || claim.granted || (claim.intact && !earlier->intact))
            table_set(&claims->by_key, keys.items[key], copy);
    }
}

Claims claims_start(Neighbours *neighbours)
{
    Claims claims = {{.arena = neighbours->arena}, neighbours};
    const Tasks *tasks = neighbours->tasks;
    for (const Task *task = tasks->items; task < tasks->items + tasks->count; task++) {
        EACH_ENTRY (output, &task->before, ENTRY_OUTPUT) {
            const char *name = material_of_manifest(neighbours->arena, output->text);
            if (name)
                set_claim(&claims,
                          (Claim){name, task, .granted = false,
                                  task->fresh || folder_holds(neighbours->folder, output)});
        }
    }
    return claims;
}

bool claims_are_known(const Claims *claims, const Task *task)
{
    EACH_ENTRY (material, &task->record, ENTRY_MATERIAL) {
        NameKeys keys = name_keys(claims->by_key.arena, material->text);
        for (int key = 0; key < KEYS_OF_A_NAME; key++) {
            const Claim *claim = table_get(&claims->by_key, keys.items[key]);
            if (claim && claim->task->state == TASK_WAITING)
                return false;
        }
    }
    return true;
}

/* A task that fails keeps its earlier output. */
static bool is_still_held(const Claim *claim)
{
    if (claim->granted || claim->task->failed || claim->task->state == TASK_WAITING)
        return true;
    EACH_ENTRY (material, &claim->task->record, ENTRY_MATERIAL)
        if (string_equals(material->text, claim->name))
            return true;
    return false;
}

static Holder find_holder(const Claims *claims, const Task *task, const char *name)
{
    NameKeys keys = name_keys(claims->by_key.arena, name);
    bool is_free = false;
    for (int key = 0; key < KEYS_OF_A_NAME; key++) {
        const Claim *claim = table_get(&claims->by_key, keys.items[key]);
        if (!claim)
            continue;
        if (claim->task == task ? claim->granted : is_still_held(claim))
            return (Holder){claim->name, claim->task->identity, claim->task};
        is_free |= claim->intact && string_equals(claim->name, name);
    }
    return is_free ? (Holder){0} : neighbours_find_holder(claims->neighbours, task, name);
}

/* Grants the name, unless somebody holds it. */
static Holder ask_for(Claims *claims, const Task *task, const char *name)
{
    Holder holder = find_holder(claims, task, name);
    if (!holder.material)
        set_claim(claims, (Claim){name, task, .granted = true});
    return holder;
}

static const char *describe_clash(const Claims *claims, const char *name, Holder holder)
{
    Arena *arena = claims->by_key.arena;
    const char *writer = holder.task ? holder.task->path
                                     : path_relative(arena, path_real(arena, "."), holder.source);
    Text text = {.arena = arena};
    if (string_equals(name, holder.material))
        text_printf(&text, "it would write %s.h, which %s writes too", name, writer);
    else
        text_printf(&text, "it would write %s.h, and %s writes %s.h, which %s", name, writer,
                    holder.material,
                    string_equals(file_key(arena, name), file_key(arena, holder.material))
                        ? "differs only in letter case"
                        : "declares the same names in C");
    text_append(&text, "; give it another name");
    if (!holder.task)
        text_printf(&text, ", or delete %s.json if that material is no longer wanted",
                    path_inside(arena, claims->neighbours->folder->path, holder.material));
    return text_string(&text);
}

/* For "Wood" in /art/chair/scene.gltf: scene_Wood, chair_scene_Wood, art_chair_scene_Wood. */
static Strings longer_names(Arena *arena, const char *identity, const char *name)
{
    Strings names = {0};
    const char *part = path_stem(arena, identity);
    for (const char *path = identity; *part && !string_equals(part, "."); part = path_name(path)) {
        name = string_format(arena, "%s_%s", part, name);
        ARRAY_PUSH(arena, names, material_safe_name(arena, name));
        path = path_parent(arena, path);
    }
    return names;
}

/* How many parts two different paths have in common at their ends. */
static int count_shared_parts(Arena *arena, const char *a, const char *b)
{
    int count = 0;
    for (; !string_equals(a, b) && string_equals(path_name(a), path_name(b)); count++) {
        a = path_parent(arena, a);
        b = path_parent(arena, b);
    }
    return count;
}

/* The name that an earlier build gave it, as the output shows where there is no record. */
static const char *recall_longer_name(Claims *claims, const Task *task, const char *name)
{
    Strings names = longer_names(claims->by_key.arena, task->identity, name);
    for (int i = names.count - 1; i >= 0; i--)
        if (neighbours_recall_rename(claims->neighbours, task, names.items[i]) &&
            !ask_for(claims, task, names.items[i]).material)
            return names.items[i];
    return NULL;
}

/* The shortest that is free, and that the holder's path would not give too. NULL if there is none.
 */
static const char *grant_longer_name(Claims *claims, const Task *task, const char *name,
                                     Holder holder)
{
    Arena *arena = claims->by_key.arena;
    Strings names = longer_names(arena, task->identity, name);
    for (int i = 0; i < names.count; i++) {
        if (i < count_shared_parts(arena, task->identity, holder.source))
            continue;
        holder = ask_for(claims, task, names.items[i]);
        if (!holder.material)
            return names.items[i];
    }
    return NULL;
}

static void set_rename(Task *task, const char *name, const char *new_name)
{
    ARRAY_PUSH(task->record.arena, task->renames, (Rename){name, new_name});
    task->has_new_names = true;
}

static bool had_name(const Claims *claims, const Task *task, const char *name)
{
    const Claim *claim = table_get(&claims->by_key, file_key(claims->by_key.arena, name));
    return claim && claim->task == task && claim->intact;
}

typedef struct Refusal {
    const char *own_name;
    Holder holder;
} Refusal;

const char *claims_grant(Claims *claims, Task *task)
{
    bool is_model = path_is_model(task->path);
    ARRAY(Refusal) refusals = {0};
    EACH_ENTRY (material, &task->record, ENTRY_MATERIAL) {
        const char *name = material->text, *own_name = record_own_name(&task->record, material);
        bool is_new = is_model && name == own_name && !had_name(claims, task, name);
        const char *recalled = is_new ? recall_longer_name(claims, task, name) : NULL;
        if (recalled) {
            set_rename(task, name, recalled);
            continue;
        }
        Holder holder = ask_for(claims, task, name);
        if (holder.material)
            ARRAY_PUSH(claims->by_key.arena, refusals, (Refusal){own_name, holder});
    }
    /* Afterwards, so that no longer name takes what another of its materials is called. */
    for (int i = 0; i < refusals.count; i++) {
        Refusal refusal = refusals.items[i];
        const char *longer =
            is_model ? grant_longer_name(claims, task, refusal.own_name, refusal.holder) : NULL;
        if (!longer)
            return describe_clash(claims, refusal.own_name, refusal.holder);
        set_rename(task, refusal.own_name, longer);
    }
    return NULL;
}

bool claims_are_kept(const Claims *claims, const Task *task)
{
    EACH_ENTRY (material, &task->record, ENTRY_MATERIAL) {
        const Claim *claim =
            table_get(&claims->by_key, file_key(claims->by_key.arena, material->text));
        if (!claim || claim->task != task || !claim->granted)
            return false;
    }
    return true;
}
