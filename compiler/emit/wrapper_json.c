#include "emit/wrapper_json.h"

#include "emit/json_text.h"
#include "oit_words.h"
#include "variants/technique_set.h"

#include <string.h>

enum { MOST_TEXTS = OIT_MOST_PARTS + OIT_MOST_PROGRAMS * OIT_MOST_TEMPLATES };

static void add_joined(cJSON *object, const char *key, const char *const *parts, int count)
{
    size_t size = 1, end = 0;
    for (int i = 0; i < count; i++)
        size += strlen(parts[i]);
    char *text = cJSON_malloc(size);
    if (!text)
        return;
    for (int i = 0; i < count; end += strlen(parts[i++]))
        memcpy(text + end, parts[i], strlen(parts[i]));
    text[end] = 0;
    cJSON_AddStringToObject(object, key, text);
    cJSON_free(text);
}

static void add_prefix(cJSON *object, const char *key, int wrapper, const oit_program_row *program)
{
    const char *parts[OIT_MOST_PARTS];
    add_joined(object, key, parts, oit_list_prefix(&oit_wrappers[wrapper], program, parts));
}

void add_screen_texts(cJSON *object, const oit_program_row *screen)
{
    add_prefix(object, "vertex", OIT_WRAP_SCREEN_VERTEX, NULL);
    add_prefix(object, "fragment", OIT_WRAP_SCREEN, screen);
}

static int add_new_texts(const char **parts, int count, const char *const *texts, int most)
{
    for (int i = 0; i < most && texts[i]; i++) {
        int same = 0;
        while (same < count && strcmp(parts[same], texts[i]) != 0)
            same++;
        parts[same] = texts[i];
        count += same == count;
    }
    return count;
}

/* The fragment prefix holds every encoder's templates; a `define` before it selects one. */
static void add_wrappers(cJSON *wrappers, unsigned techniques)
{
    const oit_wrapper *wrapper = &oit_wrappers[OIT_WRAP_FRAGMENT];
    oit_catalog catalog;
    oit_fill_catalog(&catalog);
    oit_programs encoders = encoders_for(&catalog, techniques, ~0U, true);
    const char *parts[MOST_TEXTS];
    int count = add_new_texts(parts, 0, wrapper->before, OIT_LENGTH(wrapper->before));
    for (int i = 0; i < catalog.count; i++)
        if (encoders & OIT_PROGRAM_BIT(i))
            count = add_new_texts(parts, count, catalog.programs[i]->templates, OIT_MOST_TEMPLATES);
    count = add_new_texts(parts, count, wrapper->after, OIT_LENGTH(wrapper->after));

    cJSON *vertex = cJSON_AddObjectToObject(wrappers, "vertex");
    add_prefix(vertex, "prefix", OIT_WRAP_VERTEX, NULL);
    cJSON_AddStringToObject(vertex, "suffix", oit_wrappers[OIT_WRAP_VERTEX].suffix);
    cJSON *fragment = cJSON_AddObjectToObject(wrappers, "fragment");
    add_joined(fragment, "prefix", parts, count);
    cJSON_AddStringToObject(fragment, "suffix", wrapper->suffix);
}

static void add_values(cJSON *object)
{
#define VALUE_ROW(name, x, y, z, w) {("oit_" #name), #x, #y, #z, #w},
    static const char *const rows[][5] = {OIT_PASS_VALUES(VALUE_ROW) OIT_DRAW_VALUES(VALUE_ROW)};
    cJSON *names = cJSON_AddArrayToObject(object, "uniforms");
    cJSON *lanes = cJSON_AddObjectToObject(object, "lanes");
    for (int i = 0; i < OIT_LENGTH(rows); i++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(rows[i][0]));
        cJSON_AddItemToObject(lanes, rows[i][0], cJSON_CreateStringArray(rows[i] + 1, 4));
    }
}

static void add_words(cJSON *words)
{
    cJSON *list = cJSON_AddArrayToObject(words, "old");
    for (const oit_old_word *word = oit_old_words; word < oit_old_words + OIT_OLD_WORD_COUNT;
         word++) {
        cJSON *row = json_add_object(list);
        cJSON_AddStringToObject(row, "old", word->old_name);
        cJSON_AddStringToObject(row, "name", word->name);
        cJSON_AddBoolToObject(row, "givesVec4", word->gives_vec4);
        if (word->sampler) {
            cJSON_AddStringToObject(row, "sampler", word->sampler);
            cJSON_AddStringToObject(row, "place", word->place);
        }
    }
    list = cJSON_AddArrayToObject(words, "taken");
    for (const oit_taken_words *taken = oit_taken; taken < oit_taken + OIT_TAKEN_COUNT; taken++) {
        cJSON *row = json_add_object(list);
        cJSON_AddNumberToObject(row, "esSince", taken->es_since);
        cJSON_AddNumberToObject(row, "desktopSince", taken->desktop_since);
        cJSON_AddBoolToObject(row, "functions", taken->are_functions);
        cJSON_AddStringToObject(row, "words", taken->words);
    }
    cJSON_AddStringToObject(words, "absorbedExtensions", oit_absorbed_extensions);
}

void add_wrapping(cJSON *object, unsigned techniques)
{
    add_wrappers(cJSON_AddObjectToObject(object, "wrappers"), techniques);
    add_values(object);
    add_words(cJSON_AddObjectToObject(object, "words"));
}
