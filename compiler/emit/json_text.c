#include "emit/json_text.h"

#include "base/text.h"

/* cJSON prints each number as a double and scans it back, which is half of a manifest's cost. */
static void spell_out_integers(cJSON *json)
{
    for (; json; json = json->next) {
        spell_out_integers(json->child);
        if (json->type != cJSON_Number || json->valueint < 0 || json->valuedouble != json->valueint)
            continue;
        Digits *digits = cJSON_malloc(sizeof *digits);
        if (!digits)
            continue;
        *digits = digits_of((unsigned)json->valueint);
        json->valuestring = digits->text;
        json->type = cJSON_Raw;
    }
}

char *json_into_text(cJSON *json, JsonLayout layout)
{
    spell_out_integers(json);
    char *text = layout == JSON_INDENTED ? cJSON_Print(json) : cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

cJSON *json_add_object(cJSON *list)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}
