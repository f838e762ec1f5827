#include "neighbours.h"

#include "base/paths.h"
#include "marks.h"
#include "name_keys.h"
#include "reading.h"
#include "system/files.h"

#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Manifest {
    bool exists, is_renamed;
    const char *source; /* NULL in one from 0.1.0 */
} Manifest;

static Manifest read_manifest(const Neighbours *neighbours, const char *material)
{
    Arena *arena = neighbours->arena;
    const char *name = string_format(arena, "%s.json", material);
    size_t size = 0;
    char *text = read_text_at(folder_file(neighbours->folder, name), &size);
    Manifest manifest = {.exists = text && has_mark(name, text)};
    cJSON *json = manifest.exists ? cJSON_Parse(text) : NULL;
    const char *source = cJSON_GetStringValue(cJSON_GetObjectItem(json, "source"));
    manifest.source = source ? string_copy(arena, source, strlen(source)) : NULL;
    manifest.is_renamed = cJSON_HasObjectItem(json, "originalName");
    cJSON_Delete(json);
    free(text);
    return manifest;
}

static bool is_from(Arena *arena, const Manifest *manifest, const char *path)
{
    return manifest->source && string_equals(file_key(arena, manifest->source),
                                             file_key(arena, utf8_mended(arena, path_name(path))));
}

static bool is_gone(const char *path)
{
    FileStatus status;
    int error = file_status(path, &status);
    return error == ENOENT || error == ENOTDIR;
}

static bool is_leaving(const Neighbours *neighbours, const Neighbour *neighbour)
{
    const Entry *stamp = record_find(&neighbour->record, NULL, ENTRY_STAMP);
    if (stamp && neighbours->stamp && string_equals(stamp->text, neighbours->stamp))
        return true;
    return sources_searched(neighbours->arena, neighbours->sources, neighbour->identity) &&
           is_gone(neighbour->identity);
}

static void add_record(Neighbours *neighbours, const char *record_name)
{
    Arena *arena = neighbours->arena;
    const Folder *folder = neighbours->folder;
    Neighbour *neighbour = ARENA_NEW(arena, Neighbour);
    *neighbour = (Neighbour){
        record_name, record_load(arena, folder_state_file(folder, record_name)), NULL, true};
    ARRAY_PUSH(arena, neighbours->all, neighbour);
    const Entry *source = record_find(&neighbour->record, NULL, ENTRY_SOURCE);
    if (!source) /* damaged, or of another version: only the record itself leaves */
        return;
    neighbour->identity = path_follow(arena, folder->real_path, source->text);
    neighbour->is_leaving = is_leaving(neighbours, neighbour);
    EACH_ENTRY (output, &neighbour->record, ENTRY_OUTPUT)
        if (string_matches(output->text, "*.json") &&
            (!table_get(&neighbours->by_manifest, output->text) || folder_holds(folder, output)))
            table_set(&neighbours->by_manifest, output->text, neighbour);
}

static void load_records(Neighbours *neighbours)
{
    if (neighbours->has_records)
        return;
    neighbours->has_records = true;
    Arena *arena = neighbours->arena;
    Table ours = {.arena = arena};
    for (int i = 0; i < neighbours->tasks->count; i++)
        table_set(&ours, neighbours->tasks->items[i].record_name, neighbours);
    neighbours->by_manifest.arena = arena;
    Strings names = list_folder(arena, folder_state_file(neighbours->folder, ""), "*");
    for (int i = 0; i < names.count; i++)
        if (is_record_name(names.items[i]) && !table_get(&ours, names.items[i]))
            add_record(neighbours, names.items[i]);
}

static void list_manifests(Neighbours *neighbours)
{
    if (neighbours->has_manifests)
        return;
    neighbours->has_manifests = true;
    Arena *arena = neighbours->materials.arena = neighbours->arena;
    Strings files = list_folder(arena, neighbours->folder->path, "*.json");
    for (int i = 0; i < files.count; i++) {
        const char *material = material_of_manifest(arena, files.items[i]);
        NameKeys keys = name_keys(arena, material);
        for (int key = 0; key < KEYS_OF_A_NAME; key++)
            table_set(&neighbours->materials, keys.items[key], material);
    }
}

/* Who has `material`, if it is in the folder and clashes with the task's `name`. */
static Holder find_holder_of(Neighbours *neighbours, const Task *task, const char *material,
                             const char *name)
{
    Arena *arena = neighbours->arena;
    Manifest manifest = read_manifest(neighbours, material);
    if (!manifest.exists)
        return (Holder){0};
    load_records(neighbours);
    Neighbour *writer =
        table_get(&neighbours->by_manifest, string_format(arena, "%s.json", material));
    /* Version control may have replaced the output since the record was made. */
    if (writer && (!manifest.source || is_from(arena, &manifest, writer->identity))) {
        writer->is_leaving |=
            is_gone(writer->identity) || is_same_file(writer->identity, task->path);
        return writer->is_leaving ? (Holder){0} : (Holder){material, writer->identity, NULL};
    }
    if (manifest.source ? is_from(arena, &manifest, task->path) : string_equals(material, name))
        return (Holder){0};
    return (Holder){material, manifest.source ? manifest.source : "another file", NULL};
}

Holder neighbours_find_holder(Neighbours *neighbours, const Task *task, const char *name)
{
    list_manifests(neighbours);
    NameKeys keys = name_keys(neighbours->arena, name);
    Holder holder = {0};
    const char *asked = "";
    for (int key = 0; key < KEYS_OF_A_NAME && !holder.material; key++) {
        const char *material = table_get(&neighbours->materials, keys.items[key]);
        if (material && !string_equals(material, asked))
            holder = find_holder_of(neighbours, task, asked = material, name);
    }
    return holder;
}

bool neighbours_recall_rename(const Neighbours *neighbours, const Task *task, const char *name)
{
    Manifest manifest = read_manifest(neighbours, name);
    return manifest.is_renamed && is_from(neighbours->arena, &manifest, task->path);
}

void neighbours_find_leavers(Neighbours *neighbours)
{
    if (neighbours->stamp || neighbours->sources->folders.count > 0)
        load_records(neighbours);
}
