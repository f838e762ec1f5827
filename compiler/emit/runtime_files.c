/* The files that go once into each output folder, cut down to the techniques that it is for. */
#include "base/arena.h"
#include "embedded_runtime.h"
#include "embedded_runtime_rows.h"
#include "emit/json_text.h"
#include "emit/technique_json.h"
#include "oitc.h"
#include "system/threads.h"
#include "variants/technique_set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const oitc_file whole_files[] = {RUNTIME_FILE_ROWS{"oit.json", {NULL, 0}}};

/* The build puts such lines around all that one technique alone needs. */
static void cut_technique(char *text, const char *name)
{
    char opening[64], closing[64];
    snprintf(opening, sizeof opening, "/* Only for %s: */\n", name);
    snprintf(closing, sizeof closing, "/* End of %s. */\n", name);
    for (char *start; (start = strstr(text, opening)); text = start) {
        const char *rest = strstr(start, closing) + strlen(closing);
        memmove(start, rest, strlen(rest) + 1);
    }
}

static char *runtime_source(oitc_bytes whole, unsigned techniques)
{
    char *text = malloc(whole.size + 1);
    if (!text)
        return NULL;
    memcpy(text, whole.data, whole.size + 1);
    for (const oit_technique_row *const *row = oit_techniques; *row; row++)
        if (!(techniques & OIT_BIT((*row)->id)))
            cut_technique(text, (*row)->name);
    return text;
}

/* What is made stays for the life of the process. */
static bool make_files(oitc_file *files, unsigned techniques)
{
    for (int i = 0; i < COUNT_OF(whole_files); i++) {
        if (files[i].bytes.data)
            continue;
        const char *text = whole_files[i].bytes.data;
        if (!text)
            text = json_into_text(oitc_techniques_json(techniques), JSON_INDENTED);
        else if (!strcmp(whole_files[i].name, "oit.c") && techniques != whole_technique_set(0))
            text = runtime_source(whole_files[i].bytes, techniques);
        if (!text)
            return false;
        files[i] = (oitc_file){whole_files[i].name, {text, strlen(text)}};
    }
    return true;
}

const oitc_file *oitc_runtime_files_for(unsigned techniques, int *count)
{
    static oitc_file sets[OIT_BIT(OIT_TECHNIQUE_COUNT)][COUNT_OF(whole_files)];
    unsigned set = whole_technique_set(techniques);
    lock_globals();
    *count = make_files(sets[set], set) ? COUNT_OF(whole_files) : 0;
    unlock_globals();
    return sets[set];
}

const oitc_file *oitc_runtime_files(int *count)
{
    return oitc_runtime_files_for(0, count);
}
